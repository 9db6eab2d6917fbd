package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/exprparse"
	"weft/model"
)

// Cleaner is a named expression that a row applies to its value.
type Cleaner struct {
	Name, Group, Description string
	Parameters               []Parameter
	// Before and After show one value, cleaned with the parameters' examples. In the group Rows, "; " parts the rows.
	Before, After string

	// expression is the call up to the cleaner's own arguments, with %s for the value.
	// After them come closing and a parenthesis. A fill has none.
	expression, closing string
}

// Parameter is an argument of a cleaner.
type Parameter struct {
	Name, Example string
	// Whole is true for a whole number, and Repeats where there can be any number of them.
	Whole, Repeats bool
	// Optional is true for a last argument that can be left out.
	Optional bool
}

var cleaners = []Cleaner{
	{Group: "Trim", Name: "trim", expression: "func.trim_whitespace(%s", Before: " a b\t", After: "a b",
		Description: "Removes white space from both ends: tabs, line breaks and no-break spaces too."},
	{Group: "Trim", Name: "ltrim", expression: "func.ltrim_whitespace(%s", Before: " a b", After: "a b",
		Description: "Removes white space from the start."},
	{Group: "Trim", Name: "rtrim", expression: "func.rtrim_whitespace(%s", Before: "a b ", After: "a b",
		Description: "Removes white space from the end."},
	{Group: "Trim", Name: "normalize_whitespace", expression: "func.normalize_whitespace(%s", Before: "a \t b", After: "a b",
		Description: "Turns each run of white space into one space."},
	{Group: "Trim", Name: "remove_whitespace", expression: "func.remove_whitespace(%s", Before: "DE 12 345", After: "DE12345",
		Description: "Removes all white space."},

	{Group: "Format text", Name: "upper", expression: "func.upper(%s", Before: "Café", After: "CAFÉ", Description: "Makes upper case."},
	{Group: "Format text", Name: "lower", expression: "func.lower(%s", Before: "Café", After: "café", Description: "Makes lower case."},
	{Group: "Format text", Name: "title", expression: "func.initcap(%s", Before: "mIxed caSE", After: "Mixed Case",
		Description: "Starts each word with a capital."},
	{Group: "Format text", Name: "zfill", expression: "func.zfill(%s", Before: "731", After: "00731",
		Parameters: []Parameter{{Name: "width", Example: "5", Whole: true}}, Description: "Puts zeros in front, up to a width."},

	{Group: "Transform text", Name: "replace", expression: "func.replace(%s", Before: "a-b-c", After: "a/b/c",
		Parameters: []Parameter{{Name: "from", Example: "-"}, {Name: "to", Example: "/"}}, Description: "Replaces a text wherever it occurs."},
	{Group: "Transform text", Name: "regexp_replace", expression: "func.regexp_replace(%s", closing: ", 'g'", Before: "a12b3", After: "anbn",
		Parameters:  []Parameter{{Name: "pattern", Example: "[0-9]+"}, {Name: "to", Example: "n"}},
		Description: "Replaces every match of a regular expression."},
	{Group: "Transform text", Name: model.RecodeCleaner, expression: "func.recode(%s", Before: "NYC", After: "New York",
		Parameters:  []Parameter{{Name: "from", Example: "NYC"}, {Name: "to", Example: "New York", Repeats: true}},
		Description: "Replaces whole values, and leaves the others. An empty or null value on either side stands for NULL."},
	{Group: "Transform text", Name: "left", expression: "func.left(%s", Before: "abcde", After: "abc",
		Parameters: []Parameter{{Name: "count", Example: "3", Whole: true}}, Description: "Keeps the first characters."},
	{Group: "Transform text", Name: "right", expression: "func.right(%s", Before: "abcde", After: "cde",
		Parameters: []Parameter{{Name: "count", Example: "3", Whole: true}}, Description: "Keeps the last characters."},
	{Group: "Transform text", Name: "digits_only", expression: "func.digits_only(%s", Before: "(030) 12-34", After: "0301234",
		Description: "Keeps the digits 0 to 9."},
	{Group: "Transform text", Name: "only_ascii", expression: "func.only_ascii(%s", Before: "café", After: "caf",
		Description: "Keeps the ASCII characters."},
	{Group: "Transform text", Name: "strip_accents", expression: "func.strip_accents(%s", Before: "café", After: "cafe",
		Description: "Takes the accents off letters."},
	{Group: "Transform text", Name: "normalize_unicode", expression: "func.normalize_unicode(%s", Before: "e\u0301", After: "é",
		Description: "Joins letters and their combining marks (NFC)."},

	{Group: "NULLs", Name: "empty_to_null", expression: "func.null_values(%s, ''", After: "NULL", Description: "Turns empty text into NULL."},
	{Group: "NULLs", Name: "zero_to_null", expression: "func.null_values(%s, 0", Before: "0", After: "NULL", Description: "Turns zero into NULL."},
	{Group: "NULLs", Name: "to_null", expression: "func.null_values(%s", Before: "n/a", After: "NULL",
		Parameters: []Parameter{{Name: "values", Example: "n/a", Repeats: true}}, Description: "Turns the listed values into NULL."},
	{Group: "NULLs", Name: "null_to_empty", expression: "func.ifnull(cast(%s, Text), ''", Before: "NULL", Description: "Turns NULL into empty text."},
	{Group: "NULLs", Name: "null_to_zero", expression: "func.ifnull(%s, 0", Before: "NULL", After: "0", Description: "Turns NULL into zero."},
	{Group: "NULLs", Name: "null_to", expression: "func.ifnull(%s", Before: "NULL", After: "none",
		Parameters: []Parameter{{Name: "value", Example: "none"}}, Description: "Turns NULL into a value."},

	{Group: "Rows", Name: model.FillDown, Before: "east; NULL; west", After: "east; east; west",
		Description: "Gives a blank cell the value above it, in input order and never across files."},
	{Group: "Rows", Name: model.FillUp, Before: "east; NULL; west", After: "east; west; west",
		Description: "Gives a blank cell the value below it, in input order and never across files."},
	{Group: "Rows", Name: model.SplitRows, expression: "func.split_rows(%s", Before: "a;b", After: "a; b",
		Parameters:  []Parameter{{Name: "separator", Example: ";"}},
		Description: "Makes a row of each part. A record that has nothing to split is kept."},

	{Group: "Numbers", Name: "numericize", expression: "func.numericize(%s", closing: ", strict=True", Before: "($1,234.50)", After: "-1234.5",
		Description: "Reads the one number inside text, with its sign."},
	{Group: "Numbers", Name: "decimal_comma", expression: "func.decimal_comma(%s", Before: "1.234,5", After: "1234.5",
		Description: "Reads a number whose decimal mark is a comma."},
	{Group: "Numbers", Name: "percent", expression: "func.percent(%s", Before: "12.5%", After: "0.125",
		Description: "Reads a percentage as a fraction."},
	{Group: "Numbers", Name: "metric_multiply", expression: "func.metric_multiply(%s", Before: "1.5K", After: "1500",
		Description: "Reads a number with the suffix K, M, B, G or T."},
	{Group: "Numbers", Name: "round", expression: "func.round(%s", Before: "2.345", After: "2.35",
		Parameters: []Parameter{{Name: "places", Example: "2", Whole: true, Optional: true}}, Description: "Rounds a number to some decimal places."},
	{Group: "Numbers", Name: "truncate", expression: "func.trunc(%s", Before: "-2.7", After: "-2", Description: "Drops a number's fraction."},
	{Group: "Numbers", Name: "abs", expression: "func.abs(%s", Before: "-2", After: "2", Description: "Drops a number's sign."},

	{Group: "Dates", Name: "parse_date", expression: "func.to_date(%s", Before: "31/12/2025", After: "2025-12-31",
		Parameters: []Parameter{{Name: "format", Example: "DD/MM/YYYY"}}, Description: "Reads a date in a format."},
	{Group: "Dates", Name: "parse_timestamp", expression: "func.to_timestamp(%s", Before: "31/12/2025 14:05", After: "2025-12-31 14:05:00",
		Parameters: []Parameter{{Name: "format", Example: "DD/MM/YYYY HH24:MI"}}, Description: "Reads a date and time in a format."},
	{Group: "Dates", Name: "excel_date", expression: "func.excel_date(%s", Before: "46023", After: "2026-01-01",
		Description: "Reads a spreadsheet's day number."},
	{Group: "Dates", Name: "unix_time", expression: "func.unix_to_timestamp(%s", Before: "86399", After: "1970-01-01 23:59:59",
		Description: "Reads seconds since 1970."},
}

