package plan

import (
	"slices"

	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// passage says which columns go into a stage's layers, and which values are read once they are built.
type passage struct {
	columns []string
	read    []bind.Value
}

// stageColumns is the room that a SELECT leaves for the row number and its like.
const stageColumns = 16

// narrows reports whether the columns and the layers' values together are more than one SELECT can list,
// or the layers so many that listing them all in each would cost the planner their square.
func (s passage) narrows(d *dialect.Dialect, levels [][]*held) bool {
	width := len(s.columns) + stageColumns
	for _, level := range levels {
		width += len(level)
	}
	return d.MaxSelectItems > 0 && len(s.read) > 0 && (width > d.MaxSelectItems || len(levels) > maxChain)
}

// stillRead keeps the columns that the later levels, or what follows them, read.
func (s passage) stillRead(columns []string, later [][]*held) []string {
	read := map[string]bool{}
	note := func(v bind.Value) {
		for _, column := range v.Reads {
			read[column.SQL] = true
		}
	}
	for _, v := range s.read {
		note(v)
	}
	for _, h := range slices.Concat(later...) {
		note(h.value)
	}
	return slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return !read[column] })
}

// inputPassage is that of the values of an input row.
func (p *Pass) inputPassage() passage {
	var s passage
	for _, table := range p.tables {
		for _, column := range table.Columns() {
			if p.used[column] {
				s.columns = append(s.columns, column.SQL)
			}
		}
	}
	for _, r := range p.rows {
		switch {
		case r.input == nil, r.inner == "" && r.def.Sort == nil:
		case r.held != nil && p.used[r.held.column]:
			s.read = append(s.read, bind.ColumnValue(r.held.column))
		default:
			s.read = append(s.read, *r.input)
		}
	}
	for _, item := range p.aggregates {
		if item.value != nil {
			s.read = append(s.read, *item.value)
		}
	}
	for _, key := range p.carriedKeys {
		s.read = append(s.read, key.value)
	}
	return s
}

// groupPassage is that of the values of a group, whose SELECT gives the named columns.
func (p *Pass) groupPassage(names []string) passage {
	var s passage
	for _, name := range names {
		s.columns = append(s.columns, dialect.Name(name))
	}
	for _, r := range p.rows {
		for _, name := range []string{r.inner, r.total} {
			s.read = append(s.read, bind.ColumnValue(&bind.Column{SQL: dialect.Name(name)}))
		}
	}
	return s
}

// dropSpentVariables keeps the variable rows that only other rows read out of the later stages.
func (p *Pass) dropSpentVariables() {
	for _, r := range p.rows {
		isKey := r.def.Sort != nil || r.def.Distinct || r.def.Numbering() != nil
		if r.def.IsVariable() && !p.def.Aggregate && !isKey && !p.used[p.result.Find(r.name)] {
			r.inner = ""
		}
	}
}
