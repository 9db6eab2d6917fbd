package formula

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/sqlgen/catalog"
	"weft/themes"
	"weft/tui/internal/browser"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// completion lists the terms that the bytes from start up to the cursor may be the beginning of.
type completion struct {
	start int
	terms []term
	list  grid.Grid
	// chosen is true once an arrow has moved in the list, so that enter means the term and not the whole text.
	chosen bool
}

const word = `[\pL_][\pL\pN_]*`

var (
	quotedColumn = regexp.MustCompile(`(` + word + `)\[['"]([^'"]*)$`)
	member       = regexp.MustCompile(`(` + word + `|[)\]])\.(` + word + `)?$`)
	bareWord     = regexp.MustCompile(`(?:\{|\{?` + word + `)$`)
)

// complete finds what could follow the text before the cursor. It returns nil where nothing would add to it.
func complete(before string, columns, functions []term) *completion {
	const longest = 200
	offset := max(0, len(before)-longest)
	c := candidates(before[offset:], inLiteral(before), columns, functions)
	c.start += offset
	if len(c.terms) == 0 || c.terms[0].Text == before[c.start:] && len(c.terms) == 1 {
		return nil
	}
	c.list = grid.Grid{Size: func() (int, int) { return len(c.terms), 1 }, Cell: c.line}
	return c
}

// inLiteral reports whether the text ends within a string, a comment or a number.
func inLiteral(before string) bool {
	tokens := exprparse.Tokens(before)
	if len(tokens) == 0 {
		return false
	}
	last := tokens[len(tokens)-1]
	return slices.Contains([]exprparse.Class{
		exprparse.InvalidToken, exprparse.CommentToken, exprparse.NumberToken, exprparse.KeywordToken,
	}, last.Class)
}

func candidates(tail string, prose bool, columns, functions []term) *completion {
	starting := func(terms []term, prefix string) []term {
		return slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return !strings.HasPrefix(t.Text, prefix) })
	}
	ofTable := func(table string) []term {
		return append(starting(columns, table+"."), starting(columns, table+"[")...)
	}
	if found := quotedColumn.FindStringSubmatch(tail); found != nil {
		return &completion{start: len(tail) - len(found[0]), terms: browser.Search(ofTable(found[1]), found[2])}
	}
	if prose {
		return &completion{}
	}
	if found := member.FindStringSubmatch(tail); found != nil {
		owner, start := found[1], len(tail)-len(found[0])
		if terms := append(ofTable(owner), starting(functions, owner+".")...); len(terms) > 0 && !strings.HasSuffix(tail[:start], ".") {
			return &completion{start: start, terms: browser.Search(terms, found[2])}
		}
		return &completion{start: start + len(owner), terms: browser.Search(starting(functions, "."), found[2])}
	}
	typed := bareWord.FindString(tail)
	if typed == "" {
		return &completion{}
	}
	terms := browser.Search(columns, typed)
	for _, t := range browser.Search(functions, typed) {
		if !isMethod(t) && strings.HasPrefix(strings.ToLower(t.Name), strings.ToLower(typed)) {
			t.Text = strings.TrimPrefix(t.Text, "func.")
			terms = append(terms, t)
		}
	}
	return &completion{start: len(tail) - len(typed), terms: terms}
}

func (c *completion) current() term {
	c.list.Clamp()
	return c.terms[c.list.Row]
}

func (c *completion) line(row, _ int) screen.Line {
	t := c.terms[row]
	if isCall(t) {
		return screen.Styled(t.Text+")", themes.Function)
	}
	return screen.Plain(t.Text).Add("  "+t.Detail, themes.Muted)
}

// draw shows the list from a position, or as near to it as it fits.
func (c *completion) draw(on screen.Canvas, x, y int) {
	const mostRows, widest = 5, 48
	width := 0
	for row := range min(len(c.terms), 100) {
		width = min(max(width, c.line(row, 0).Width()+3), widest)
	}
	box := on.Sub(max(0, min(x, on.W-width)), y, width, min(len(c.terms), mostRows))
	box.Fill(themes.Raised)
	c.list.Draw(box, true)
}

// enclosingCall returns the function whose arguments the text ends within.
func enclosingCall(before string) (term, bool) {
	tokens, depth := exprparse.Tokens(before), 0
	for i, token := range slices.Backward(tokens) {
		if token.Text == ")" {
			depth++
		} else if token.Text == "(" && depth > 0 {
			depth--
		} else if token.Text == "(" && i > 0 && tokens[i-1].Class == exprparse.FunctionToken {
			if f := calledBy(tokens[:i]); f != nil {
				return describe(*f), true
			}
		}
	}
	return term{}, false
}

// calledBy returns the function that the last tokens name, or nil.
func calledBy(tokens []exprparse.Token) *catalog.Function {
	last := len(tokens) - 1
	name := tokens[last].Text
	switch {
	case last > 1 && strings.EqualFold(tokens[last-2].Text, "func"):
		return cmp.Or(catalog.Find(catalog.Func, name), catalog.Find(catalog.Bare, name))
	case last > 0 && tokens[last-1].Text == ".":
		return catalog.Find(catalog.Method, name)
	}
	return cmp.Or(catalog.Find(catalog.Bare, name), catalog.Find(catalog.Func, name))
}
