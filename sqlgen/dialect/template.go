package dialect

import (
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
// and $T the result's type. A template is safe as an operand and has exactly the result's type.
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
