package formula

import (
	"regexp"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/themes"
)

var classStyles = map[exprparse.Class]themes.Style{
	exprparse.FunctionToken: themes.Function, exprparse.KeywordToken: themes.Keyword, exprparse.ConstantToken: themes.Keyword,
	exprparse.NumberToken: themes.Number, exprparse.StringToken: themes.Quoted, exprparse.VariableToken: themes.Type,
	exprparse.OperatorToken: themes.Keyword, exprparse.CommentToken: themes.Muted,
}

var sqlKeyword = regexp.MustCompile(`(?i)^(select|distinct|from|where|group|order|by|having|limit|with|as|on|using|union|all|` +
	`join|left|right|full|inner|cross|and|or|not|in|is|like|between|case|when|then|else|end|over|partition|asc|desc)$`)

// styles returns the look of each byte of the text, and of the cell after it.
func (e *editor) styles() []themes.Style {
	text := e.box.text
	styles := make([]themes.Style, len(text)+1)
	paint := func(start, end int, style themes.Style) {
		for at := max(start, 0); at < min(end, len(styles)); at++ {
			styles[at] = style
		}
	}
	if e.offering {
		paint(0, len(text), themes.Selected|themes.Underline)
		return styles
	}
	for _, token := range exprparse.Tokens(text) {
		paint(token.Start, token.End, classStyles[token.Class])
		if e.sql && sqlKeyword.MatchString(token.Text) {
			paint(token.Start, token.End, themes.Keyword)
		}
	}
	for _, problem := range e.outcome.Problems {
		if span := problem.Span; span != nil && span.Expression == text {
			ink := themes.Warning
			if problem.Severity == model.Error {
				ink = themes.Error
			}
			paint(span.Start, max(span.End, span.Start+1), ink|themes.Underline|themes.Bold)
		}
	}
	return styles
}

var lowerCaseName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

func sqlReference(_, column string) string {
	if lowerCaseName.MatchString(column) && !sqlKeyword.MatchString(column) {
		return column
	}
	return dialect.StandardQuotes.Name(column)
}
