package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

func readExtract(b *binder) *source {
	names := b.ownNames()
	if b.member > 1 {
		// A union's second table is table2, and not table1.
		names = append(names[:len(names)-1], model.TableNames(b.member-1, "")...)
	}
	in := b.openInput(b.def.Inputs()[0], b.at(model.KeySource))
	b.expose(in, names, "")
	b.reportMissing(in, in.table)
	return readWhole(b, in)
}

// readWhole makes an exposed input all that the mapper reads.
func readWhole(b *binder, in *input) *source {
	return &source{
		tables:     b.oneTable(in.table),
		open:       in.open,
		ordered:    in.ordered(),
		passing:    []*input{in},
		narrowable: []*input{in},
		build:      func(w *writer, want order) relation { return in.read(w, want, rowNumber) },
	}
}

// oneRow stands in for the source of a step that has none.
var oneRow = sqltree.Values{Rows: []sqltree.Expr{sqltree.Raw("1")}, Alias: "one", Column: "weft_one"}

func buildOneRow(*writer, order) relation { return relation{from: oneRow} }

func readOneRow(b *binder) *source {
	table := &bind.Table{Names: model.TableNames(0, ""), Label: "an expression without a source"}
	return &source{tables: b.oneTable(table), build: buildOneRow}
}

// readNothing stands in for a read that is wrongly set up, so that the rest can still be checked.
func readNothing(b *binder) *source {
	table := &bind.Table{Names: b.ownNames(), Open: true}
	build := func(w *writer, _ order) relation { return w.unreadable("the step's source") }
	return &source{tables: b.oneTable(table), open: true, build: build}
}
