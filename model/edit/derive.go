package edit

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/exprparse"
	"weft/model"
)

// Operand is a target row as the rows that are derived from it see it.
type Operand struct {
	// Expression reads its value, cleaned and converted.
	Name, Expression string
}

// OperandOf returns row at of an input. A plain copy is read from its source, so that the row itself can be deleted.
func OperandOf(step model.Step, input, at int) Operand {
	row := Rows(step, input)[at]
	sameType := row.DType == "" || typeOf(row.DType) == typeOf(List(step).DType(input, row.Source))
	if Copies(step, row) && sameType {
		return Operand{row.Target, Reference(step, row.Source)}
	}
	return Operand{row.Target, exprparse.ColumnRef("result", row.Target)}
}

// InsertDerived puts rows after row at of an input, under free names, and returns those.
func InsertDerived(step model.Step, input, at int, derived []model.TargetColumn) (model.Step, []string) {
	rows := Rows(step, input)
	taken := targetNames(rows)
	derived = slices.Clone(derived)
	names := make([]string, len(derived))
	for i := range derived {
		names[i] = taken.AddFree(derived[i].Target)
		derived[i].Target = names[i]
	}
	return WithRows(step, input, slices.Concat(rows[:at+1], derived, rows[at+1:])), names
}

// MostParts is the most columns that one split makes. The last keeps the rest, so that no text is lost.
const MostParts = 30

func (o Operand) parts(count int, expression func(n int, last bool) string) []model.TargetColumn {
	rows := make([]model.TargetColumn, min(max(count, 2), MostParts))
	for i := range rows {
		rows[i] = model.TargetColumn{Target: fmt.Sprint(o.Name, "_", i+1), Expression: expression(i+1, i == len(rows)-1), DType: "text"}
	}
	return rows
}

func (o Operand) pieces(separator, options string, count int) []model.TargetColumn {
	return o.parts(count, func(n int, last bool) string {
		rest := ""
		if last {
			rest = ", rest=True"
		}
		return fmt.Sprintf("func.piece(%s, %s, %d%s%s)", o.Expression, exprparse.QuoteVerbatim(separator), n, rest, options)
	})
}

// SplitBySeparator returns a column for each piece that the sample's values have.
func (o Operand) SplitBySeparator(separator string, sample []string) ([]model.TargetColumn, error) {
	if separator == "" {
		return nil, errors.New("Type the separator.")
	}
	count := 0
	for _, value := range sample {
		count = max(count, strings.Count(value, separator)+1)
	}
	return o.pieces(separator, "", count), nil
}

// SplitByPattern returns a column for each group of a regular expression, or for each piece between the matches of one without groups.
func (o Operand) SplitByPattern(pattern string, sample []string) ([]model.TargetColumn, error) {
	compiled, err := regexp.Compile(pattern)
	switch {
	case err != nil:
		return nil, fmt.Errorf("That is no regular expression: %w.", err)
	case compiled.NumSubexp() > 0:
		rows := o.parts(compiled.NumSubexp(), func(n int, _ bool) string {
			return fmt.Sprintf("func.regexp_substr(%s, %s, group=%d)", o.Expression, exprparse.QuoteVerbatim(pattern), n)
		})
		return rows[:min(len(rows), compiled.NumSubexp())], nil
	case compiled.MatchString(""):
		return nil, errors.New("Type a pattern that matches at least one character.")
	}
	count := 0
	for _, value := range sample {
		count = max(count, len(compiled.Split(value, MostParts)))
	}
	return o.pieces(pattern, ", pattern=True", count), nil
}

