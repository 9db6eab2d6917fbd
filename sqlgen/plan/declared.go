package plan

import (
	"slices"

	"weft/model"
)

// declaredTable is an entry of tables, which subqueries and a step's own SQL may read.
type declaredTable struct {
	*input
	alias string
	// cte is the name by which expressions select from it.
	cte  string
	used bool
}

type declaredTables []*declaredTable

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
		b.declared = append(b.declared, &declaredTable{input: in, alias: pair.Name, cte: cte})
	}
}

// build puts the tables that are used in the statement, unless they are there.
func (tables declaredTables) build(w *writer) {
	defer w.maySkip(true)()
	for _, table := range tables {
		if table.used && !w.declared[table] {
			w.declared[table] = true
			table.read(w, anyOrder, table.alias+"."+rowNumber)
			w.renameLast(table.cte)
		}
	}
}
