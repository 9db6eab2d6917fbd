// Package typed builds SQL values whose type is known and whose meaning is the same on every engine.
package typed

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/internal/form"
	"weft/sqlgen/sqltree"
)

// The plain types.
var (
	Unknown     = model.Of(model.Unknown)
	Text        = model.Of(model.Text)
	Boolean     = model.Of(model.Boolean)
	Integer     = model.Of(model.Integer)
	Bigint      = model.Of(model.Bigint)
	Numeric     = model.Of(model.Numeric)
	Float       = model.Of(model.Float)
	Date        = model.Of(model.Date)
	Time        = model.Of(model.Time)
	Timestamp   = model.Of(model.Timestamp)
	Timestamptz = model.Of(model.Timestamptz)
	Interval    = model.Of(model.Interval)
	JSON        = model.Of(model.JSON)
)

// ArrayOf returns the array type of an element type.
func ArrayOf(element model.Type) model.Type {
	element.Array = true
	return element
}

// Traits says what a value's SQL holds.
type Traits uint8

// The traits.
const (
	Summary Traits = 1 << iota
	Window
	Expands
	Volatile
	Subquery
	// Vague marks a value that depends on something not known yet, so that its type is a guess.
	Vague
	// OfRow marks, inside a subquery, a value that reads the step's row.
	OfRow
)

// Expr is SQL that is safe as an operand, and its type.
type Expr struct {
	SQL    string
	Type   model.Type
	Traits Traits
	// Parts, IsName and CastTo are as in a sqltree.Expr.
	Parts  []sqltree.Expr
	IsName bool
	CastTo string
	// Comparisons is set for a condition that is just these, joined by AND.
	Comparisons []Comparison

	// literal is the text of a constant text, number or boolean.
	literal *string
	null    bool
	// quotient holds the dividend and divisor of an exact division, which is rounded as late as possible.
	quotient *[2]Expr
}

// Has reports whether x has any of the traits.
func (x Expr) Has(traits Traits) bool { return x.Traits&traits != 0 }

// Node returns x as a part of a statement.
func (x Expr) Node() sqltree.Expr {
	return sqltree.Expr{SQL: x.SQL, Parts: x.Parts, IsName: x.IsName, SpansRows: x.Has(Window | Subquery), CastTo: x.CastTo}
}

// Holding records that x's SQL has some values which did not come through a template.
func (x Expr) Holding(values ...Expr) Expr {
	x.Parts = slices.Grow(slices.Clip(x.Parts), len(values))
	for _, value := range values {
		x.Parts = append(x.Parts, value.Node())
	}
	return x
}

// Builder makes values for one engine. A failed operation gives NULL and records why.
type Builder struct {
	Dialect *dialect.Dialect
	fault   *Fault
}

// Fault is the reason why a value could not be built.
type Fault struct {
	Code    model.Code
	Message string
}

// Fail records a type error, unless there is one already.
func (b *Builder) Fail(format string, args ...any) Expr {
	return b.Refuse(model.WrongType, format, args...)
}

// Refuse records a fault of any code, unless there is one already.
func (b *Builder) Refuse(code model.Code, format string, args ...any) Expr {
	if b.fault == nil {
		b.fault = &Fault{Code: code, Message: fmt.Sprintf(format, args...)}
	}
	return Unsure()
}

// Failed reports whether a fault is waiting to be taken.
func (b *Builder) Failed() bool { return b.fault != nil }

// TakeFault returns the recorded fault, or nil, and forgets it.
func (b *Builder) TakeFault() *Fault {
	fault := b.fault
	b.fault = nil
	return fault
}

// Unsure stands for a value that is not known.
func Unsure() Expr { return Expr{SQL: "NULL", Traits: Vague} }

// Form fills one of the dialect's named templates.
func (b *Builder) Form(f form.Form, result model.Type, args ...Expr) Expr {
	template, supported := b.Dialect.FormFor(f, firstType(args), result)
	if !supported {
		return b.Unsupported("this operation")
	}
	return b.Fill(template, result, args...)
}

func firstType(args []Expr) model.Type {
	if len(args) == 0 {
		return Unknown
	}
	return args[0].Type
}

// operate fills a form whose $O is an operator.
func (b *Builder) operate(f form.Form, operator string, result model.Type, x, y Expr) Expr {
	template, _ := b.Dialect.FormFor(f, x.Type, result)
	return b.Paste(template, result, map[byte]string{'O': operator}, x, y)
}

// Unsupported fails because the engine cannot do what is named.
func (b *Builder) Unsupported(what string) Expr {
	return b.Refuse(model.UnknownFunction, "%s is not available on %s", what, b.Dialect.Title)
}

