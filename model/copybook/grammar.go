package copybook

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

type entry struct {
	Pos     lexer.Position
	Level   string   `parser:"@Number"`
	Name    string   `parser:"( 'FILLER' | @Name )?"`
	Clauses []clause `parser:"@@* '.'+"`
}

type clause struct {
	Picture       string        `parser:"  @Picture"`
	Redefines     string        `parser:"| 'REDEFINES' @( Name | 'FILLER' )"`
	Renames       []reference   `parser:"| 'RENAMES' @@ ( ( 'THRU' | 'THROUGH' ) @@ )?"`
	Usage         string        `parser:"| ( 'USAGE' 'IS'? )? @( Usage | 'INDEX' )"`
	Sign          *signClause   `parser:"| @@"`
	Occurs        *occursClause `parser:"| @@"`
	Values        []valueRange  `parser:"| ( 'VALUE' | 'VALUES' ) ( 'IS' | 'ARE' )? @@+ ( ( 'WHEN' 'SET'? 'TO'? )? 'FALSE' 'IS'? ( Text | Number ) )?"`
	Synchronized  bool          `parser:"| @( 'SYNC' | 'SYNCHRONIZED' ) ( 'LEFT' | 'RIGHT' )?"`
	BlankWhenZero bool          `parser:"| @'BLANK' 'WHEN'? ( 'ZERO' | 'ZEROS' | 'ZEROES' )"`
	// Unused clauses say nothing about how a record is read.
	Unused bool `parser:"| @( 'JUST' | 'JUSTIFIED' ) 'RIGHT'? | 'IS'? @( 'GLOBAL' | 'EXTERNAL' )"`
}

type reference struct {
	Names []string `parser:"@Name ( ( 'OF' | 'IN' ) @Name )*"`
}

type signClause struct {
	Side     string `parser:"( 'SIGN' 'IS'? )? @( 'LEADING' | 'TRAILING' )"`
	Separate bool   `parser:"( @'SEPARATE' 'CHARACTER'? )?"`
}

type occursClause struct {
	Counts      []string   `parser:"'OCCURS' @Number ( 'TO' @Number )? 'TIMES'?"`
	DependingOn *reference `parser:"( 'DEPENDING' 'ON'? @@ )? ( ( 'ASCENDING' | 'DESCENDING' ) 'KEY'? 'IS'? Name+ | 'INDEXED' 'BY'? Name+ )*"`
}

type valueRange struct {
	From literal  `parser:"@@"`
	To   *literal `parser:"( ( 'THRU' | 'THROUGH' ) @@ )?"`
}

type literal struct {
	Written string `parser:"'ALL'? ( @Text | @Number | Figurative | 'ZERO' | 'ZEROS' | 'ZEROES' )"`
}

type entries struct {
	Entries []entry `parser:"@@*"`
}

var tokens = lexer.MustSimple([]lexer.SimpleRule{
	{Name: "Space", Pattern: `\s+|[,;]|\*>.*|>>.*`},
	{Name: "Picture", Pattern: `(?i)PIC(?:TURE)?\s+(?:IS\s+)?\S*[^\s.,;]`},
	{Name: "Text", Pattern: `(?i)[XNZG]?(?:"(?:[^"\n]|"")*"|'(?:[^'\n]|'')*')`},
	{Name: "Name", Pattern: `[\d_-]*[\pL:#@$][\pL\d_:#@$-]*`},
	{Name: "Number", Pattern: `[+-]?(?:\d*[.,]\d+(?:[Ee][+-]?\d+)?|\d+)`},
	{Name: "Period", Pattern: `\.`},
	{Name: "Other", Pattern: `\S`},
	// Words get these types once they are read. Other has taken all that the pattern could match.
	{Name: "Keyword", Pattern: `\S`},
	{Name: "Usage", Pattern: `\S`},
	{Name: "Figurative", Pattern: `\S`},
})

var usages = map[string]Usage{
	"DISPLAY": Display, "BINARY": Binary, "COMP": Binary, "COMP-4": Binary, "COMP-1": ShortFloat, "COMP-2": LongFloat,
	"COMP-3": Packed, "PACKED-DECIMAL": Packed, "COMP-5": NativeWhole,
}

// wordTypes has the type of each word that is no name.
var wordTypes = map[string][]string{
	"Keyword": strings.Fields(`FILLER PIC PICTURE REDEFINES RENAMES THRU THROUGH USAGE IS ARE VALUE VALUES WHEN SET TO FALSE SYNC SYNCHRONIZED
		BLANK ZERO ZEROS ZEROES JUST JUSTIFIED GLOBAL EXTERNAL OF IN SIGN LEADING TRAILING SEPARATE OCCURS TIMES DEPENDING ON
		ASCENDING DESCENDING INDEXED BY ALL`),
	"Usage": slices.AppendSeq(strings.Fields(`COMP-6 COMP-X COMP-N POINTER NATIONAL DISPLAY-1
		BINARY-CHAR BINARY-SHORT BINARY-LONG BINARY-DOUBLE`), maps.Keys(usages)),
	"Figurative": strings.Fields("SPACE SPACES LOW-VALUE LOW-VALUES HIGH-VALUE HIGH-VALUES QUOTE QUOTES NULL NULLS"),
	"Space":      strings.Fields("EJECT SKIP1 SKIP2 SKIP3"),
}

func shortWord(word string) string {
	return strings.Replace(strings.ToUpper(word), "COMPUTATIONAL", "COMP", 1)
}

var parser = sync.OnceValue(func() *participle.Parser[entries] {
	types := map[string]lexer.TokenType{}
	for name, words := range wordTypes {
		for _, word := range words {
			types[word] = tokens.Symbols()[name]
		}
	}
	classify := func(token lexer.Token) (lexer.Token, error) {
		if own, isReserved := types[shortWord(token.Value)]; isReserved {
			token.Type = own
		}
		return token, nil
	}
	return participle.MustBuild[entries](participle.Lexer(tokens), participle.Map(classify, "Name"), participle.Elide("Space"),
		participle.CaseInsensitive("Keyword", "Name"), participle.UseLookahead(1))
})

const lastLevel = 88

func parseEntries(code string) ([]entry, *Error) {
	parsed, err := parser().ParseString("", code)
	if err != nil {
		return nil, syntaxFault(code, err)
	}
	for _, e := range parsed.Entries {
		if len(e.Level) > 2 || e.level() < 1 || e.level() > lastLevel {
			return nil, faultAt(e.Pos.Line, "%s is no level. An entry starts with 01 to 49, 66, 77 or 88", e.Level)
		}
	}
	return parsed.Entries, nil
}

func syntaxFault(code string, err error) *Error {
	failure, isPlaced := errors.AsType[participle.Error](err)
	if !isPlaced {
		return faultAt(1, "%v", err)
	}
	at := failure.Position()
	rest := strings.Fields(code[at.Offset:min(at.Offset+40, len(code))])
	switch {
	case len(rest) == 0:
		return faultAt(strings.Count(strings.TrimRight(code, " \t\n"), "\n")+1, "the last entry does not end. End it with a period")
	case strings.EqualFold(rest[0], "COPY"):
		return faultAt(at.Line, "COPY is not followed. Put the text of the other copybook in its place")
	}
	return faultAt(at.Line, "%q is not expected there. An entry is a level, a name, clauses such as PIC X(10), and a period",
		strings.ToValidUTF8(rest[0], ""))
}
