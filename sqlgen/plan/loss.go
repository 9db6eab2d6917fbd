package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// conversion is a place where a value may become NULL.
type conversion struct {
	row *row
	// raw is a column, and result the SQL that converts it.
	raw, result bind.Value
	// narrows is true where that only fits one decimal into another.
	narrows bool
}

// present is the condition that there was something to lose.
func (c *conversion) present() string {
	if c.raw.Type.Is(model.Text) {
		return "trim(BOTH ' ' FROM " + c.raw.SQL + ") <> ''"
	}
	return c.raw.SQL + " IS NOT NULL"
}

// asserts reports whether the statement stops on a loss in place of counting it. That is only
// the same thing where the engine has to convert the value for every row.
func (p *Pass) asserts(b *builder, c *conversion) bool {
	return b.options.Trusting && b.depth == 0 && p.member == 0 && !p.dropsRows() && !c.row.def.IsVariable()
}

func (p *Pass) heldSQL(b *builder, h *held) string {
	if h.check == nil || !p.asserts(b, h.check) {
		return h.value.SQL
	}
	b.trusted = true
	value := h.value.SQL
	if h.check.narrows && value == h.check.result.SQL && b.dialect.DecimalOrFail != "" {
		value = fmt.Sprintf(b.dialect.DecimalOrFail, h.check.raw.SQL, b.dialect.TypeName(h.value.Type))
	}
	return fmt.Sprintf("coalesce(%s, CASE WHEN %s THEN CASE WHEN %s THEN %s END END)",
		value, h.check.present(), stop(b.dialect, "'a value was lost'"), b.dialect.Cast("NULL", h.value.Type))
}

const stopMark = "weft-stop"

var stopMessage = regexp.MustCompile(`(?s)` + stopMark + `\[(.*?)\]` + stopMark)

// stop is a boolean that ends the statement with a message, given as SQL.
func stop(d *dialect.Dialect, message string) string {
	return fmt.Sprintf(d.Fail, fmt.Sprintf("'%[1]s[' || %s || ']%[1]s'", stopMark, message))
}

// Stopped returns the message with which a statement stopped itself, if that is what err reports.
func Stopped(err error) (string, bool) {
	found := stopMessage.FindStringSubmatch(err.Error())
	if found == nil {
		return "", false
	}
	return found[1], true
}

type builtConversion struct {
	*conversion
	relation relation
	// ctes is how many of the statement's CTEs the relation needs.
	ctes int
}

// Conversions are the places within one stage where values may be lost.
type Conversions struct {
	// Columns has each place's target column, with the type that it converts to.
	Columns []model.Column

	with        string
	relation    relation
	lost, shown []string
}

// CountQuery gives one row, with the number of lost values for each of Columns.
func (c Conversions) CountQuery() string {
	s := selection{relation: c.relation}
	for _, lost := range c.lost {
		s.items = append(s.items, "count(*) FILTER (WHERE "+lost+")")
	}
	return c.with + s.sql("")
}

// ExamplesQuery gives the commonest lost values of column i.
func (c Conversions) ExamplesQuery(i, limit int) string {
	s := selection{items: []string{c.shown[i]}, relation: c.relation.only(c.lost[i])}
	s.tail = []string{"GROUP BY 1", "ORDER BY count(*) DESC, 1", fmt.Sprintf("LIMIT %d", limit)}
	return c.with + s.sql("")
}

func (b *builder) lossQueries() []Conversions {
	var all []Conversions
	seen := map[*conversion]bool{}
	for _, c := range b.conversions {
		// A step that is in the statement twice loses its values once.
		if seen[c.conversion] {
			continue
		}
		seen[c.conversion] = true
		if n := len(all); n == 0 || all[n-1].relation.from != c.relation.from || !slices.Equal(all[n-1].relation.where, c.relation.where) {
			all = append(all, Conversions{with: b.with(c.ctes), relation: c.relation})
		}
		group := &all[len(all)-1]
		group.Columns = append(group.Columns, model.Column{Name: c.row.name, Type: c.result.Type})
		group.lost = append(group.lost, c.present()+" AND "+c.result.SQL+" IS NULL")
		group.shown = append(group.shown, b.dialect.Comparable(b.dialect.Print(c.raw.SQL, c.raw.Type), model.Of(model.Text)))
	}
	return all
}

// convert gives a value the row's type. The result is held when it needs watching for losses.
func (p *Pass) convert(l *layers, r *row, v bind.Value, to model.Type) (bind.Value, *conversion) {
	scope := p.scope()
	converted, lossy, err := scope.Convert(v, to)
	if err != nil {
		p.fail(r.at("dtype"), model.WrongType, "%v", err)
		return bind.Null(p.dialect, to), nil
	}
	if !lossy {
		return converted, nil
	}
	raw := p.pin(l, r.name+" before", v)
	converted, _, _ = scope.Convert(raw, to)
	check := l.watch(r, raw, converted)
	check.narrows = raw.Type.Is(model.Numeric) && to.Is(model.Numeric) && to.Precision > 0
	return converted, check
}

func (l *layers) watch(r *row, raw, result bind.Value) *conversion {
	c := &conversion{row: r, raw: raw, result: result}
	l.conversions = append(l.conversions, c)
	return c
}

// pinChecked is pin for a value that may be a watched conversion.
func (p *Pass) pinChecked(l *layers, name string, v bind.Value, check *conversion) bind.Value {
	if check == nil {
		return v
	}
	h := p.hold(l, l.names.add(name), v)
	h.check = check
	return p.pinned(h)
}

// clean applies a row's cleaners. Text that a cleaner fails to parse is lost, unless a later one fills the gap.
func (p *Pass) clean(l *layers, r *row, v bind.Value) bind.Value {
	scope := p.scope()
	for i, cleaner := range r.def.Clean {
		one := []model.Cleaner{cleaner}
		cleaned, converts, problems := scope.Clean(v, one)
		filled := slices.ContainsFunc(r.def.Clean[i:], func(c model.Cleaner) bool { return strings.HasPrefix(c.Name, "null_to") })
		if long := len(cleaned.SQL) > longValue && !isColumn(v); len(problems) == 0 && (long || converts && !filled) {
			raw := p.pin(l, r.name+" uncleaned", v)
			if cleaned, _, _ = scope.Clean(raw, one); converts && !filled {
				cleaned = p.pinChecked(l, r.name+" cleaned", cleaned, l.watch(r, raw, cleaned))
			}
		}
		v = p.accept(r.at("clean"), cleaned, problems)
	}
	return v
}

// longValue is the length of SQL past which a value is computed on its own, lest repeats multiply it.
const longValue = 1000