// NotInSubquery fails because the engine does what is named in a subquery, where a value that spans rows would go over other rows.
func (b *Builder) NotInSubquery(what string) Expr {
	return b.Refuse(model.UnknownFunction, "%s is not available on %s for a value that comes from other rows in the same expression. "+
		"Give that value a column of its own, and read it as result.name", what, b.Dialect.Title)
}

// Fill puts values into a template. A large value that the template repeats is evaluated once.
func (b *Builder) Fill(template string, result model.Type, args ...Expr) Expr {
	const numbered = 9
	for i, arg := range args[:min(len(args), numbered)] {
		if b.worthSharing(arg) && dialect.Uses(template, i) > 1 {
			return b.ShareAll(args, func(args []Expr) Expr { return b.Paste(template, result, nil, args...) })
		}
	}
	return b.Paste(template, result, nil, args...)
}

// maxSQL stops the growth of repeated operands that cannot be shared.
const maxSQL = 4 << 20

// Paste puts values into a template as they are, with more for its lettered marks.
func (b *Builder) Paste(template string, result model.Type, more map[byte]string, args ...Expr) Expr {
	x := Expr{Type: result, Parts: make([]sqltree.Expr, 0, len(args))}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.SQL
		x.Traits |= arg.Traits
		for range dialect.Uses(template, i) {
			x.Parts = append(x.Parts, arg.Node())
		}
	}
	x.SQL = b.Dialect.Fill(template, result, texts, more)
	switch {
	case len(x.SQL) > maxSQL:
		return b.Refuse(model.Invalid,
			"the expression makes too much SQL for %s. Move its inner part to a column with output: false", b.Dialect.Title)
	case template == "$1":
		x.CastTo = args[0].CastTo
	case dialect.IsCast(template):
		x.CastTo = b.Dialect.TypeName(result)
	}
	return x
}

// Join puts a separator between any number of values.
func (b *Builder) Join(open, separator, end string, result model.Type, args ...Expr) Expr {
	joined := Expr{}.Holding(args...)
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.SQL
		joined.Traits |= arg.Traits
	}
	joined.SQL = open + strings.Join(texts, separator) + end
	return b.Paste("$1", result, nil, joined)
}

// Raw is a piece of SQL that the compiler wrote, for a place in a template.
func Raw(sql string) Expr { return Expr{SQL: sql} }

// repeatedBytes is how much SQL may be repeated before sharing is worth its cost to the engine.
const repeatedBytes = 400

func (b *Builder) worthSharing(x Expr) bool {
	if !b.Dialect.SharesSummaries && x.Has(Summary|Window|Expands|Volatile) {
		return false
	}
	const shortest = 60
	return x.literal == nil && len(x.SQL) > shortest || x.Has(Volatile)
}

// Share builds body, in which x may appear many times, so that nesting does not multiply its SQL.
// body must hold x outside any summary.
func (b *Builder) Share(x Expr, body func(Expr) Expr) Expr {
	if !b.worthSharing(x) {
		return body(x)
	}
	// Named by its SQL, a value is spelled the same wherever it stands, as GROUP BY needs.
	name := Expr{SQL: fmt.Sprintf("v_%08x", crc32.ChecksumIEEE([]byte(x.SQL))), Type: x.Type, Traits: x.Traits & Vague}
	inner := body(name)
	repeats := inner.Node().Count(name.Node()) - 1
	switch {
	case b.Failed():
		return inner
	case repeats < 1, repeats*len(x.SQL) < repeatedBytes && !x.Has(Volatile),
		inner.Has(Expands), !b.Dialect.SharesSummaries && inner.Has(Summary|Window|Volatile),
		!b.Dialect.SharesSubqueries && inner.Has(Subquery):
		return body(x)
	}
	template := b.Dialect.Form(form.Share)
	return b.Paste(template, inner.Type, nil, x, name, inner)
}

// ShareAll is Share for several values. Only the largest few are shared, since each can build body twice.
func (b *Builder) ShareAll(args []Expr, body func([]Expr) Expr) Expr {
	const most = 3
	return b.shareLargest(args, map[int]bool{}, most, body)
}

func (b *Builder) shareLargest(args []Expr, tried map[int]bool, left int, body func([]Expr) Expr) Expr {
	largest := -1
	for i, arg := range args {
		if !tried[i] && b.worthSharing(arg) && (largest < 0 || len(arg.SQL) > len(args[largest].SQL)) {
			largest = i
		}
	}
	if largest < 0 || left == 0 {
		return body(args)
	}
	tried[largest] = true
	defer delete(tried, largest)
	return b.Share(args[largest], func(shared Expr) Expr {
		replaced := append([]Expr(nil), args...)
		replaced[largest] = shared
		return b.shareLargest(replaced, tried, left-1, body)
	})
}
