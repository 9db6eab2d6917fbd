package bridge

import (
	"regexp"
	"slices"
	"strings"

	"weft/model"
)

// Condition writes a test of a value. literal returns SQL for each of its Values, or "" where the database has none that means the same.
// The condition is then "" too.
func Condition(value string, test model.ColumnTest, literal func(string) string) string {
	literals := make([]string, len(test.Values))
	for i, printed := range test.Values {
		literals[i] = literal(printed)
	}
	switch {
	case slices.Contains(literals, ""):
		return ""
	case len(literals) == 0:
		return value + " " + string(test.Operator)
	}
	return value + " " + string(test.Operator) + " (" + strings.Join(literals, ", ") + ")"
}

// Matching returns a literal function for Condition that takes the values of one pattern, and puts them in quotes.
func Matching(pattern, quote string) func(string) string {
	whole := regexp.MustCompile("^(?:" + pattern + ")$")
	return func(printed string) string {
		if !whole.MatchString(printed) {
			return ""
		}
		return quote + printed + quote
	}
}

// The literal functions that both databases share.
var (
	BooleanLiteral = Matching(`true|false`, "")
	MomentLiteral  = Matching(`[0-9]{4}-[0-9]{2}-[0-9]{2}(?: [0-9:]{8}(?:\.[0-9]{1,6})?)?`, "'")
)

// BinaryLiteral is the literal function for bytes.
func BinaryLiteral(printed string) string { return "X'" + strings.TrimPrefix(printed, `\x`) + "'" }

// Where joins the conditions that are not empty.
func Where(conditions []string) string {
	conditions = slices.DeleteFunc(conditions, func(condition string) bool { return condition == "" })
	if len(conditions) == 0 {
		return ""
	}
	return " WHERE (" + strings.Join(conditions, ") AND (") + ")"
}
