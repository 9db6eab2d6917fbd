package store

import (
	"weft/engine"
	"weft/sqlgen/sqltree"
)

// ScratchIndexed is Scratch with some indexes, for a dialect that NeedsIndexes.
func (a *Access) ScratchIndexed(query string, indexes [][]sqltree.Order) (string, error) {
	defer a.during("indexing a subquery's rows")()
	db, err := a.Session()
	if err != nil {
		return "", err
	}
	return db.(engine.Indexer).ScratchIndexed(a.ctx, query, indexes)
}

// UsesIndex reports whether the engine would find a query's rows by an index.
func (a *Access) UsesIndex(query string) (bool, error) {
	db, err := a.Session()
	if err != nil {
		return false, err
	}
	return db.(engine.Indexer).UsesIndex(a.ctx, query)
}
