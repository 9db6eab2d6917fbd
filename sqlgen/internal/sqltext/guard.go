package sqltext

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	errSubquery = errors.New("literal_column cannot hold a subquery. Declare the table under tables, and write select(…).scalar_subquery()")
	errComment  = errors.New("a comment (-- or /*) would hide the SQL after it. Remove it, or write a # comment outside the quotes")
	errXOR      = errors.New("XOR is not allowed. Write (a) <> (b) for two conditions")
	errBrackets = errors.New("the brackets do not pair. Close each one that is opened, in order")
	// ErrHash refuses the character #, which starts a comment on some engines.
	ErrHash = errors.New("# is not allowed in SQL text, even within quotes. Join it on as literal('#'); for #> use func.json_extract_path")
)

// CheckValue returns the tokens of one SQL value, or says why the text is not safe as one.
func CheckValue(sql string) ([]Token, error) {
	tokens, err := Split(sql)
	if err != nil {
		return nil, err
	}
	if err := checkSpelling(tokens); err != nil {
		return nil, err
	}
	for _, t := range tokens {
		if t.Kind == Comment {
			return nil, errComment
		}
	}
	code := CodeOf(tokens)
	if len(code) == 0 {
		return nil, errors.New("literal_column is empty. Write one SQL value, such as a column or a calculation")
	}
	g := guard{code: code}
	for i := range code {
		if err := g.check(i); err != nil {
			return nil, err
		}
	}
	if len(g.open) > 0 {
		return nil, errBrackets
	}
	return tokens, checkCalls(code)
}

// checkSpelling refuses what an engine might split differently, or what would hide a name.
func checkSpelling(tokens []Token) error {
	for i, t := range tokens {
		switch {
		case strings.ContainsRune(t.Text, 0):
			return errors.New("SQL cannot hold the character NUL. Remove it")
		case t.Kind == Word && strings.ContainsFunc(t.Text, func(r rune) bool { return !unicode.IsPrint(r) }):
			return errors.New("there is a no-break space or another invisible character outside quotes. Type a plain space in its place")
		case t.Kind == QuotedName && i > 0 && strings.HasSuffix(tokens[i-1].Text, "&"):
			return errors.New(`a name with Unicode escapes (U&"…") is not allowed. Write the name itself, or put a space after the &`)
		case t.Kind == Number && i+1 < len(tokens) && tokens[i+1].Kind != Space && (isLetter(tokens[i+1].Text[0]) || tokens[i+1].Text[0] == '$'):
			return fmt.Errorf("the number %s runs into the next word. Put a space after it", t.Text)
		}
	}
	return nil
}

// guard walks a value, and knows the brackets and CASEs that are open.
type guard struct {
	code Code
	open []opening
}

type opening struct {
	closer string
	// takesFrom is true in a call such as EXTRACT(year FROM d), and start is where its arguments begin.
	takesFrom bool
	start     int
}

func (g *guard) check(i int) error {
	t, before := g.code.At(i), g.code.At(i-1)
	switch {
	case t.Is("( [ {"):
		closer := map[string]string{"(": ")", "[": "]", "{": "}"}[t.Text]
		g.open = append(g.open, opening{closer, before.Is("extract substring trim overlay"), i + 1})
	case t.Is("case") && !before.Is("."):
		g.open = append(g.open, opening{closer: "end"})
	case t.Is(") ] }"), t.Is("end") && !before.Is("."):
		if len(g.open) == 0 || !t.Is(g.open[len(g.open)-1].closer) {
			return errBrackets
		}
		g.open = g.open[:len(g.open)-1]
	case t.Is(";"):
		return errors.New("a ; would end the statement. Remove it: literal_column takes one value")
	case t.Is(",") && (len(g.open) == 0 || g.open[len(g.open)-1].closer == "end"):
		return errors.New("a comma makes two values, and literal_column takes one. Give each a column of its own")
	case t.Is("or") && len(g.open) == 0:
		return errors.New("OR cannot be the outermost operator. Put the whole text in parentheses, or write or_(a, b)")
	case t.Is("xor"):
		return errXOR
	case t.Is("$"):
		return errors.New("$ outside quotes would be read as a parameter. Write the value itself, or a {variable}")
	case g.startsQuery(i):
		return errSubquery
	}
	return nil
}

// QueryWords are the keywords that start a query or join two.
const QueryWords = "select with table values from union intersect except"