// Cleaners returns every cleaner, group by group.
func Cleaners() []Cleaner { return slices.Clone(cleaners) }

// FindCleaner returns the cleaner of a name.
func FindCleaner(name string) (Cleaner, error) {
	var names []string
	for _, c := range cleaners {
		if c.Name == model.Fold(name) {
			return c, nil
		}
		names = append(names, c.Name)
	}
	return Cleaner{}, fmt.Errorf("%s is not a cleaner. %s", name, model.Choose(name, names))
}

// Usage shows the cleaner as a workflow file has it: trim, {left: 3} or {replace: ["-", "/"]}.
func (c Cleaner) Usage() string {
	var examples []string
	for _, p := range c.Parameters {
		if p.Whole {
			examples = append(examples, p.Example)
		} else {
			examples = append(examples, strconv.Quote(p.Example))
		}
	}
	switch {
	case len(examples) == 0:
		return c.Name
	case c.Name == model.RecodeCleaner:
		return "{recode: {NYC: New York}}"
	case len(examples) == 1 && !c.Parameters[0].Repeats:
		return "{" + c.Name + ": " + examples[0] + "}"
	}
	return "{" + c.Name + ": [" + strings.Join(examples, ", ") + "]}"
}

// Combine returns the one expression that a chain of cleaners adds up to, around the expression input.
func Combine(input string, chain []model.Cleaner) (string, error) {
	if tokens := exprparse.Tokens(input); len(chain) > 0 && len(tokens) > 0 && tokens[len(tokens)-1].Class == exprparse.CommentToken {
		input += "\n"
	}
	for _, written := range chain {
		c, err := FindCleaner(written.Name)
		if err != nil {
			return "", err
		}
		if written.Fills() {
			return "", fmt.Errorf("%s works on the rows before they are summarized, and is no expression", c.Name)
		}
		args, err := c.arguments(written.Args)
		if err != nil {
			return "", err
		}
		input = fmt.Sprintf(c.expression, input) + args + c.closing + ")"
	}
	return input, nil
}

// arguments returns the written arguments as those of a call, each after a comma.
func (c Cleaner) arguments(written []string) (string, error) {
	var last Parameter
	if len(c.Parameters) > 0 {
		last = c.Parameters[len(c.Parameters)-1]
	}
	mayLack := last.Optional || c.Name == model.RecodeCleaner
	if extra := len(written) - len(c.Parameters); extra > 0 && !last.Repeats || extra < 0 && !mayLack {
		return "", fmt.Errorf("the cleaner %s has the wrong number of arguments. Write it as %s", c.Name, c.Usage())
	}
	var args strings.Builder
	for i, arg := range written {
		p := c.Parameters[min(i, len(c.Parameters)-1)]
		n, err := strconv.ParseInt(strings.TrimSpace(arg), 10, 32)
		switch {
		case !p.Whole:
			args.WriteString(", " + exprparse.QuoteVerbatim(arg))
		case err != nil:
			return "", fmt.Errorf("the cleaner %s needs a whole number as its %s, not %q. Write it as %s", c.Name, p.Name, arg, c.Usage())
		default:
			fmt.Fprintf(&args, ", %d", n)
		}
	}
	return args.String(), nil
}
