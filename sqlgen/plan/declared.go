package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// declaredTable is an entry of tables, which subqueries and a step's own SQL may read.
type declaredTable struct {
	*input
	alias string
	// cte is the name by which expressions select from it.
	cte  string
	used bool
}

type declaredTables struct {
	tables []*declaredTable
	// lookups is nil unless subqueries search those in the tables' place. searched has the ones that are used.
	lookups  *bind.Lookups
	searched map[*bind.Lookup]bool
}

func (b *binder) declareTables() {
	tables := slices.Clone(b.def.Tables)
	for _, name := range b.compiler.catalog.Unwritten(b.step) {
		tables = append(tables, model.Pair{Name: name, Value: name})
	}
	for _, pair := range tables {
		in := b.openInput(model.Input{Source: pair.Value}, b.at(model.KeyTables))
		b.expose(in, []string{pair.Name}, pair.Name+".")
		cte := b.compiler.declared.add(string(b.label) + " table " + pair.Name)
		in.table.Relation = b.dialect.Name(cte)
		b.declared.tables = append(b.declared.tables, &declaredTable{input: in, alias: pair.Name, cte: cte})
	}
	// A view can read no scratch table.
	if len(tables) > 0 && b.dialect.NeedsIndexes && b.def.TargetType != viewTarget {
		newTable := func(wanted string) string { return b.compiler.declared.add(string(b.label) + " " + wanted) }
		b.declared.lookups = &bind.Lookups{NewTable: newTable, NewColumn: b.names.add}
		b.declared.searched = map[*bind.Lookup]bool{}
	}
}

// note records what a value's subqueries read.
func (t declaredTables) note(v bind.Value) {
	for _, table := range t.tables {
		table.used = table.used || slices.Contains(v.Tables, table.table)
	}
	for _, lookup := range v.Lookups {
		t.searched[lookup] = true
	}
}

// build puts the tables that are used in the statement, unless they are there.
func (t declaredTables) build(w *writer) {
	defer w.maySkip(true)()
	for _, table := range t.tables {
		if table.used && !w.declared[table] {
			w.declared[table] = true
			table.read(w, anyOrder, table.alias+"."+rowNumber)
			w.renameLast(table.cte)
			// With two readers, the engine would copy a table's rows and lose its indexes.
			w.ctes[len(w.ctes)-1].Pasted = table.source != nil && len(t.searched) > 0
		}
	}
	if t.lookups == nil {
		return
	}
	for _, lookup := range t.lookups.All {
		if t.searched[lookup] && w.lookups[lookup.Name] == nil {
			w.lookups[lookup.Name] = lookup
			w.ctes = append(w.ctes, sqltree.CTE{Name: lookup.Name, Body: lookup.Rows, Pasted: true})
		}
	}
}
