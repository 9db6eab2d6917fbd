package plan

import (
	"maps"
	"slices"

	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// Indexer stores rows for a statement that is about to run. Its methods return what to select them from.
type Indexer interface {
	Scratch(query string) (from string, rows int64, err error)
	ScratchIndexed(query string, indexes [][]sqltree.Order) (from string, err error)
	// UsesIndex reports whether the engine would find a query's rows by an index, given the values of its subqueries.
	UsesIndex(query string) (bool, error)
}

// Indexed is Over for a statement that is to run now. The rows that its subqueries search
// are stored first, with indexes, unless they have them already.
func (q Query) Indexed(scans []sqltree.Select, indexer Indexer) (Statement, error) {
	x := indexing{Query: q, indexer: indexer, ctes: q.completed(scans), stored: map[*bind.Lookup]bool{}}
	if len(q.writer.lookups) == 0 || q.writer.options.Lasting {
		return q.statement(x.ctes), nil
	}
	searched, readers := x.trace()
	for position, cte := range x.ctes {
		name := q.writer.dialect.Name(cte.Name)
		var err error
		switch lookup := q.writer.lookups[cte.Name]; {
		case !searched[name]:
		case lookup != nil:
			err = x.index(position, lookup)
		case readers[name] > 1 && !cte.Pasted && !slices.Contains(q.writer.inputCTEs, position):
			// Its readers are about to part into several statements, and must still see the same random values.
			err = x.share(position)
		}
		if err != nil {
			return Statement{}, err
		}
	}
	return q.statement(x.ctes), nil
}

// indexing puts scratch tables in the place of a statement's CTEs.
type indexing struct {
	Query
	indexer Indexer
	ctes    []sqltree.CTE
	stored  map[*bind.Lookup]bool
}

func namesIn(body sqltree.Body) map[string]int {
	names := map[string]int{}
	sqltree.Walk(body, sqltree.Visitor{Value: func(value sqltree.Expr) { value.CountNames(names) }})
	return names
}

// trace finds the lookups that the statement or its loss counters need, with all that they are made of, and counts each CTE's readers.
func (x indexing) trace() (searched map[string]bool, readers map[string]int) {
	w := x.writer
	searched, readers = map[string]bool{}, map[string]int{}
	needed := namesIn(x.last)
	if !x.lastIsCTE {
		for name := range needed {
			readers[name]++
		}
	}
	for _, counter := range lossCountersAt(w.dialect, x.ctes, w.lossPoints) {
		maps.Copy(needed, namesIn(counter.values.selecting()))
	}
	for _, cte := range slices.Backward(x.ctes) {
		own, reads := w.dialect.Name(cte.Name), namesIn(cte.Body)
		if lookup := w.lookups[cte.Name]; lookup != nil {
			lookup.Source.CountNames(reads)
			searched[own] = needed[own] > 0
		}
		for name := range reads {
			readers[name]++
			needed[name] = max(needed[name], needed[own])
			searched[name] = searched[name] || searched[own]
		}
	}
	return searched, readers
}

// query selects the rows of a CTE that meet some conditions.
func (x indexing) query(position int, where ...sqltree.Expr) string {
	d := x.writer.dialect
	rows := sqltree.Select{Items: []sqltree.Item{sqltree.All}, From: d.CTE(x.ctes[position].Name), Where: where}
	return d.SQL(sqltree.Statement{With: x.ctes[:position+1], Body: rows})
}

func (x indexing) replace(position int, table string) {
	rows := sqltree.Select{Items: []sqltree.Item{sqltree.All}, From: sqltree.Table{SQL: table}}
	x.ctes[position] = sqltree.CTE{Name: x.ctes[position].Name, Body: rows, Pasted: true}
}

func (x indexing) share(position int) error {
	table, _, err := x.indexer.Scratch(x.query(position))
	x.replace(position, table)
	return err
}

func (x indexing) index(position int, lookup *bind.Lookup) error {
	x.ctes[position].Stored = false
	lacksIndex := x.stored[lookup.Over]
	var indexes [][]sqltree.Order
	for _, search := range lookup.Searches {
		indexes = append(indexes, search.Index)
		if lookup.Over == nil && !lacksIndex {
			has, err := x.indexer.UsesIndex(x.query(position, search.Trial...))
			if err != nil {
				return err
			}
			lacksIndex = !has
		}
	}
	if !lacksIndex {
		return nil
	}
	table, err := x.indexer.ScratchIndexed(x.query(position), indexes)
	x.replace(position, table)
	x.stored[lookup] = true
	return err
}
