package duckdb

import (
	"context"
	"fmt"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Routine finds a macro or a scalar function.
func (s *Session) Routine(ctx context.Context, written string, arguments []model.Type) (engine.Routine, error) {
	schema, name := engine.SplitName(written)
	routine := engine.Routine{Name: name, SQL: quoteName(name)}
	if schema != "" {
		routine.SQL = quoteName(schema) + "." + routine.SQL
	}
	if err := s.attach(ctx, reading); err != nil {
		return routine, err
	}
	// Built-in table functions and macros read files or run SQL text, so they are not offered.
	kinds, err := engine.Texts(ctx, s, `SELECT function_type FROM duckdb_functions()
		WHERE (function_type IN ('scalar', 'macro') OR NOT internal) AND lower(function_name) = lower(`+dialect.Literal(name)+") ORDER BY internal")
	if err != nil {
		return routine, err
	}
	if len(kinds) == 0 {
		return routine, engine.ErrNoRoutine
	}
	routine.Rows = kinds[0] == "table_macro"
	nulls := make([]string, len(arguments))
	for i, t := range arguments {
		nulls[i] = dialect.DuckDB.Cast("NULL", t) + " AS " + engine.CallArgument(i)
		routine.Parameters = append(routine.Parameters, engine.Parameter{In: true})
	}
	row := "(SELECT " + strings.Join(append(nulls, "1 AS "+engine.CallNumber), ", ") + ")"
	fields, err := s.describe(ctx, calls(routine, row))
	if err != nil {
		return routine, err
	}
	routine.Outputs = fields[1:]
	return routine, nil
}

// calls selects the call number and then the outputs.
func calls(routine engine.Routine, arguments string) string {
	names := make([]string, len(routine.Parameters))
	for i := range names {
		names[i] = engine.CallArgument(i)
	}
	call := routine.SQL + "(" + strings.Join(names, ", ") + ")"
	if routine.Rows {
		return fmt.Sprintf("SELECT %s, outputs.* FROM %s, LATERAL %s AS outputs", engine.CallNumber, arguments, call)
	}
	return fmt.Sprintf("SELECT %s, %s AS %s FROM %s", engine.CallNumber, call, quoteName(routine.Name), arguments)
}

// Call calls a macro for each row of arguments.
func (s *Session) Call(ctx context.Context, routine engine.Routine, arguments string) (string, error) {
	names := []string{engine.CallNumber}
	for i := range routine.Outputs {
		names = append(names, engine.CallOutput(i))
	}
	table, _, err := s.Scratch(ctx, fmt.Sprintf("SELECT * FROM (%s) AS called(%s)", calls(routine, arguments), quoteNames(names)))
	return table, err
}
