package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/sqltree"
)

// Options says what a statement is for.
type Options struct {
	// Ordered keeps input order. The step's own sort always applies.
	Ordered bool
	// Printed makes every column text, as previews and CSV files show it.
	Printed bool
	// Trusting lets the statement stop where it would lose a value, so that clean data
	// needs no second pass to count losses.
	Trusting bool
	// Computed is read in place of the stages that gave it.
	Computed Computed
	// Lasting is for a statement that outlives the session, and so can read no scratch table.
	Lasting bool
	// Limit 0 means all rows.
	Offset, Limit int
}

// Query is a SELECT statement that still lacks the rows of its files. Writing one moves no data.
type Query struct {
	// Inputs are what must be made available to the engine.
	Inputs []Input
	// Trusted is true when an error may only mean that a value was lost. Ask again without Trusting.
	Trusted bool

	writer *writer
	last   sqltree.Select
	// lastIsCTE is true when last is the body of the writer's last CTE, which the statement then leaves out.
	lastIsCTE bool
}

// Input is a read of some columns of a file, or of a table that is Remote.
type Input struct {
	Source *Source
	Picks  []Pick
	// Number, if set, names a further column that rises in file order.
	Number string
	// Tests are passed by all the rows that the query needs. It applies them itself too.
	Tests []model.ColumnTest
}

// Pick is a column of a Source and the name to give it.
type Pick struct {
	Index int
	As    string
	// Origin, if set, is picked in place of a column.
	Origin model.Origin
}

// Statement is a query that is ready to run.
type Statement struct {
	SQL string
	// HoldsRows is true when the engine may need many rows at once.
	HoldsRows bool
	// LossCounters count the values that the statement loses.
	LossCounters []LossCounter
	// LosingStages, where there are many LossCounters, is a query for the positions of those that lose any.
	LosingStages string
}

func (w *writer) query(last sqltree.Select) Query {
	return Query{Inputs: w.inputs, Trusted: w.trusted, writer: w, last: last}
}

// Err says why the query cannot run, whatever its inputs.
func (q Query) Err() error { return q.writer.err }

// Over completes the query. scans has a SELECT for each of its Inputs.
func (q Query) Over(scans []sqltree.Select) Statement { return q.statement(q.completed(scans)) }

func (q Query) completed(scans []sqltree.Select) []sqltree.CTE {
	d := q.writer.dialect
	ctes := slices.Clone(q.writer.ctes)
	for i, position := range q.writer.inputCTEs {
		ctes[position].Body = scans[i]
	}
	if d.CopiesValues {
		limitInlining(d, ctes, q.writer.inputCTEs)
	}
	return ctes
}

func (q Query) statement(ctes []sqltree.CTE) Statement {
	d := q.writer.dialect
	whole := sqltree.Statement{With: ctes, Body: q.last}
	if q.lastIsCTE {
		whole.With = ctes[:len(ctes)-1]
	}
	statement := Statement{SQL: d.SQL(whole), HoldsRows: sqltree.HoldsRows(whole)}
	statement.LossCounters = lossCountersAt(d, ctes, q.writer.lossPoints)
	statement.LosingStages = losingStagesQuery(d, ctes, statement.LossCounters)
	return statement
}
