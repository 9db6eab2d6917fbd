package exprparse

import (
	"strings"
	"unicode/utf8"
)

// screen returns the tokens that the grammar reads. It checks size, depth and brackets first, and
// joins adjacent strings and the operators of two words.
func screen(text string) ([]Token, *Error) {
	if len(text) > MaxBytes {
		return nil, errorAt(Span{}, "the expression is longer than %d KB. Split it over several columns with output: false", MaxBytes>>10)
	}
	if !utf8.ValidString(text) {
		return nil, errorAt(Span{0, len(text)}, "the expression is not UTF-8 text")
	}
	var kept []Token
	for _, token := range Tokens(text) {
		last := len(kept) - 1
		switch {
		case token.Class == CommentToken:
		case token.Class == InvalidToken:
			return nil, invalid(token)
		case last >= 0 && (kept[last].Text == "not" && token.Text == "in" || kept[last].Text == "is" && token.Text == "not") &&
			kept[last].Class == KeywordToken:
			kept[last].Text, kept[last].End = kept[last].Text+" "+token.Text, token.End
		case last >= 0 && kept[last].Class == StringToken && token.Class == StringToken:
			kept[last].End = token.End
		default:
			kept = append(kept, token)
		}
	}
	if len(kept) == 0 {
		return nil, errorAt(Span{0, len(text)}, "the expression is empty. Write a column such as table.amount, a value or a call")
	}
	return kept, checkBrackets(kept)
}

func tooDeep(span Span) *Error {
	return errorAt(span, "the expression is more than %d levels deep. Split it over several columns with output: false", MaxDepth)
}

func closerOf(opener string) string {
	return map[string]string{"(": ")", "[": "]", "{": "}"}[opener]
}

func checkBrackets(tokens []Token) *Error {
	var open []Token
	for _, token := range tokens {
		switch symbolOf(token) {
		case openSymbol:
			if open = append(open, token); len(open) > MaxDepth {
				return tooDeep(token.Span)
			}
		case closeSymbol:
			if len(open) == 0 {
				return errorAt(token.Span, "this %s closes nothing. Remove it, or add its opening bracket", token.Text)
			}
			if opener := open[len(open)-1].Text; closerOf(opener) != token.Text {
				return errorAt(token.Span, "the open %s needs %s here, not %s", opener, closerOf(opener), token.Text)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		return errorAt(last.Span, "this %s is never closed. Add %s", last.Text, closerOf(last.Text))
	}
	return nil
}

func invalid(token Token) *Error {
	switch text := token.Text; {
	case strings.ContainsAny(text, `'"`):
		return errorAt(token.Span, `this text is never closed. Add its closing quote; a quote inside it is written \'`)
	case strings.ContainsAny(text, "‘’“”„‚«»´"):
		return errorAt(token.Span, `%s is a curly quote, as word processors write them. Use a straight quote: ' or "`, text)
	case isDigit(text[0]) || text[0] == '.':
		return errorAt(token.Span, "%s is not a number. A column with such a name is written table[%s]", text, Quote(text))
	}
	fix, known := map[string]string{
		"<>": "Write != for not equal", "&&": "Write & or and", "||": "Write + to join text, and | or or between conditions",
		"!": "Write ~ or not", "^": "Write ** for a power", "::": "Write cast(value, Type)",
		"`": "A column with spaces is written table['Unit Price']", ";": "An expression is one value; remove it",
		"–": "Write a plain minus: -", "−": "Write a plain minus: -", "×": "Write * to multiply",
	}[token.Text]
	if !known {
		fix = "Text goes in quotes"
	}
	return errorAt(token.Span, "%s has no meaning in an expression. %s", Quote(token.Text), fix)
}

// unexpected explains why the token at an index, or the end, cannot stand where it does.
func unexpected(tokens []Token, at int) *Error {
	if at >= len(tokens) {
		last := tokens[len(tokens)-1]
		return errorAt(last.Span, "the expression ends after %s. Add what follows it, or remove it", last.Text)
	}
	token := tokens[at]
	symbol := symbolOf(token)
	startsValue := symbol == wordSymbol || symbol == literalSymbol || symbol == prefixSymbol || token.Text == "{"
	switch {
	case at > 0 && tokens[at-1].Text == ".":
		return errorAt(token.Span, "a name must follow the dot. Any other column is written table['Unit Price']")
	case at > 0 && startsValue:
		return errorAt(token.Span, "an operator or a comma is missing before %s%s", abridge(token.Text), habit(tokens[at-1].Text, token.Text))
	case token.Text == "," && at > 0 && symbolOf(tokens[at-1]) != commaSymbol && !awaitsValue(tokens[at-1]):
		return errorAt(token.Span, "an expression is one value, so a comma cannot stand here. A number is written 1234.5")
	}
	return errorAt(token.Span, "a value is missing before %s", abridge(token.Text))
}

func awaitsValue(token Token) bool {
	symbol := symbolOf(token)
	return symbol != wordSymbol && symbol != literalSymbol && symbol != closeSymbol
}

// habit gives the fix for a word that belongs to SQL or to the rest of Python.
func habit(before, word string) string {
	switch lower := strings.ToLower(word); {
	case wordClass(lower) == KeywordToken && lower != word:
		return ". Write it in lower case: " + lower
	case lower == "like", lower == "ilike", lower == "between":
		return ". Write it as a method: table.name." + lower + "(…)"
	case lower == "when":
		return ". Write case((condition, value), else_=other)"
	case lower == "as":
		return ". A conversion is written cast(value, Type)"
	case before == "f":
		return ". There are no f-strings; join text with + or func.concat"
	case nameLength(before) > 0 && nameLength(word) > 0:
		return ". A column with spaces is written table[" + Quote(abridge(before+" "+word)) + "]"
	}
	return ""
}

func abridge(text string) string {
	const shown = 200
	if runes := []rune(text); len(runes) > shown {
		return string(runes[:shown]) + "…"
	}
	return text
}