// SplitByWidths returns a column for each of some typed widths, and one for the rest.
func (o Operand) SplitByWidths(typed string) ([]model.TargetColumn, error) {
	starts := []int{1}
	for _, field := range listedNumbers(typed) {
		width, err := strconv.ParseInt(field, 10, 24)
		if err != nil || width < 1 {
			return nil, fmt.Errorf("%s is no width. Type whole numbers, such as 4, 2.", field)
		}
		starts = append(starts, starts[len(starts)-1]+int(width))
	}
	if len(starts) == 1 {
		return nil, errors.New("Type the width of each column but the last.")
	}
	return o.parts(len(starts), func(n int, last bool) string {
		if last {
			return fmt.Sprintf("func.substr(%s, %d)", o.Expression, starts[n-1])
		}
		return fmt.Sprintf("func.substr(%s, %d, %d)", o.Expression, starts[n-1], starts[n]-starts[n-1])
	}), nil
}

func listedNumbers(typed string) []string { return strings.Fields(strings.ReplaceAll(typed, ",", " ")) }

// separators are those worth suggesting, the likeliest first.
var separators = []string{";", "|", "\t", ",", " - ", " / ", ":", "/", "@", "_", "-", " ", "."}

// SuggestSeparator returns the separator that most of some values hold. A likelier one wins unless it is far rarer.
func SuggestSeparator(sample []string) string {
	const advantage = 3
	best, most := ",", 0
	for _, separator := range separators {
		holding := 0
		for _, value := range sample {
			if strings.Contains(value, separator) {
				holding++
			}
		}
		if holding > most*advantage {
			best, most = separator, holding
		}
	}
	return best
}

// Merged returns a column that joins others with a separator, and passes over their NULLs.
func Merged(operands []Operand, separator string) model.TargetColumn {
	var names []string
	arguments := []string{exprparse.QuoteVerbatim(separator)}
	for _, o := range operands {
		names = append(names, o.Name)
		arguments = append(arguments, o.Expression)
	}
	name := strings.Join(names, "_")
	if len(names) > 2 {
		name = "merged"
	}
	return model.TargetColumn{Target: name, Expression: "func.concat_ws(" + strings.Join(arguments, ", ") + ")", DType: "text"}
}

// BinByPeriod returns a column with the first day of each value's year, quarter, month, week or day.
func (o Operand) BinByPeriod(period string) model.TargetColumn {
	return model.TargetColumn{Target: o.Name + "_" + period, Expression: fmt.Sprintf("func.date_trunc('%s', %s)", period, o.Expression), DType: "date"}
}

// BinByWidth returns a column with the lowest number of each value's bin.
func (o Operand) BinByWidth(typed string) (model.TargetColumn, error) {
	typed = strings.TrimSpace(typed)
	if width, isNumber := new(big.Rat).SetString(typed); !isNumber || !plainNumber.MatchString(typed) || width.Sign() <= 0 {
		return model.TargetColumn{}, errors.New("Type a number above 0, such as 10 or 0.5.")
	}
	return model.TargetColumn{Target: o.Name + "_bin", Expression: fmt.Sprintf("func.bucket(%s, %s)", o.Expression, typed)}, nil
}

// BinByEdges returns a column that names the range between some typed edges in which each value is.
func (o Operand) BinByEdges(typed string) (model.TargetColumn, error) {
	edges := listedNumbers(typed)
	if len(edges) == 0 {
		return model.TargetColumn{}, errors.New("Type the edges, such as 0, 100, 1000.")
	}
	var branches []string
	var below *big.Rat
	for i, edge := range edges {
		value, _ := new(big.Rat).SetString(edge)
		if !plainNumber.MatchString(edge) || below != nil && value.Cmp(below) <= 0 {
			return model.TargetColumn{}, errors.New("Type numbers that rise, without thousands marks, such as 0, 100, 1000.")
		}
		below = value
		label := "under " + edge
		if i > 0 {
			label = edges[i-1] + " to " + label
		}
		branches = append(branches, fmt.Sprintf("(%s < %s, '%s')", o.Expression, edge, label))
	}
	branches = append(branches, fmt.Sprintf("(%s >= %s, '%[2]s and over')", o.Expression, edges[len(edges)-1]))
	return model.TargetColumn{Target: o.Name + "_bin", Expression: "case(" + strings.Join(branches, ", ") + ")", DType: "text"}, nil
}
