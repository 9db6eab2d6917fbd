package bridge

import (
	"regexp"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
	"weft/sqlgen/sqltree"
)

var (
	equalityWords = strings.Fields("( ) , = <> != AND OR NOT IN IS NULL")
	orderWords    = strings.Fields("< <= > >= BETWEEN")
	plainNumber   = regexp.MustCompile(`^[0-9]{1,12}(?:\.[0-9]{1,3})?$|^[0-9](?:\.[0-9]{1,14})?$`)
	plainText     = regexp.MustCompile(`^'(?:[^'\\?]|'')*'$`)
)

// translate returns a check in DuckDB's SQL, if it surely means the same there:
// it only compares exact numbers, or tells whether one column equals some texts.
func translate(syntax Syntax, check fit.Check, table engine.Table) (translated fit.Check, isSame bool) {
	var tokens []string
	var fields []dialect.Field
	for token := range syntax.Tokens(check.SQL) {
		tokens = append(tokens, token)
		if field, found := columnOf(token, table); found && !slices.Contains(check.Columns, field.Name) {
			fields = append(fields, field)
			check.Columns = append(check.Columns, field.Name)
		}
	}
	ofText := len(fields) == 1 && fields[0].Type.Is(model.Text) && !strings.HasPrefix(fields[0].Native, "enum") && !strings.HasPrefix(fields[0].Native, "set")
	if len(fields) == 0 || !ofText && slices.ContainsFunc(fields, func(field dialect.Field) bool { return !isExactNumber(field) }) {
		return check, false
	}
	out := make([]string, len(tokens))
	for i, token := range tokens {
		out[i] = token
		word := strings.ToUpper(token)
		isSign := token == "-" && i > 0 && i+1 < len(tokens) && plainNumber.MatchString(tokens[i+1]) && startsValue(tokens[i-1])
		switch field, isColumn := columnOf(token, table); {
		case isColumn:
			out[i] = field.Compared(duck.Column(field.Name)).SQL
		case ofText && plainText.MatchString(token):
			out[i] = fields[0].Compared(sqltree.Raw(token)).SQL
		case slices.Contains(equalityWords, word):
		case ofText, !slices.Contains(orderWords, word) && !plainNumber.MatchString(token) && !isSign:
			return check, false
		}
	}
	check.Title = check.SQL
	check.SQL = strings.Join(out, " ")
	return check, true
}

func startsValue(before string) bool {
	word := strings.ToUpper(before)
	return word != ")" && word != "NULL" && (slices.Contains(equalityWords, word) || slices.Contains(orderWords, word))
}

// isExactNumber leaves out a year, which MySQL compares by two digits too.
func isExactNumber(field dialect.Field) bool {
	return field.Type.Is(model.Numeric) && !field.FromText || field.Type.IsInteger() && !strings.HasPrefix(field.Native, "year")
}

func columnOf(token string, table engine.Table) (dialect.Field, bool) {
	word := strings.ToUpper(token)
	if token[0] == '\'' || token[0]-'0' <= 9 || slices.Contains(equalityWords, word) || slices.Contains(orderWords, word) {
		return dialect.Field{}, false
	}
	fields, found := fieldsOf(table, []string{strings.Trim(token, "`\"[]")})
	if !found {
		return dialect.Field{}, false
	}
	return fields[0], true
}

var numberDefault = regexp.MustCompile(`^-?[0-9]+(?:\.[0-9]+)?$`)

// IsPlainDefault reports whether a default's SQL is a number or text that means the same to DuckDB.
func IsPlainDefault(sql string, t model.Type) bool {
	isWhole := numberDefault.MatchString(sql) && !strings.Contains(sql, ".")
	return t.Is(model.Text) && plainText.MatchString(sql) || t.Is(model.Numeric, model.Float) && numberDefault.MatchString(sql) ||
		t.IsInteger() && isWhole || t.Is(model.Boolean) && (sql == "0" || sql == "1")
}
