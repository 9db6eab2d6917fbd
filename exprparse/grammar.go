package exprparse

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar is left-factored, so that no input makes it backtrack: one production serves every
// kind of bracket, and operators are a flat list that fold.go arranges by precedence.

type sequence struct {
	First *operand `parser:"@@"`
	Links []*link  `parser:"@@*"`
}

type link struct {
	Operator lexer.Token `parser:"@(Sign | Infix)"`
	Operand  *operand    `parser:"@@"`
}

type operand struct {
	Prefixes []*prefix   `parser:"@@*"`
	Atom     lexer.Token `parser:"( @(Word | Literal)"`
	Brackets *brackets   `parser:"| @@ )"`
	Suffixes []*suffix   `parser:"@@*"`
}

type prefix struct {
	Operator lexer.Token `parser:"@(Sign | Prefix)"`
}

type suffix struct {
	Attribute lexer.Token `parser:"Dot @Word"`
	Brackets  *brackets   `parser:"| @@"`
}

type brackets struct {
	Open  lexer.Token `parser:"@Open"`
	Items []*item     `parser:"@@*"`
	Close lexer.Token `parser:"@Close"`
}

type item struct {
	Value *sequence `parser:"@@"`
	Comma bool      `parser:"@Comma?"`
}

const (
	wordSymbol lexer.TokenType = -2 - iota
	literalSymbol
	signSymbol
	prefixSymbol
	infixSymbol
	dotSymbol
	openSymbol
	closeSymbol
	commaSymbol
)

var grammar = sync.OnceValue(func() *participle.Parser[sequence] {
	return participle.MustBuild[sequence](participle.Lexer(&symbolStream{}), participle.UseLookahead(0))
})

// symbolStream hands screened tokens to participle. A symbol's offset is its token's index.
type symbolStream struct {
	tokens []Token
	next   int
}

func (*symbolStream) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Word": wordSymbol, "Literal": literalSymbol, "Sign": signSymbol, "Prefix": prefixSymbol,
		"Infix": infixSymbol, "Dot": dotSymbol, "Open": openSymbol, "Close": closeSymbol, "Comma": commaSymbol,
	}
}

func (s *symbolStream) Lex(string, io.Reader) (lexer.Lexer, error) { return s, nil }

func (s *symbolStream) Next() (lexer.Token, error) {
	position := lexer.Position{Offset: s.next}
	if s.next == len(s.tokens) {
		return lexer.EOFToken(position), nil
	}
	token := s.tokens[s.next]
	s.next++
	return lexer.Token{Type: symbolOf(token), Value: token.Text, Pos: position}, nil
}

func symbolOf(token Token) lexer.TokenType {
	switch token.Class {
	case NameToken, FunctionToken:
		return wordSymbol
	case ConstantToken, NumberToken, StringToken, VariableToken:
		return literalSymbol
	}
	switch token.Text {
	case "+", "-":
		return signSymbol
	case "~", "not":
		return prefixSymbol
	case ".":
		return dotSymbol
	case "(", "[", "{":
		return openSymbol
	case ")", "]", "}":
		return closeSymbol
	case ",":
		return commaSymbol
	}
	return infixSymbol
}

// Parse returns the tree of an expression. Its error is an *Error.
func Parse(text string) (*Node, error) {
	tokens, fault := screen(text)
	if fault != nil {
		return nil, fault
	}
	parsed, err := parseTokens(tokens)
	if err != nil {
		at := len(tokens)
		if located := participle.Error(nil); errors.As(err, &located) {
			at = located.Position().Offset
		}
		return nil, unexpected(tokens, at)
	}
	f := &folder{text: text, tokens: tokens}
	tree := f.single(parsed)
	if f.fault != nil {
		return nil, f.fault
	}
	return tree, nil
}

func parseTokens(tokens []Token) (*sequence, error) {
	symbols, err := lexer.Upgrade(&symbolStream{tokens: tokens})
	if err != nil {
		return nil, err
	}
	return grammar().ParseFromLexer(symbols)
}
