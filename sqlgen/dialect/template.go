package dialect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Expressions holds the differences within one expression.
type Expressions struct {
	// forms and functions list the templates that differ from PostgreSQL's. The first to have a key wins.
	forms     []Forms
	functions []Functions
	// SharesSummaries is true where form.Share can hold a summary, a window or an unnest,
	// and SharesSubqueries where its body can hold a subquery.
	SharesSummaries, SharesSubqueries bool
	// LeavesFloats is true for a server that is only read, and cannot spell a float in its fewest digits. Print then leaves
	// floats for the session to spell. A real is read as it is stored, so the server must not compare it: its 0.1 is not 0.1.
	LeavesFloats bool
	// ParseDigits is the least precision at which text is read as a decimal correctly.
	ParseDigits int
	// Quotient returns the template of $1 / $2 for exact numbers, rounded half away from zero.
	Quotient func(dividend, divisor, result model.Type) string
}

// Forms holds SQL templates by form. In a template, $1 to $9 are the arguments, $* is all of them
// and $T the result's type, with $S its scale. A template is safe as an operand and has exactly the result's type.
type Forms map[form.Form]string

// Functions holds templates by the name of a catalogue function. The catalogue's tests check the names.
type Functions map[string]string

// Form returns the engine's template for a form that it supports.
func (d *Dialect) Form(f form.Form) string {
	template, _ := d.firstOf(f.Reference(), f)
	return template
}

// Supports reports whether the engine has a form.
func (d *Dialect) Supports(f form.Form) bool {
	_, supported := d.firstOf(f.Reference(), f)
	return supported
}

// FormFor is Form for a template that may depend on the types of the first argument and the result.
func (d *Dialect) FormFor(f form.Form, first, result model.Type) (template string, supported bool) {
	variants := f.Variants(first, result)
	return d.firstOf(f.Reference(), variants[:]...)
}

// FormIn returns the engine's template of a form in one unit, or "" if it has only the one for all units.
func (d *Dialect) FormIn(f form.Form, unit form.Unit, first, result model.Type) string {
	variants := f.In(unit).Variants(first, result)
	template, _ := d.firstOf("", variants[:]...)
	return template
}

func (d *Dialect) firstOf(standard string, variants ...form.Form) (template string, supported bool) {
	for _, variant := range variants {
		for _, forms := range d.forms {
			if own, differs := forms[variant]; differs {
				return own, own != form.Unsupported
			}
		}
	}
	return standard, standard != form.Unsupported
}

// Function returns the engine's template for a catalogue function, or the standard one where it does not differ.
func (d *Dialect) Function(name, standard string) (template string, supported bool) {
	for _, functions := range d.functions {
		if own, differs := functions[name]; differs {
			return own, own != form.Unsupported
		}
	}
	return standard, true
}

// OwnFunctions lists the names of the functions that the engine spells differently, or lacks.
func (d *Dialect) OwnFunctions() []string {
	var names []string
	for _, functions := range d.functions {
		names = slices.AppendSeq(names, maps.Keys(functions))
	}
	return names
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

// Uses counts the places where a template has argument i, from 0.
func Uses(template string, i int) int {
	const numbered = 9
	uses := 0
	for at := 1; at < len(template); at++ {
		if mark := template[at]; template[at-1] == '$' && (mark == '*' || i < numbered && mark == byte('1'+i)) {
			uses++
		}
	}
	return uses
}

// IsCast reports whether the whole of a template is a cast to the result's type.
func IsCast(template string) bool {
	return strings.HasPrefix(template, "CAST(") && strings.HasSuffix(template, " AS $T)")
}

func (d *Dialect) apply(f form.Form, result model.Type, args ...string) string {
	return d.Fill(d.Form(f), result, args, nil)
}
