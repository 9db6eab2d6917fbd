package bind

import (
	"fmt"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/typed"
)

// sqlalchemyTypes gives the step's name for each of SQLAlchemy's that differs.
var sqlalchemyTypes = map[string]string{
	"biginteger": "bigint", "smallinteger": "smallint", "unicode": "text", "unicodetext": "text", "char": "text", "nvarchar": "text",
	"str": "text", "real": "float", "double_precision": "float", "jsonb": "json", "bytea": "binary",
}

// castType is a type as a cast names it.
type castType struct {
	model.Type
	// length is the n of String(n), or 0.
	length int64
}

func (b *binder) cast(c invocation, operand, typeName *node) typed.Expr {
	if operand == nil || typeName == nil || len(c.node.Args) > 3 {
		return b.misused(c, "cast(value, Type), as in cast(table.amount, Numeric(10, 2))")
	}
	x := b.operand(operand)
	to, known := b.typeNamed(typeName)
	if !known {
		return typed.Unsure()
	}
	converted := b.converted(c.node, x, to.Type, !c.is("try_cast"))
	if to.length > 0 {
		left := catalog.Find(catalog.Func, "left")
		return b.checked(c.node, left.Apply(&catalog.Call{Builder: b.Builder, Args: []typed.Expr{converted, typed.Int(to.length)}}), converted)
	}
	return converted
}

// converted gives x another type. counts says whether a value that does not convert is lost.
func (b *binder) converted(n *node, x typed.Operand, to model.Type, counts bool) typed.Expr {
	converted := b.Convert(x.Expr, to)
	return b.risking(n, converted, []typed.Operand{x}, func() typed.Risks {
		if !counts || !typed.Lossy(x.Type, to) {
			return x.Risks
		}
		return append(x.Risks, b.ConversionRisks(x.Expr, converted)...)
	})
}

func (b *binder) typeNamed(n *node) (castType, bool) {
	name := ""
	var c invocation
	switch path := pathOf(n); {
	case n.Kind == exprparse.String:
		name = n.Text
	case len(path) == 1:
		name = path[0]
	case n.Kind == exprparse.Call:
		c, _ = invocationOf(n)
		if path := pathOf(n.Args[0]); len(path) == 1 {
			name = path[0]
		}
	}
	if strings.EqualFold(name, "array") && len(c.args) == 1 {
		element, known := b.typeNamed(c.args[0])
		return castType{Type: typed.ArrayOf(element.Type)}, known
	}
	if name == "" {
		b.report(n.Span, model.WrongType, "this is not a type. Write one such as Text, Integer, Numeric(10, 2) or Date")
		return castType{}, false
	}
	if own, differs := sqlalchemyTypes[model.Fold(name)]; differs {
		name = own
	}
	t, err := model.ParseType(name)
	if err == nil && n.Kind == exprparse.Call {
		return b.sizedType(t, c)
	} else if err != nil {
		b.report(n.Span, model.WrongType, "%v", err)
	}
	return castType{Type: t}, err == nil
}

// sizedType applies the arguments of Numeric(p, s), String(n) and DateTime(timezone=True).
func (b *binder) sizedType(t model.Type, c invocation) (castType, bool) {
	size := func(n *node) int64 {
		if n == nil || n.Kind == exprparse.None {
			return 0
		}
		value, _ := b.constantInt(n, "the size of a type")
		return value
	}
	if !b.allowKeywords(c, "precision", "scale", "length", "timezone", "asdecimal") {
		return castType{}, false
	}
	switch zone := c.argument(0, "timezone"); {
	case t.Is(model.Text):
		return castType{Type: t, length: size(c.argument(0, "length"))}, true
	case t.Is(model.Timestamp) && zone != nil && zone.Text == "True":
		t = typed.Timestamptz
	case t.Is(model.Numeric) && c.argument(0, "precision") != nil:
		var err error
		if t, err = model.ParseType(fmt.Sprintf("numeric(%d,%d)", size(c.argument(0, "precision")), size(c.argument(1, "scale")))); err != nil {
			b.report(c.node.Span, model.WrongType, "%v", err)
			return castType{}, false
		}
	}
	return castType{Type: t}, true
}
