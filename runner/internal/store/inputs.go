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

// Load makes a query's files available to the engine, and returns the statement that reads them.
func (a *Access) Load(query plan.Query) (plan.Statement, error) {
	if err := query.Err(); err != nil {
		return plan.Statement{}, err
	}
	inGroups := false
	numbered := map[*file]bool{}
	for _, input := range query.Inputs {
		f := a.fileOf[input.Source]
		f.noteRead(input.Picks)
		f.isRead = true
		inGroups = inGroups || f.ReadsInGroups()
		numbered[f] = numbered[f] || input.Number != ""
	}
	scans := make([]sqltree.Select, len(query.Inputs))
	for i, input := range query.Inputs {
		f := a.fileOf[input.Source]
		if !a.onServer() {
			scans[i] = f.scan(input)
			continue
		}
		table, err := a.send(f, numbered[f])
		if err != nil {
			return plan.Statement{}, err
		}
		scans[i] = a.scanSent(f, table, input)
	}
	statement, err := query.Indexed(scans, a)
	statement.HoldsRows = statement.HoldsRows || inGroups
	return statement, err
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

// Describe returns a query as a person could run it, and moves no rows. Where the engine cannot read a file as it stands,
// the SQL reads a table of its name, and toStage describes each such table.
func (a *Access) Describe(query plan.Query) (sql string, toStage []string, err error) {
	d := a.store.Dialect()
	scans := make([]sqltree.Select, len(query.Inputs))
	for i, input := range query.Inputs {
		f := a.fileOf[input.Source]
		if scan, isPlain := f.PlainSelect(picksOf(input), input.Number); isPlain && !a.onServer() && f.name != model.Pipe {
			scans[i] = scan
			continue
		}
		column := func(pick datafile.Pick) sqltree.Expr { return d.Column(f.Column(pick).Name) }
		scans[i] = scanTable(d.Name(f.name), input, column)
		if definition := f.tableDefinition(d, input); !slices.Contains(toStage, definition) {
			toStage = append(toStage, definition)
		}
	}
	return query.Over(scans).SQL, toStage, query.Err()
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

// tableDefinition is the table that a person would have to make of the file, as CREATE TABLE takes it.
func (f *file) tableDefinition(d *dialect.Dialect, input plan.Input) string {
	var columns []string
	for _, pick := range picksOf(input) {
		column := f.Column(pick)
		columns = append(columns, d.Name(column.Name)+" "+d.TypeName(column.Type))
	}
	if input.Number != "" {
		columns = append(columns, rowColumn+" bigint")
	}
	return fmt.Sprintf("%s (%s)", d.Name(f.name), strings.Join(columns, ", "))
}
