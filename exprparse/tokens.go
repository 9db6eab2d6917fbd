package exprparse

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Class is what a token is, for highlighting.
type Class uint8

// The classes of token.
const (
	InvalidToken Class = iota
	NameToken
	FunctionToken // a name that is being called
	KeywordToken
	ConstantToken // None, True and False in any of their spellings
	NumberToken
	StringToken
	VariableToken
	OperatorToken
	PunctuationToken
	CommentToken
)

// Token is one word or mark of an expression. White space lies between tokens.
type Token struct {
	Class Class
	Text  string
	Span
}

// Tokens splits any text into tokens. A string that is still open is an InvalidToken.
func Tokens(text string) []Token {
	var tokens []Token
	for at := 0; at < len(text); {
		first, size := utf8.DecodeRuneInString(text[at:])
		if unicode.IsSpace(first) || strings.HasPrefix(text[at:], "\\\n") {
			at += size
			continue
		}
		class, length := scan(text[at:])
		token := Token{Class: class, Text: text[at : at+length], Span: Span{at, at + length}}
		if last := len(tokens) - 1; last >= 0 {
			if tokens[last].Text == "." && (class == KeywordToken || class == ConstantToken) {
				token.Class = NameToken
			}
			if tokens[last].Class == NameToken && token.Text == "(" {
				tokens[last].Class = FunctionToken
			}
		}
		tokens = append(tokens, token)
		at += length
	}
	return tokens
}

func scan(text string) (Class, int) {
	switch first := text[0]; {
	case first == '#':
		line, _, _ := strings.Cut(text, "\n")
		return CommentToken, len(line)
	case isQuote(first):
		return scanString(text, 0)
	case strings.IndexByte("rRuU", first) >= 0 && len(text) > 1 && isQuote(text[1]):
		return scanString(text, 1)
	case isDigit(first), first == '.' && len(text) > 1 && isDigit(text[1]):
		return scanNumber(text)
	case first == '{':
		if length := nameLength(text[1:]); length > 0 && strings.HasPrefix(text[1+length:], "}") {
			return VariableToken, length + 2
		}
	}
	if length := nameLength(text); length > 0 {
		return wordClass(text[:length]), length
	}
	return scanMark(text)
}

func scanMark(text string) (Class, int) {
	switch text[:min(2, len(text))] {
	case "**", "//", "==", "!=", "<=", ">=":
		return OperatorToken, 2
	case "<>", "&&", "||", "::":
		return InvalidToken, 2
	}
	switch {
	case strings.IndexByte("+-*/%&|~<>=", text[0]) >= 0:
		return OperatorToken, 1
	case strings.IndexByte("()[]{},.:", text[0]) >= 0:
		return PunctuationToken, 1
	}
	_, size := utf8.DecodeRuneInString(text)
	return InvalidToken, size
}

func wordClass(word string) Class {
	switch word {
	case "and", "or", "not", "in", "is", "if", "else":
		return KeywordToken
	case "None", "Null", "null", "NULL", "True", "true", "TRUE", "False", "false", "FALSE":
		return ConstantToken
	}
	return NameToken
}

func isQuote(c byte) bool { return c == '\'' || c == '"' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func nameLength(text string) int {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc)) {
			return i
		}
	}
	return len(text)
}

func scanNumber(text string) (Class, int) {
	end := skipDigits(text, 0)
	if strings.HasPrefix(text[end:], ".") {
		end = skipDigits(text, end+1)
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		exponent := end + 1
		if exponent < len(text) && (text[exponent] == '+' || text[exponent] == '-') {
			exponent++
		}
		if after := skipDigits(text, exponent); after > exponent {
			end = after
		}
	}
	if stuck := nameLength(text[end:]); stuck > 0 {
		return InvalidToken, end + stuck
	}
	return NumberToken, end
}

func skipDigits(text string, from int) int {
	at := from
	for at < len(text) && (isDigit(text[at]) || at > from && text[at] == '_' && at+1 < len(text) && isDigit(text[at+1])) {
		at++
	}
	return at
}

func scanString(text string, prefix int) (Class, int) {
	quote := openingQuote(text[prefix:])
	for at := prefix + len(quote); at < len(text); at++ {
		if strings.HasPrefix(text[at:], quote) {
			return StringToken, at + len(quote)
		}
		if text[at] == '\\' {
			at++
		}
	}
	return InvalidToken, len(text)
}

func openingQuote(text string) string {
	if strings.HasPrefix(text, "'''") || strings.HasPrefix(text, `"""`) {
		return text[:3]
	}
	return text[:1]
}
