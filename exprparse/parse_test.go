package exprparse

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// shape writes a tree with every operation in brackets.
func shape(n *Node) string {
	parts := append([]string{n.Text}, n.Operators...)
	if len(n.Args) == 0 {
		return n.String()
	}
	for _, arg := range n.Args {
		parts = append(parts, shape(arg))
	}
	label := map[Kind]string{Attribute: ".", Index: "at", Call: "call", Keyword: "=", List: "list", Tuple: "tuple", Dict: "dict", Conditional: "if"}[n.Kind]
	return "<" + strings.TrimSpace(label+strings.Join(parts, " ")) + ">"
}

func TestPrecedenceIsPythons(t *testing.T) {
	for text, want := range map[string]string{
		"a + b * c - d":                  "<- <+ a <* b c>> d>",
		"-a ** -b ** c":                  "<- <** a <- <** b c>>>>",
		"-a * b":                         "<* <- a> b>",
		"not a == b or c and d":          "<or <not <== a b>> <and c d>>",
		"a | b & ~c | d":                 "<| a <& b <~ c>> d>",
		"a < b <= c":                     "<< <= a b c>",
		"a not in [1,] and b is not c":   "<and <not in a <list 1>> <is not b c>>",
		"a if b else c if d else e":      "<if a b <if c d e>>",
		"t.in[0](x, k=(1,), d={1: {v}})": "<call <at <.in t> 0> x <=k <tuple 1>> <=d <dict 1 {v}>>>",
		"(a) # note\n + 1_000.50":        "<+ a 1000.50>",
		`'a\tb' r'\d' "\u00e9\101\d"`:    `'a\tb\\déA\\d'`,
		"TRUE if null else false":        "<if True None False>",
	} {
		tree, err := Parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := shape(tree); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestErrorsPointAtTheFaultAndOfferAFix(t *testing.T) {
	for _, c := range []struct{ text, place, says string }{
		{"t.a = 1", "=", "write =="},
		{"IIF(a = 1, 2, 3)", "a = 1", "write =="},
		{"t.a == ‘x’", "‘", "straight quote"},
		{"t.a == 1 & t.b == 2 | c", "t.a == 1 & t.b == 2 | c", "(t.a == 1) & (t.b == 2) | (c)"},
		{"f(a", "(", "Add )"},
		{"f(a]", "]", "needs )"},
		{"a +", "+", "ends after +"},
		{"f(a + )", ")", "value is missing"},
		{"f(a,, b)", ",", "value is missing"},
		{"a AND b", "AND", "lower case: and"},
		{"f(Unit Price)", "Price", "table['Unit Price']"},
		{"t.(a)", "(", "follow the dot"},
		{"a <> b", "<>", "!="},
		{"1,5", ",", "1234.5"},
		{"'abc", "'abc", "never closed"},
		{"'O''Brien'", "'O''Brien'", "doubled quote"},
		{`'C:\users'`, `'C:\users'`, "put r before"},
		{`'\0'`, `'\0'`, "code 0"},
		{"a if b", "if", "no else"},
		{"a[1:2]", ":", "slice_string"},
		{"a + not b", "not", "parentheses"},
		{" # nothing", " # nothing", "empty"},
	} {
		_, err := Parse(c.text)
		var fault *Error
		if !errors.As(err, &fault) {
			t.Errorf("%s: got %v, want an error", c.text, err)
		} else if place := c.text[fault.Start:fault.End]; place != c.place || !strings.Contains(fault.Message, c.says) {
			t.Errorf("%s: got %q at %q, want %q at %q", c.text, fault.Message, place, c.says, c.place)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(open, end string, n int) string { return strings.Repeat(open, n) + "t.a" + strings.Repeat(end, n) }
	for _, text := range []string{
		nested("(", ")", MaxDepth), nested("func.f(", ")", MaxDepth), nested("", " + 1", 700), nested("", " | a", 10000),
	} {
		if _, err := Parse(text); err != nil {
			t.Errorf("%.20s…: %v", text, err)
		}
	}
	for _, text := range []string{
		nested("(", ")", MaxDepth+1), nested("-", "", 30000), nested("", ".f()", 300), nested("", "**a", 20000),
		nested("", "+1", 20000), nested("a if a else ", "", 5000), nested(" ", "", MaxBytes),
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), "Split it") {
			t.Errorf("%.20s…: got %v, want a refusal", text, err)
		}
	}
}

func TestRenameColumn(t *testing.T) {
	const text = "date + t.date * (t.c.Date) - u.date + cast(t['date'], date).date(date=get_column(t, 'date')) # date"
	for to, want := range map[string]string{
		"day":   "day + t.day * (t.c.day) - u.date + cast(t['day'], date).date(date=get_column(t, 'day')) # date",
		"a {b}": "t['a {{b}}'] + t['a {{b}}'] * (t['a {{b}}']) - u.date + cast(t['a {{b}}'], date).date(date=get_column(t, 'a {{b}}')) # date",
	} {
		if got := RenameColumn(text, []string{"t"}, true, "date", to); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if got := RenameColumn("a + t.a", []string{"t"}, false, "a", "b"); got != "a + t.b" {
		t.Errorf("without bare names: got %s", got)
	}
}

func TestTokensClassifyUnfinishedText(t *testing.T) {
	want := []Class{NameToken, PunctuationToken, FunctionToken, PunctuationToken, VariableToken, KeywordToken, NumberToken, InvalidToken}
	tokens := Tokens("func.in({x} if 1.5 'ab")
	for i, token := range tokens {
		if len(tokens) != len(want) || token.Class != want[i] {
			t.Fatalf("got %v", tokens)
		}
	}
}

func randomTree(t *rapid.T, depth int) *Node {
	pick := func(texts ...string) string { return rapid.SampledFrom(texts).Draw(t, "text") }
	some := func(n int) (args []*Node) {
		for range n {
			args = append(args, randomTree(t, depth-1))
		}
		return args
	}
	last := Conditional
	if depth == 0 {
		last = Name
	}
	switch kind := Kind(rapid.IntRange(0, int(last)).Draw(t, "kind")); kind {
	case Number:
		return &Node{Kind: kind, Text: pick("1", "1.10", ".5", "2e-3")}
	case String:
		return &Node{Kind: kind, Text: strings.ReplaceAll(rapid.String().Draw(t, "string"), "\x00", "")}
	case Bool:
		return &Node{Kind: kind, Text: pick("True", "False")}
	case None:
		return &Node{Kind: kind}
	case Variable, Name:
		return &Node{Kind: kind, Text: pick("a", "r", "größe")}
	case Attribute:
		return &Node{Kind: kind, Text: pick("a", "not", "is"), Args: some(1)}
	case Keyword:
		return &Node{Kind: Call, Args: append(some(1), &Node{Kind: kind, Text: "k", Args: some(1)})}
	case Call, List, Tuple:
		return &Node{Kind: kind, Args: some(rapid.IntRange(1, 3).Draw(t, "count"))}
	case Unary:
		return &Node{Kind: kind, Text: pick("-", "+", "~", "not"), Args: some(1)}
	case Binary:
		return &Node{Kind: kind, Text: pick("+", "-", "*", "/", "//", "%", "**"), Args: some(2)}
	case Logic:
		return &Node{Kind: kind, Text: pick("and", "or", "&", "|"), Args: some(3)}
	case Compare:
		return &Node{Kind: kind, Operators: []string{pick("<", "is", "not in"), pick("==", "is not", "in")}, Args: some(3)}
	case Conditional:
		return &Node{Kind: kind, Args: some(3)}
	default:
		return &Node{Kind: kind, Args: some(2)}
	}
}

func TestPrintedTreesParseBack(t *testing.T) {
	for seed := range 500 {
		tree := rapid.Custom(func(t *rapid.T) *Node { return randomTree(t, 4) }).Example(seed)
		if parsed, err := Parse(tree.String()); err != nil || shape(parsed) != shape(tree) {
			t.Fatalf("seed %d: %s does not parse back (%v)", seed, tree, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"case((t.a > 1, 'x'), else_={v})", "a if not b else -c ** 2", `r'\d' u"\u00e9" '''x'''`, "{1: [2,], 3: (4,)}", "a == 1 & b # c",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := Parse(text)
		if fault := (*Error)(nil); errors.As(err, &fault) {
			if fault.Start < 0 || fault.Start > fault.End || fault.End > len(text) {
				t.Fatalf("the error lies outside the text: %v", fault.Span)
			}
			return
		}
		if len(text) > MaxDepth {
			return
		}
		if again, err := Parse(tree.String()); err != nil || shape(again) != shape(tree) {
			t.Fatalf("%s does not parse back (%v)", tree, err)
		}
		if _, err := Parse(RenameColumn(text, []string{"t"}, true, "a", "b c")); err != nil {
			t.Fatalf("renaming broke it: %v", err)
		}
	})
}

func BenchmarkParseLargest(b *testing.B) {
	text := "[" + strings.Repeat("f(t.a + 1), ", MaxBytes/13) + "]"
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Parse(text); err != nil {
			b.Fatal(err)
		}
	}
}
