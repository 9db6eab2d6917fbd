package reshape

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/form"
	"weft/tui/internal/pick"
)

// A text field cannot show these, so they are typed with a backslash.
var (
	spellSeparator = strings.NewReplacer("\t", `\t`, "\n", `\n`)
	readSeparator  = strings.NewReplacer(`\t`, "\t", `\n`, "\n")
)

const separatorHelp = `A space counts. \t is a tab, and \n a line break.`

// first returns the first of the picked rows alone, and how to read it.
func (r reshaper) first() (Rows, edit.Operand) {
	rows := r.Picked()
	rows.At = rows.At[:1]
	return rows, edit.OperandOf(rows.Step, rows.Input, rows.At[0])
}

// deriving makes a way's outcome of a function that returns the rows to add.
func (r Rows) deriving(derive func(typed string) ([]model.TargetColumn, error)) func(string) (outcome, error) {
	return func(typed string) (outcome, error) {
		derived, err := derive(typed)
		return r.adding(slices.Max(r.At), derived...), err
	}
}

// derivingOne is deriving for a function that returns one row.
func (r Rows) derivingOne(derive func(typed string) (model.TargetColumn, error)) func(string) (outcome, error) {
	return r.deriving(func(typed string) ([]model.TargetColumn, error) {
		row, err := derive(typed)
		return []model.TargetColumn{row}, err
	})
}

func (r reshaper) splitColumn() {
	rows, column := r.first()
	r.open("Split into Columns", rows, func(found sample) ([]way, error) {
		const keepsRest = " The last column keeps the rest."
		return []way{
			{
				name: "Separator", help: separatorHelp + keepsRest, offered: spellSeparator.Replace(edit.SuggestSeparator(found.values)),
				outcome: rows.deriving(func(typed string) ([]model.TargetColumn, error) {
					return column.SplitBySeparator(readSeparator.Replace(typed), found.values)
				}),
			},
			{name: "Widths", help: "Characters in each column, such as 4, 2." + keepsRest, offered: "2", outcome: rows.deriving(column.SplitByWidths)},
			{
				name: "Pattern", help: "A regular expression. Each (group) is a column. Without groups it is the separator.", offered: `\s+`,
				outcome: rows.deriving(func(typed string) ([]model.TargetColumn, error) { return column.SplitByPattern(typed, found.values) }),
			},
		}, nil
	})
}

func (r reshaper) splitRows() {
	rows, column := r.first()
	r.open("Split into Rows", rows, func(found sample) ([]way, error) {
		split := func(typed string) (outcome, error) {
			if typed == "" {
				return outcome{}, errors.New("Type the separator.")
			}
			step := rows.cleaned(model.Cleaner{Name: model.SplitRows, Args: []string{readSeparator.Replace(typed)}}, model.Cleaner{Name: "trim"})
			return outcome{step: step, input: rows.Input, shown: []string{rows.all()[0].Target, column.Name}, cursor: rows.At[0]}, nil
		}
		offered := spellSeparator.Replace(edit.SuggestSeparator(found.values))
		return []way{{name: "Separator", help: separatorHelp + " The other columns repeat.", offered: offered, outcome: split}}, nil
	})
}

func (r reshaper) merge() {
	rows := r.Picked()
	if len(rows.At) > 1 {
		r.mergeRows(rows)
		return
	}
	var offers []edit.Offer
	for _, row := range rows.all() {
		offers = append(offers, edit.Offer{Source: row.Target, DType: row.DType})
	}
	ticked := []string{offers[rows.At[0]].Source}
	r.s.Dialogs.Open(pick.Columns("Merge Columns", "Tick them in the order in which to join them.", offers, ticked, func(names []string) {
		if len(names) < 2 {
			r.s.Warn("Tick at least two columns to merge.")
			return
		}
		rows.At = nil
		for _, name := range names {
			rows.At = append(rows.At, slices.IndexFunc(offers, func(offer edit.Offer) bool { return offer.Source == name }))
		}
		r.mergeRows(rows)
	}))
}

