// Package infer works out a column's type from its cells, and converts them to it.
package infer

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/model"
)

// Rules holds what a step has settled about one column.
type Rules struct {
	// Saved has the kind Unknown when the type is to be worked out.
	Saved model.Type
	// Nulls are the values that mean NULL.
	Nulls []string
	Trim  bool
	// ZeroPadded is true where zeros before a number only fill its field, and mark no code.
	ZeroPadded bool
	// marks has no decimal when that is to be worked out.
	marks  marks
	format *dateFormat
	// firstYear is 0, and percent empty, where the step leaves that open.
	firstYear int
	percent   model.Percent
	// edgeDigits is how many whole digits a number has that may or may not fit the saved type.
	edgeDigits int
}

// NewRules joins a file's options with a column's own. Spaces are trimmed as trim says unless an option is set.
func NewRules(options model.SourceOptions, column model.SourceColumn, trim bool) (rules Rules, err error) {
	rules = Rules{Nulls: options.NullValues, Trim: trim, ZeroPadded: options.Format == model.FixedFormat || options.Copybook != ""}
	if options.Trim != nil {
		rules.Trim = *options.Trim
	}
	if column.DType != "" {
		if rules.Saved, err = model.ParseType(column.DType); err != nil {
			return rules, err
		}
	}
	rules.edgeDigits = model.MaxPrecision
	if rules.Saved.IsInteger() {
		rules.edgeDigits, _ = rules.Saved.Digits()
	}
	if written := cmp.Or(column.DateFormat, options.DateFormat); written != "" && !strings.EqualFold(written, "iso") {
		if rules.format, err = parseDateFormat(written); err != nil {
			return rules, err
		}
	}
	rules.firstYear = int(cmp.Or(column.FirstYear, options.FirstYear))
	if year := rules.firstYear; year != 0 && (year < 1000 || year > 9900) {
		return rules, fmt.Errorf("first_year is %d, and must be a year of four digits, such as 1930", year)
	}
	rules.percent = cmp.Or(column.Percent, options.Percent)
	if !slices.Contains([]model.Percent{"", model.PercentAsNumber, model.PercentAsFraction}, rules.percent) {
		return rules, fmt.Errorf("percent is %q, and must be number or fraction", rules.percent)
	}
	if column.Decimal == "" && column.Thousands == "" {
		column.Decimal, column.Thousands = options.Decimal, options.Thousands
	}
	rules.marks, err = parseMarks(column.Decimal, column.Thousands)
	return rules, err
}

func parseMarks(decimal, thousands string) (marks, error) {
	switch {
	case decimal != "" && decimal != "." && decimal != ",":
		return marks{}, fmt.Errorf(`decimal is %q, and must be "." or ","`, decimal)
	case thousands != "" && !slices.Contains(thousandsMarks, thousands):
		return marks{}, fmt.Errorf(`thousands is %q, and must be ",", ".", "'" or a space`, thousands)
	case decimal != "" && decimal == thousands:
		return marks{}, fmt.Errorf("decimal and thousands are both %q, and must differ", decimal)
	case decimal == "," || thousands == ".":
		return marks{',', thousands}, nil
	case decimal == "." || thousands == ",":
		return marks{'.', thousands}, nil
	}
	return marks{thousands: thousands}, nil
}

// parseNumber reads text as the number that the rules make of it.
func (r *Rules) parseNumber(n *number, text []byte, m marks) bool {
	parsed := n.parse(text, m)
	if parsed && n.percent && r.percent == model.PercentAsFraction {
		n.divideByHundred()
	}
	return parsed
}

// parseDate reads text in a format, with a two-digit year in the century that the rules give it.
func (r *Rules) parseDate(m *moment, text []byte, format *dateFormat) bool {
	parsed := format.parse(text, m)
	if !parsed || r.firstYear == 0 || format.fields[shortYear] == 0 {
		return parsed
	}
	m.year = yearFrom(r.firstYear, m.year%100)
	m.centuryInDoubt = false
	return m.validDate()
}

// listed reports whether null_values has the text.
func (r *Rules) listed(text []byte) bool {
	for _, null := range r.Nulls {
		if null == string(text) {
			return true
		}
	}
	return false
}

// trimmed drops the spaces around a cell's text where the rules ask for that.
func (r *Rules) trimmed(text []byte) []byte {
	if r.Trim && (text[0] == ' ' || text[len(text)-1] == ' ') {
		return bytes.Trim(text, " ")
	}
	return text
}

// Spelled reports whether this package reads the type. Other types are read as text and converted by the engine.
func Spelled(t model.Type) bool {
	return t.IsNumber() || t.Is(model.Boolean, model.Time) || isDated(t)
}

func isDated(t model.Type) bool { return t.Is(model.Date, model.Timestamp, model.Timestamptz) }

var markers = []string{
	"na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "nat", "null", "(null)", "<null>", "nil", "none", `\n`,
	"-", "--", "---", "–", "—", ".", "..", "...", "…", "?",
	"#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!",
}

func oneOf(text []byte, words []string) bool {
	for _, word := range words {
		if len(word) == len(text) && strings.EqualFold(word, string(text)) {
			return true
		}
	}
	return false
}

// IsMarker reports whether text is a usual way to say that a value is missing.
func IsMarker(text []byte) bool { return oneOf(text, markers) || isAccountingDash(text) }

func isInfinity(text []byte) bool {
	if text[0] == '-' || text[0] == '+' {
		text = text[1:]
	}
	return oneOf(text, []string{"inf", "infinity"})
}

func isTrueOrFalse(text []byte) bool { return oneOf(text, []string{"true", "false"}) }
