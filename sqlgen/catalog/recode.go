package catalog

import (
	"weft/model"
	"weft/sqlgen/internal/typed"
)

var recodeFunction = Function{
	Name: "recode", Signature: "func.recode(x, old, new, …)", takes: takes(value("x"), word("old").repeated().optional()),
	passesOverNull: true, risks: keepsRisks, build: recode,
	Description: "Replaces whole values, and leaves the others. Empty text stands for NULL. " +
		"The result is text if a new value does not fit x's type.",
	Example: "func.recode(table.region, 'east', 'E')", Result: "E; west; E",
}

func keepsRisks(_ *Call, args []typed.Operand, _ typed.Expr) typed.Risks { return args[0].Risks }

func recode(c *Call) typed.Expr {
	if len(c.Args)%2 == 0 {
		return c.Fail("func.recode takes old and new values in turn, and the last old one has no new one")
	}
	if c.Args[0].Type.Kind == model.Unknown {
		return c.Args[0]
	}
	return c.Share(c.Typed(c.Args[0]), func(x typed.Expr) typed.Expr {
		if !x.Type.IsNumber() && !x.Type.Is(model.Text, model.Boolean, model.Date, model.Timestamp) {
			x = c.Print(x)
		}
		other := x
		for i := 2; i < len(c.Args); i += 2 {
			if _, fits := c.constantLike(c.word(i), x); !fits && c.word(i) != "" {
				other = c.Print(x)
			}
		}
		var branches []typed.Expr
		var forNull *typed.Expr
		for i := 1; i < len(c.Args); i += 2 {
			to := c.Null(other.Type)
			if c.word(i+1) != "" {
				to, _ = c.constantLike(c.word(i+1), other)
			}
			if c.word(i) == "" {
				forNull = &to
			}
			// A value of another type cannot occur, so it needs no test.
			if from, occurs := c.constantOf(c.word(i), x.Type); occurs {
				branches = append(branches, from, to)
			}
		}
		if len(branches) > 0 {
			other = c.Switch(x, append(branches, other)...)
		}
		if forNull != nil {
			return c.Case(c.IsMissing(x), *forNull, other)
		}
		return other
	})
}

// constantOf reads text as a constant that compares with a type, and reports whether it is one.
func (c *Call) constantOf(text string, t model.Type) (typed.Expr, bool) {
	if t.IsNumber() {
		return c.Number(text)
	}
	if t == typed.Date && len(text) > len("2000-01-01") {
		t = typed.Timestamp
	}
	constant := c.Convert(typed.String(text), t)
	return constant, !constant.IsNull()
}

// constantLike is constantOf for text that must still read the same as a value beside x, which 007 or yes would not.
func (c *Call) constantLike(text string, x typed.Expr) (typed.Expr, bool) {
	constant, isOne := c.constantOf(text, x.Type)
	switch {
	case x.Type.IsNumber():
		return constant, isOne && typed.Matches(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`, text)
	case x.Type == typed.Boolean:
		return constant, oneOf(text, "true false")
	}
	return constant, isOne
}