func (r reshaper) mergeRows(rows Rows) {
	var operands []edit.Operand
	for _, at := range rows.At {
		operands = append(operands, edit.OperandOf(rows.Step, rows.Input, at))
	}
	merged := rows.derivingOne(func(typed string) (model.TargetColumn, error) {
		return edit.Merged(operands, readSeparator.Replace(typed)), nil
	})
	r.open("Merge Columns", rows, func(sample) ([]way, error) {
		return []way{{name: "Separator", help: separatorHelp + " NULLs are passed over.", offered: " ", outcome: merged}}, nil
	})
}

func (r reshaper) expandObject() {
	rows, column := r.first()
	r.open("Expand Object into Columns", rows, func(found sample) ([]way, error) {
		keys := edit.JSONKeys(found.values)
		if len(keys) == 0 {
			return nil, errors.New(`None of the first values is a JSON object, such as {"a": 1}.`)
		}
		names := make([]string, len(keys))
		for i, key := range keys {
			names[i] = key.Name
		}
		expand := func(typed string) (derived []model.TargetColumn, err error) {
			wanted, err := form.SplitValues(typed)
			for _, name := range wanted {
				key := edit.JSONKey{Name: name}
				if at := slices.Index(names, name); at >= 0 {
					key = keys[at]
				}
				derived = append(derived, column.ExpandObject(key))
			}
			return derived, err
		}
		help := "These are in the first 1,000 rows. Remove some, or add others, with commas between."
		return []way{{name: "Keys", help: help, offered: form.JoinValues(names), outcome: rows.deriving(expand)}}, nil
	})
}

func (r reshaper) expandArray() {
	rows, column := r.first()
	r.open("Expand Array into Rows", rows, func(found sample) ([]way, error) {
		isArray := func(value string) bool { return strings.HasPrefix(strings.TrimSpace(value), "[") }
		if !found.dtype.Array && !slices.ContainsFunc(found.values, isArray) {
			return nil, errors.New("None of the first values is an array, such as [1, 2]. To split text, press " + r.s.Key("split-rows") + ".")
		}
		expand := func(name string) (model.TargetColumn, error) {
			if strings.TrimSpace(name) == "" {
				return model.TargetColumn{}, errors.New("A column needs a name.")
			}
			return column.ExpandArray(name, found.dtype, found.values), nil
		}
		help := "The items' column. A record without items keeps its row."
		return []way{{name: "Name", help: help, offered: column.Name + "_item", outcome: rows.derivingOne(expand)}}, nil
	})
}

func (r reshaper) bin() {
	rows, column := r.first()
	r.open("Bin Values", rows, func(found sample) ([]way, error) {
		if found.dtype.IsNumber() {
			width := suggestWidth(found.values)
			return []way{
				{name: "Width", help: "Each bin is named by its lowest number.", offered: width, outcome: rows.derivingOne(column.BinByWidth)},
				{name: "Edges", help: "The numbers at which a new bin starts.", offered: "0, " + width, outcome: rows.derivingOne(column.BinByEdges)},
			}, nil
		}
		if !found.dtype.Is(model.Date, model.Timestamp, model.Timestamptz) {
			return nil, errors.New("Only numbers and dates can be binned. Set the column's type with " + r.s.Key("type") + " first.")
		}
		var ways []way
		for _, period := range []string{"Month", "Quarter", "Year", "Week", "Day"} {
			bin := func(string) (model.TargetColumn, error) { return column.BinByPeriod(strings.ToLower(period)), nil }
			help := "Each bin is named by its first day. A week starts on Monday."
			ways = append(ways, way{name: period, help: help, fixed: true, outcome: rows.derivingOne(bin)})
		}
		return ways, nil
	})
}

// suggestWidth returns a round number that puts some values into about ten bins.
func suggestWidth(values []string) string {
	low, high := math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if n, err := strconv.ParseFloat(value, 64); err == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			low, high = min(low, n), max(high, n)
		}
	}
	if high <= low {
		return "10"
	}
	tenth := (high - low) / 10
	exponent := int(math.Floor(math.Log10(tenth)))
	power := math.Pow10(exponent)
	steps := []float64{1, 2, 5, 10}
	step := steps[max(slices.IndexFunc(steps, func(step float64) bool { return step*power >= tenth }), 0)]
	return strconv.FormatFloat(step*power, 'f', max(-exponent, 0), 64)
}
