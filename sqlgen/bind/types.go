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
	x := b.value(operand)
	to, known := b.typeNamed(typeName)
	if !known {
		return typed.Unsure()
	}
	converted := b.Convert(x, to.Type)
	if typed.Lossy(x.Type, to.Type) {
		converted = b.stopOnLoss(x, converted)
	}
	if to.length > 0 {
		converted = catalog.Find(catalog.Func, "left").Apply(&catalog.Call{Builder: b.Builder, Args: []typed.Expr{converted, typed.Int(to.length)}})
	}
	return b.checked(c.node, converted, x)
}

// stopOnLoss returns a conversion of x, made to stop where it gives NULL for a value if the scope asks for that.
func (b *binder) stopOnLoss(x, converted typed.Expr) typed.Expr {
	if _, constant := x.Literal(); b.scope.OnLoss == nil || b.Failed() || constant || x.IsNull() {
		return converted
	}
	const template = "coalesce($1, CASE WHEN trim(BOTH ' ' FROM $2) <> '' THEN $3 END)"
	text := b.Convert(x, typed.Text)
	stop := typed.Raw(b.Dialect.StopAs(b.scope.OnLoss(text.SQL), converted.Type)).Holding(text)
	return b.Paste(template, converted.Type, nil, converted, text, stop)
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
		if c.form == catalog.Bare {
			name = c.name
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
