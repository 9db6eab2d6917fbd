package mysql

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"weft/engine/internal/bridge"
	"weft/model"
	"weft/sqlgen/dialect"
)

var (
	// The server takes a longer number for a float.
	exactLiteral = bridge.Matching(`-?[0-9]{1,35}(?:\.[0-9]{1,30})?`, "")
	floatLiteral = bridge.Matching(`-?[0-9]{1,15}(?:\.[0-9]{1,20})?(?:e[+-][0-9]{1,2})?`, "")
	timeLiteral  = bridge.Matching(`[0-9:]{8}(?:\.[0-9]{1,6})?`, "'")

	plainText   = regexp.MustCompile(`^(?:$|(?:var)?char\(|(?:tiny|medium|long)?text|enum\(|set\()`)
	wideDecimal = regexp.MustCompile(`^decimal\((?:39|[4-9][0-9]),`)
)

// noDate is the condition that %[1]s is a zero, partial or impossible date.
const noDate = "%[1]s IS NOT NULL AND NOT coalesce(YEAR(%[1]s) > 0 AND DAYOFMONTH(%[1]s) BETWEEN 1 AND DAYOFMONTH(LAST_DAY(%[1]s)), FALSE)"

// pushed returns a condition that holds wherever a test does, and where the column's value is lost. It is "" if there is none.
func pushed(field dialect.Field, test model.ColumnTest, ofKeys bool) string {
	name := quoteName(field.Name)
	orLost := func(literal func(string) string, lost string) string {
		condition := bridge.Condition(name, test, literal)
		if condition == "" || ofKeys {
			return condition
		}
		return condition + " OR " + fmt.Sprintf(lost, name)
	}
	switch t := field.Type; {
	case test.Operator == model.IsNotNull:
		return bridge.Condition(name, test, nil)
	case isBits(field), strings.HasPrefix(field.Native, "year"), wideDecimal.MatchString(field.Native):
		return ""
	case t.Is(model.Text) && plainText.MatchString(field.Native):
		return pushedText(field, test, ofKeys)
	case ofKeys && t.Is(model.UUID):
		return bridge.Condition(name, test, literal)
	case ofKeys && t.Is(model.Binary):
		return bridge.Condition(name, test, bridge.BinaryLiteral)
	case t.IsInteger(), t.Is(model.Numeric) && t.Scale <= 30:
		return bridge.Condition(name, test, exactLiteral)
	case t.Is(model.Float) && field.Native == "":
		return bridge.Condition(name, test, floatLiteral)
	case t.Is(model.Boolean):
		return orLost(bridge.BooleanLiteral, "%[1]s < 0 OR %[1]s > 1")
	case t.Is(model.Time):
		return orLost(func(printed string) string { return prefixed("TIME ", timeLiteral(printed)) }, "%[1]s < TIME '00:00:00' OR %[1]s > TIME '24:00:00'")
	case t.Is(model.Date, model.Timestamp, model.Timestamptz):
		return orLost(func(printed string) string { return bridge.MomentLiteral(strings.TrimSuffix(printed, "+00")) }, noDate)
	}
	return ""
}

func prefixed(prefix, literal string) string {
	if literal == "" {
		return ""
	}
	return prefix + literal
}

// pushedText leaves equality to the column's collation, which finds all that weft would and can use an index. The rest compare bytes.
func pushedText(field dialect.Field, test model.ColumnTest, ofKeys bool) string {
	name := quoteName(field.Name)
	isChoice := strings.HasPrefix(field.Native, "enum(") || strings.HasPrefix(field.Native, "set(")
	// A key has been found to fit its column.
	if test.Operator == model.IsNull || test.Operator == model.In && !isChoice && (ofKeys || canCompare(field, strings.Join(test.Values, ""))) {
		return bridge.Condition(name, test, literal)
	}
	return bridge.Condition("CAST(CONVERT("+name+" USING utf8mb4) AS BINARY)", test, func(printed string) string {
		return "X'" + hex.EncodeToString([]byte(printed)) + "'"
	})
}

// canCompare reports whether a column's character set surely has a text's letters. The server refuses to compare it with others.
func canCompare(field dialect.Field, text string) bool {
	_, charset, _ := strings.Cut(field.Native, charsetMark)
	last := rune(unicode.MaxASCII)
	switch charset {
	case "":
		return true
	case "utf8", "utf8mb3":
		last = 0xFFFF
	case "swe7":
		return false
	}
	return !strings.ContainsFunc(text, func(letter rune) bool { return letter > last })
}
