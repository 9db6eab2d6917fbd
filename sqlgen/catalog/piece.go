package catalog

import (
	"unicode/utf8"

	"weft/sqlgen/internal/typed"
)

// MaxPieces bounds the SQL of a piece that has to step over those before it.
const MaxPieces = 50

var pieceFunction = Function{
	Name: "piece", build: piece,
	takes: takes(text("x"), word("separator"), whole("n"), boolean("rest").or(typed.Bool(false)), boolean("pattern").or(typed.Bool(false))),
	Description: "The nth piece of a text, trimmed, or NULL if that is empty. With rest=True it keeps the pieces after it. " +
		"With pattern=True the separator is a regular expression.",
	Example: "func.piece('a, b, c', ',', 2, rest=True)", Result: "b, c",
}

// pieceMark stands for a match of the separator. It is ASCII's unit separator.
const pieceMark = "\x1f"

func piece(c *Call) typed.Expr {
	n, constant := c.Args[2].IntLiteral()
	if !constant || n < 1 || n > MaxPieces || c.word(1) == "" {
		return c.Fail("func.piece needs a separator, and a constant from 1 to %d as n. func.split_part takes any n", MaxPieces)
	}
	keepsRest, isPattern := c.flag(3), c.flag(4)
	x, separator := c.Typed(c.Args[0]), c.Args[1]
	switch {
	case isPattern && keepsRest:
		for range n - 1 {
			x = c.afterFirstMatch(x, separator)
		}
	case isPattern:
		marked := c.call("regexp_replace", x, separator, c.Visible(pieceMark), typed.String("g"))
		x = c.call("split_part", marked, c.Visible(pieceMark), c.Args[2])
	case keepsRest:
		x = c.Share(x, func(x typed.Expr) typed.Expr {
			start := typed.Int(1 + (n-1)*int64(utf8.RuneCountInString(c.word(1))))
			for before := range n - 1 {
				start = c.Fill("($1 + $2)", typed.Integer, start, c.call("length", c.call("split_part", x, separator, typed.Int(before+1))))
			}
			return c.call("substr", x, start)
		})
	default:
		x = c.call("split_part", x, separator, c.Args[2])
	}
	return c.call("nullif", c.call("trim_whitespace", x), typed.String(""))
}

func (c *Call) afterFirstMatch(x, pattern typed.Expr) typed.Expr {
	mark := c.Visible(pieceMark)
	return c.call("split_part", c.call("regexp_replace", x, pattern, mark), mark, typed.Int(2))
}

// flag returns an argument that must be True or False.
func (c *Call) flag(i int) bool {
	text, constant := c.Args[i].Literal()
	if !constant {
		c.Fail("%s is True or False, the same for all rows", c.function.takes[i].name)
	}
	return text == "true"
}
