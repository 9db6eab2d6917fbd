package store

import (
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
	"weft/sqlgen/sqltree"
)

// Load makes a query's files, and its tables on connections, available to the engine, and returns the statement that reads them.
func (a *Access) Load(query plan.Query) (plan.Statement, error) {
	if err := query.Err(); err != nil {
		return plan.Statement{}, err
	}
	inGroups := false
	numbered := map[*file]bool{}
	for _, input := range query.Inputs {
		if t := a.remoteOf[input.Source]; t != nil {
			t.noteRead(input.Picks)
		}
		f := a.fileOf[input.Source]
		if f == nil {
			continue
		}
		f.noteRead(input.Picks)
		f.isRead = true
		inGroups = inGroups || f.ReadsInGroups()
		numbered[f] = numbered[f] || input.Number != ""
	}
	scans := make([]sqltree.Select, len(query.Inputs))
	for i, input := range query.Inputs {
		var err error
		if scans[i], err = a.scan(input, numbered[a.fileOf[input.Source]]); err != nil {
			return plan.Statement{}, err
		}
	}
	statement, err := query.Indexed(scans, a)
	statement.HoldsRows = statement.HoldsRows || inGroups
	return statement, err
}

// scan reads one input. numbered is true for a file whose rows some input numbers.
func (a *Access) scan(input plan.Input, numbered bool) (sqltree.Select, error) {
	if rows := a.arrivalOf[input.Source]; rows != nil {
		return a.scanArrival(rows, input)
	}
	if t := a.remoteOf[input.Source]; t != nil {
		s, err := a.streamFor(t, input)
		if err != nil {
			return sqltree.Select{}, err
		}
		return a.scanArrival(s.arrival, input)
	}
	f := a.fileOf[input.Source]
	if !a.onServer() {
		return f.scan(input), nil
	}
	table, err := a.send(f, numbered)
	if err != nil {
		return sqltree.Select{}, err
	}
	return a.scanSent(f, table, input), nil
}

// Read loads and runs a query.
func (a *Access) Read(query plan.Query) ([]model.Row, error) {
	statement, err := a.Load(query)
	if err != nil {
		return nil, err
	}
	return a.Rows(statement.SQL)
}

// Keep loads a query and stores its rows, as Scratch does.
func (a *Access) Keep(query plan.Query) (string, error) {
	statement, err := a.Load(query)
	if err != nil {
		return "", err
	}
	table, _, err := a.Scratch(statement.SQL)
	return table, err
}

// Describe returns a query as a person could run it, and moves no rows. Where the engine cannot read an input as it stands,
// the SQL reads a table of its name, and toStage has a sentence on each such table.
func (a *Access) Describe(query plan.Query) (sql string, toStage []string, err error) {
	scans := make([]sqltree.Select, len(query.Inputs))
	for i, input := range query.Inputs {
		var staging string
		if scans[i], staging = a.describeScan(input); staging != "" && !slices.Contains(toStage, staging) {
			toStage = append(toStage, staging)
		}
	}
	return query.Over(scans).SQL, toStage, query.Err()
}

func (a *Access) describeScan(input plan.Input) (scan sqltree.Select, staging string) {
	d := a.database.Dialect
	if t := a.remoteOf[input.Source]; t != nil {
		scan, definition := stagedAs(d, t.title(), input, func(pick datafile.Pick) model.Column { return t.columns[pick.Index] })
		return scan, "First stage the connection's rows in a table " + definition
	}
	f := a.fileOf[input.Source]
	if scan, isPlain := f.PlainSelect(picksOf(input), input.Number); isPlain && !a.onServer() && f.name != model.Pipe {
		return scan, ""
	}
	scan, definition := stagedAs(d, f.name, input, f.Column)
	return scan, "First stage the file's rows in a table " + definition
}

func (f *file) noteRead(picks []plan.Pick) {
	for _, pick := range picks {
		if pick.Origin == "" && !slices.Contains(f.read, pick.Index) {
			f.read = append(f.read, pick.Index)
		}
		if pick.Origin != "" && !slices.Contains(f.origins, pick.Origin) {
			f.origins = append(f.origins, pick.Origin)
		}
	}
}

func picksOf(input plan.Input) []datafile.Pick {
	picks := make([]datafile.Pick, len(input.Picks))
	for i, pick := range input.Picks {
		picks[i] = datafile.Pick{Index: pick.Index, As: pick.As, Origin: pick.Origin}
	}
	return picks
}

// scan reads the file itself, on DuckDB.
func (f *file) scan(input plan.Input) sqltree.Select { return f.Select(picksOf(input), input.Number) }

// scanTable reads a table that holds a file's rows. column gives the value of one of the file's columns.
func scanTable(table string, input plan.Input, column func(datafile.Pick) sqltree.Expr) sqltree.Select {
	scan := sqltree.Select{From: sqltree.Table{SQL: table}, Layout: sqltree.Wide}
	for _, pick := range picksOf(input) {
		scan.Items = append(scan.Items, sqltree.As(column(pick), pick.As))
	}
	if input.Number != "" {
		scan.Items = append(scan.Items, sqltree.As(sqltree.Raw(rowColumn), input.Number))
	}
	if len(scan.Items) == 0 {
		scan.Items = []sqltree.Item{{Value: sqltree.Raw("1 AS present")}}
	}
	return scan
}

// stagedAs reads an input from the table that a person would have to make of it, and gives that as CREATE TABLE takes it.
func stagedAs(d *dialect.Dialect, name string, input plan.Input, columnOf func(datafile.Pick) model.Column) (scan sqltree.Select, definition string) {
	var columns []string
	for _, pick := range picksOf(input) {
		column := columnOf(pick)
		columns = append(columns, d.Name(column.Name)+" "+d.TypeName(column.Type))
	}
	if input.Number != "" {
		columns = append(columns, rowColumn+" bigint")
	}
	scan = scanTable(d.Name(name), input, func(pick datafile.Pick) sqltree.Expr { return d.Column(columnOf(pick).Name) })
	return scan, fmt.Sprintf("%s (%s)", d.Name(name), strings.Join(columns, ", "))
}
