package dialect

import (
	"strconv"
	"strings"

	"weft/model"
)

// Expressions holds the differences within one expression.
type Expressions struct {
	// forms lists the templates that differ from the reference: those of reference.go by their
	// names, and the catalogue's by the function's name.
	forms []Forms
	// SharesSummaries is true where the form "share" can hold a summary, a window or an unnest,
	// and SharesSubqueries where its body can hold a subquery.
	SharesSummaries, SharesSubqueries bool
	// ParseDigits is the least precision at which text is read as a decimal correctly.
	ParseDigits int
	// Quotient returns the template of $1 / $2 for exact numbers, rounded half away from zero.
	Quotient func(dividend, divisor, result model.Type) string
}

// Forms holds SQL templates by name. In a template, $1 to $9 are the arguments, $* is all of them
// and $T the result's type, with $S its scale. A template is safe as an operand and has exactly the result's type.
type Forms map[string]string

// unsupported marks a form that an engine cannot express.
const unsupported = "(unsupported)"

// Form returns the engine's template for a name of reference.go.
func (d *Dialect) Form(name string) (template string, supported bool) {
	return d.Override(name, reference[name])
}

// Override returns the engine's template for a name, or the standard one where it does not differ.
func (d *Dialect) Override(name, standard string) (template string, supported bool) {
	template = standard
	for _, forms := range d.forms {
		if own, differs := forms[name]; differs {
			template = own
			break
		}
	}
	return template, template != unsupported
}

// Variant is Override for a template that may depend on the types. A dialect can list it as
// name(first):result, name(first) or name:result, with the kinds of the first argument and the result.
func (d *Dialect) Variant(name, standard string, first, result model.Type) (template string, supported bool) {
	from, to := "("+kindName(first)+")", ":"+kindName(result)
	for _, key := range [...]string{name + from + to, name + from, name + to} {
		if template, supported = d.Override(key, ""); template != "" {
			return template, supported
		}
	}
	return d.Override(name, standard)
}

// FormFor is Form for a template that may depend on the types.
func (d *Dialect) FormFor(name string, first, result model.Type) (template string, supported bool) {
	return d.Variant(name, reference[name], first, result)
}

func kindName(t model.Type) string {
	switch {
	case t.Array:
		return "array"
	case isComposite(t):
		return "composite"
	}
	return model.Of(t.Kind).String()
}

// Fill puts arguments into a template. more gives the text of any other $ and capital letter.
func (d *Dialect) Fill(template string, result model.Type, args []string, more map[byte]string) string {
	var sql strings.Builder
	for {
		before, rest, found := strings.Cut(template, "$")
		sql.WriteString(before)
		if !found || rest == "" {
			return sql.String() + template[len(before):]
		}
		template = rest[1:]
		switch mark := rest[0]; {
		case '1' <= mark && mark <= '9' && int(mark-'1') < len(args):
			sql.WriteString(args[mark-'1'])
		case mark == '*':
			sql.WriteString(strings.Join(args, ", "))
		case mark == 'T':
			sql.WriteString(d.TypeName(result))
		case mark == 'S':
			_, scale := result.Digits()
			sql.WriteString(strconv.Itoa(scale))
		case 'A' <= mark && mark <= 'Z':
			sql.WriteString(more[mark])
		default:
			sql.WriteByte('$')
			template = rest
		}
	}
}

func (d *Dialect) apply(name string, result model.Type, args ...string) string {
	template, _ := d.Form(name)
	return d.Fill(template, result, args, nil)
}