func (g *guard) startsQuery(i int) bool {
	t, before, after := g.code.At(i), g.code.At(i-1), g.code.At(i+1)
	switch {
	case t.Is("with"):
		return !after.Is("time") || !g.code.At(i+2).Is("zone")
	case t.Is("table"):
		// As in an expression, table.name is a column.
		return !after.Is(".")
	case t.Is("from"):
		if before.Is("distinct") && g.code.At(i-2).Is("is not") {
			return false
		}
		if len(g.open) == 0 {
			return true
		}
		inner := g.open[len(g.open)-1]
		return !inner.takesFrom || inner.start == i && !g.code.At(i-2).Is("trim")
	case t.Is("pivot unpivot pivot_wider pivot_longer describe desc summarize show call"):
		// DuckDB reads these as queries. Before an operator or a bracket, they are columns.
		return before.Is("(") && (after.Kind == QuotedName || after.Kind == String || after.Is("(") ||
			after.Kind == Word && !after.Is("is in not and or like ilike between as"))
	}
	return t.Is(QueryWords)
}

// These run SQL text, read or write files, or act on the server.
var forbiddenFunction = regexp.MustCompile(`(?i)^(?:` +
	`pg_(?:read|ls|file|logdir|stat_file|stat_reset|current_logfile|hba|ident|show_all|config|terminate|cancel|reload|rotate|promote|` +
	`sleep|advisory|try_advisory|notify|create|drop|copy|switch|backup|start|stop|logical|replication|wal|import|log_|execute|background).*|` +
	`lo_.*|loread|lowrite|dblink.*|(?:query|cursor|table|schema|database)_to_xml.*|ts_stat|ts_rewrite|crosstab[0-9]*|connectby|xpath_table|` +
	`set_config|setval|nextval|query|query_table|json_execute_serialized_sql|json_serialize_plan|read_.*|.*_scan|parquet_.*|sniff_csv|glob|` +
	`getenv|write_log|sleep_ms|checkpoint|force_checkpoint|st_read.*|st_findextent|st_estimatedextent|http|http_.*` +
	`)$`)

// CheckFunction refuses a function that runs SQL text or reaches outside its arguments.
func CheckFunction(name string) error {
	if forbiddenFunction.MatchString(name) {
		return fmt.Errorf("%s is not allowed, because it runs SQL text, reads files or changes the server. Read the data as a source, or declare it under tables", name)
	}
	return nil
}

func checkCalls(code Code) error {
	for i, t := range code {
		// PostgreSQL reads (x).name as name(x).
		called := code.At(i+1).Is("(") || code.At(i-1).Is(".") && code.At(i-2).Is(") ]")
		if name, isName := t.Name(); isName && called {
			if err := CheckFunction(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// CheckOperator returns the one operator that text spells, in lower case, or says why it is not one.
func CheckOperator(text string) (string, error) {
	switch {
	case strings.Contains(text, "--"), strings.Contains(text, "/*"), strings.Contains(text, "*/"):
		return "", errComment
	case strings.Contains(text, "#"):
		return "", ErrHash
	}
	tokens, _ := Split(text)
	code := CodeOf(tokens)
	words := make([]string, len(code))
	for i, t := range code {
		words[i] = strings.ToLower(t.Text)
		if t.Is("xor") {
			return "", errXOR
		}
	}
	operator := strings.Join(words, " ")
	if len(code) == 1 && code[0].Kind == Operator || wordOperator.MatchString(operator) {
		return operator, nil
	}
	return "", errors.New("op takes one operator, such as '||' or 'ILIKE'. Write the rest of the calculation outside its quotes")
}

var wordOperator = regexp.MustCompile(`^(?:and|or|(?:not )?(?:like|ilike|similar to|in)|is(?: not)?(?: distinct from)?|at time zone|glob)$`)

// CheckSelect returns one SELECT statement without its closing semicolon.
func CheckSelect(sql string) (string, error) {
	tokens, err := Split(sql)
	if err != nil {
		return "", err
	}
	code := CodeOf(tokens)
	for len(code) > 0 && code.At(len(code)-1).Is(";") {
		code[len(code)-1].Text, code = "", code[:len(code)-1]
	}
	first, depth := 0, 0
	for code.At(first).Is("(") {
		first++
	}
	if !code.At(first).Is("select with values from table pivot unpivot") {
		return "", errors.New("sql must be one SELECT. To change a table, give the step a target and a write")
	}
	for i, t := range code {
		switch {
		case t.Is(";"):
			return "", errors.New("sql holds more than one statement. Keep one SELECT, and give the others steps of their own")
		case t.Is("insert delete merge update") && code.At(i-1).Is("( )") && (code.At(i+1).Is("into") || t.Is("delete") && code.At(i+1).Is("from") && code.At(i-2).Is("as materialized")):
			return "", errors.New("sql must only read. To change a table, give the step a target and a write")
		case t.Is("("):
			depth++
		case t.Is(")"):
			depth--
			if depth < 0 {
				return "", errBrackets
			}
		}
	}
	if depth > 0 {
		return "", errBrackets
	}
	return strings.TrimSpace(Join(tokens)), nil
}
