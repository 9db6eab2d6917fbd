package postgres

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"weft/engine"
	"weft/sqlgen/sqltree"
)

// indexSearch matches a line of a plan in which an index is searched for the value of a subquery.
var indexSearch = regexp.MustCompile(`Index Cond: .*(?:\$[0-9]|InitPlan)`)

// UsesIndex asks the planner, so it knows of views, partitions and indexes on expressions.
func (s *Session) UsesIndex(ctx context.Context, query string) (bool, error) {
	lines, err := engine.Texts(ctx, s, "EXPLAIN (COSTS false) "+query)
	return slices.ContainsFunc(lines, indexSearch.MatchString), err
}

// ScratchIndexed is Scratch with some indexes. Rows that must be packed get none.
func (s *Session) ScratchIndexed(ctx context.Context, query string, indexes [][]sqltree.Order) (string, error) {
	table, _, err := s.Scratch(ctx, query)
	if err != nil || !slices.Contains(s.scratches, table) {
		return table, err
	}
	return table, s.writable(ctx, func() error {
		for _, index := range indexes {
			if err := s.index(ctx, table, index); err != nil {
				return err
			}
		}
		return s.analyze(ctx, table)
	})
}

// sortedBytes is safely less than the most that an entry of a B-tree can have.
const sortedBytes = 2400

// index gives a column whose values are too long for a B-tree a hash index of its own.
func (s *Session) index(ctx context.Context, table string, terms []sqltree.Order) error {
	tests := make([]sqltree.Expr, len(terms))
	for i, term := range terms {
		tests[i] = sqltree.Format("max(pg_column_size(%s)) > %d", term.Value, sortedBytes/len(terms))
	}
	isLong, err := engine.Rows(ctx, s, fmt.Sprintf("SELECT %s FROM %s", sqltree.List(tests, ", "), table))
	if err != nil {
		return err
	}
	var statements []string
	var sorted []sqltree.Order
	for i, term := range terms {
		// Told of few values, the planner would read the table until it meets one, and so all of it for each that is absent.
		statements = append(statements, fmt.Sprintf("ALTER TABLE %s ALTER %s SET (n_distinct = -1)", table, term.Value))
		if isLong[0][i].Text == "true" {
			statements = append(statements, fmt.Sprintf("CREATE INDEX ON %s USING hash (%s)", table, term.Value))
		} else if len(sorted) < indexColumns {
			sorted = append(sorted, term)
		}
	}
	if len(sorted) > 0 {
		statements = append(statements, fmt.Sprintf("CREATE INDEX ON %s (%s)", table, s.dialect.SortList(sorted)))
	}
	return engine.ExecAll(ctx, s, statements...)
}

// indexColumns is the most that an index can have.
const indexColumns = 32
