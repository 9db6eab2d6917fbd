// Package sqltext reads SQL that people wrote: it finds the tokens, fills in variables and refuses what is unsafe.
package sqltext

import (
	"errors"
	"regexp"
	"strings"
)

// Kind is a token's class.
type Kind uint8

// The kinds of token.
const (
	Space Kind = iota
	Comment
	Word
	QuotedName
	String
	Number
	Operator
	// Mark is a bracket or any other single character.
	Mark
)

// Token is a piece of SQL. The tokens of a text add up to it exactly.
type Token struct {
	Kind Kind
	Text string
}

// Is reports whether the token is one of some keywords or marks, given in lower case with spaces between.
func (t Token) Is(choices string) bool {
	if t.Kind != Word && t.Kind != Mark && t.Kind != Operator {
		return false
	}
	for choice := range strings.FieldsSeq(choices) {
		if strings.EqualFold(choice, t.Text) {
			return true
		}
	}
	return false
}

// Name returns the name that a word or a quoted name stands for.
func (t Token) Name() (string, bool) {
	if t.Kind == QuotedName {
		return strings.ReplaceAll(t.Text[1:len(t.Text)-1], `""`, `"`), true
	}
	return t.Text, t.Kind == Word
}

// As in the engines, any character beyond ASCII is a letter.
const letter = `A-Za-z_\x{80}-\x{10FFFF}`

var (
	dollarQuote = regexp.MustCompile(`^\$(?:[` + letter + `][0-9` + letter + `]*)?\$`)
	nextLine    = regexp.MustCompile(`^[ \t\f\v]*(?:--[^\r\n]*)?[\r\n](?:[ \t\r\n\f\v]|--[^\r\n]*[\r\n])*'`)
	numberToken = regexp.MustCompile(`^(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?`)
)

const (
	blanks        = " \t\r\n\f\v"
	operatorMarks = "+-*/<>=~!@#%^&|`?"
)

var errOpenQuote = errors.New("a quote is not closed. Close it, and write a quote inside quotes twice")

// Split returns the tokens of SQL.
func Split(sql string) ([]Token, error) {
	var tokens []Token
	for sql != "" {
		kind, length, err := next(sql)
		if err != nil {
			return nil, err
		}
		tokens, sql = append(tokens, Token{kind, sql[:length]}), sql[length:]
	}
	return tokens, nil
}

func next(sql string) (Kind, int, error) {
	switch first := sql[0]; {
	case strings.IndexByte(blanks, first) >= 0:
		return Space, len(sql) - len(strings.TrimLeft(sql, blanks)), nil
	case strings.HasPrefix(sql, "--"):
		return Comment, upTo(sql, strings.IndexAny(sql, "\r\n")), nil
	case strings.HasPrefix(sql, "/*"):
		return blockComment(sql)
	case first == '\'':
		return quoted(String, sql)
	case first == '"':
		return quoted(QuotedName, sql)
	case strings.HasPrefix(sql, "e'"), strings.HasPrefix(sql, "E'"):
		return escapeString(sql)
	case first == '$' && dollarQuote.MatchString(sql):
		tag := dollarQuote.FindString(sql)
		if end := strings.Index(sql[len(tag):], tag); end >= 0 {
			return String, end + 2*len(tag), nil
		}
		return String, 0, errOpenQuote
	case (isDigit(first) || first == '.') && numberToken.MatchString(sql):
		return Number, len(numberToken.FindString(sql)), nil
	case isLetter(first):
		length := 1
		for length < len(sql) && (isLetter(sql[length]) || isDigit(sql[length]) || sql[length] == '$') {
			length++
		}
		return Word, length, nil
	case strings.HasPrefix(sql, "::"):
		return Mark, 2, nil
	case strings.IndexByte(operatorMarks, first) >= 0:
		return Operator, operatorLength(sql), nil
	}
	return Mark, 1, nil
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 }

func upTo(sql string, end int) int {
	if end < 0 {
		return len(sql)
	}
	return end
}

func escapeString(sql string) (Kind, int, error) {
	for i := len("E'"); i < len(sql); i++ {
		switch {
		case sql[i] == '\\', strings.HasPrefix(sql[i:], "''"):
			i++
		case sql[i] == '\'' && nextLine.MatchString(sql[i+1:]):
			// Engines differ on whether its escapes hold there too.
			return String, 0, errors.New("an E'…' string cannot go on in quotes on the next line. Join the two with ||")
		case sql[i] == '\'':
			return String, i + 1, nil
		}
	}
	return String, 0, errOpenQuote
}

func quoted(kind Kind, sql string) (Kind, int, error) {
	for i := 1; i < len(sql); i++ {
		if sql[i] == sql[0] {
			i++
			if i == len(sql) || sql[i] != sql[0] {
				return kind, i, nil
			}
		}
	}
	return kind, 0, errOpenQuote
}

func blockComment(sql string) (Kind, int, error) {
	depth := 0
	for i := 0; i+1 < len(sql); i++ {
		switch sql[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			depth, i = depth-1, i+1
			if depth == 0 {
				return Comment, i + 1, nil
			}
		}
	}
	return Comment, 0, errors.New("a comment is not closed. Remove the /*")
}

func operatorLength(sql string) int {
	length := 1
	for length < len(sql) && strings.IndexByte(operatorMarks, sql[length]) >= 0 &&
		!strings.HasPrefix(sql[length:], "--") && !strings.HasPrefix(sql[length:], "/*") {
		length++
	}
	return length
}

// Join puts tokens back together.
func Join(tokens []Token) string {
	var sql strings.Builder
	for _, t := range tokens {
		sql.WriteString(t.Text)
	}
	return sql.String()
}

// Code is the tokens that mean something, as pointers into the full list.
type Code []*Token

// CodeOf leaves out spaces and comments.
func CodeOf(tokens []Token) Code {
	var code Code
	for i, t := range tokens {
		if t.Kind != Space && t.Kind != Comment {
			code = append(code, &tokens[i])
		}
	}
	return code
}

// At returns a token, or a space beyond either end.
func (c Code) At(i int) Token {
	if i < 0 || i >= len(c) {
		return Token{}
	}
	return *c[i]
}
