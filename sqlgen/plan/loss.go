package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
)

// conversion is a place where a value may become NULL.
type conversion struct {
	row *row
	// raw is a column, and result the SQL that converts it.
	raw, result bind.Value
	// narrows is true where that only fits one decimal into another.
	narrows bool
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
	return fmt.Sprintf("coalesce(%s, CASE WHEN %s THEN %s END)", value, h.check.raw.Present(), b.dialect.StopAs("'a value was lost'", h.value.Type))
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

// screenedStages is the number of stages past which one look at them all is cheaper than counting in each,
// which computes all that comes before it.
const screenedStages = 8

// query returns a statement with the ways to count its losses.
func (b *builder) query(sql string) (Query, error) {
	query := Query{SQL: sql, Trusted: b.trusted, Conversions: b.lossQueries()}
	if len(query.Conversions) <= screenedStages || !b.dialect.SharesCTEs {
		return query, b.err
	}
	tests := make([]string, len(query.Conversions))
	for i, stage := range query.Conversions {
		losing := stage.relation.only("(" + strings.Join(stage.lost, " OR ") + ")")
		tests[i] = selection{distinct: true, items: []string{strconv.Itoa(i)}, relation: losing}.sql("")
	}
	query.LosingStages = b.with(len(b.ctes)) + strings.Join(tests, "\nUNION ALL\n")
	return query, b.err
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
		group.lost = append(group.lost, c.raw.Present()+" AND "+c.result.SQL+" IS NULL")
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
