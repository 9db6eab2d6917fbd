package postgres

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// overload is one declaration of a routine.
type overload struct {
	engine.Routine
	names    []string
	optional int
	void     bool
}

func (s *Session) overloads(ctx context.Context, written string) ([]*overload, error) {
	schema, name := engine.SplitName(written)
	var found []*overload
	var lastOID string
	err := s.Query(ctx, fmt.Sprintf(`SELECT p.oid, n.nspname, p.proname, p.prokind = 'p', p.proretset, p.pronargdefaults,
			p.prorettype = CAST('void' AS regtype), a.type IS NOT NULL, coalesce(a.mode, 'i'), a.name,
			(SELECT format_type(t.oid, NULL) FROM pg_type t WHERE t.oid = a.type AND t.typtype <> 'p' AND a.mode IS DISTINCT FROM 'v')
		FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
		LEFT JOIN unnest(coalesce(p.proallargtypes, CAST(p.proargtypes AS oid[])), p.proargmodes, p.proargnames)
			WITH ORDINALITY AS a(type, mode, name, position) ON true
		WHERE p.prokind IN ('f', 'p') AND p.proname IN (%[1]s, lower(%[1]s)) AND %s ORDER BY p.oid, a.position`,
		dialect.Literal(name), inSchema(schema, "pg_function_is_visible(p.oid)")), func(row model.Row) error {
		if row[0].Text != lastOID {
			lastOID = row[0].Text
			next := &overload{void: row[6].Text == "true"}
			next.Name = row[2].Text
			next.SQL = quoteName(row[1].Text) + "." + quoteName(row[2].Text)
			next.Procedure = row[3].Text == "true"
			next.Rows = row[4].Text == "true"
			_, _ = fmt.Sscan(row[5].Text, &next.optional)
			found = append(found, next)
		}
		current := found[len(found)-1]
		mode := row[8].Text
		parameter := engine.Parameter{Native: row[10].Text, In: strings.Contains("ibv", mode), Out: current.Procedure && strings.Contains("ob", mode)}
		if row[7].Text == "true" && (parameter.In || parameter.Out) {
			current.Parameters = append(current.Parameters, parameter)
			current.names = append(current.names, row[9].Text)
		}
		return nil
	})
	return found, err
}

// fit counts the arguments whose kind is the parameter's, or is negative if their number is wrong.
func (o *overload) fit(arguments []model.Type) int {
	inputs := slices.DeleteFunc(slices.Clone(o.Parameters), func(p engine.Parameter) bool { return !p.In })
	if len(arguments) > len(inputs) || len(arguments) < len(inputs)-o.optional {
		return -1
	}
	score := 0
	for i, t := range arguments {
		switch declared := fieldOf("", nativeType{plain: inputs[i].Native, full: inputs[i].Native}).Type; {
		case declared.Kind == t.Kind:
			score += 2
		case declared.IsInteger() && t.IsInteger(), declared.Is(model.Numeric, model.Float) && t.IsNumber():
			score++
		}
	}
	return score
}

// Routine finds the function or procedure that best fits the arguments.
func (s *Session) Routine(ctx context.Context, written string, arguments []model.Type) (engine.Routine, error) {
	found, err := s.overloads(ctx, written)
	if err != nil {
		return engine.Routine{}, err
	}
	if len(found) == 0 {
		return engine.Routine{}, engine.ErrNoRoutine
	}
	best := slices.MaxFunc(found, func(a, b *overload) int { return a.fit(arguments) - b.fit(arguments) })
	if best.fit(arguments) < 0 {
		return engine.Routine{}, fmt.Errorf("%s does not take %d arguments", written, len(arguments))
	}
	var passed, outputs []string
	for i, parameter := range best.Parameters {
		if parameter.In && len(passed) == len(arguments) {
			// The rest have defaults.
			best.Parameters = best.Parameters[:i]
			break
		}
		if parameter.In {
			passed = append(passed, castTo(dialect.Postgres.Cast("NULL", arguments[len(passed)]), parameter))
		}
		if name := best.names[i]; parameter.Out {
			if name == "" {
				name = fmt.Sprintf("column%d", len(outputs)+1)
			}
			outputs = append(outputs, castTo("NULL", parameter)+" AS "+quoteName(name))
		}
	}
	switch {
	case best.Procedure:
		best.Outputs, err = s.Fields(ctx, "SELECT "+strings.Join(outputs, ", "))
	case !best.void:
		best.Outputs, err = s.Fields(ctx, "SELECT * FROM "+best.SQL+"("+strings.Join(passed, ", ")+")")
	}
	return best.Routine, err
}

func castTo(sql string, parameter engine.Parameter) string {
	if parameter.Native == "" {
		return sql
	}
	return "CAST(" + sql + " AS " + parameter.Native + ")"
}

// Call loops over the arguments in the server, since a query may skip or repeat a call and cannot CALL.
func (s *Session) Call(ctx context.Context, routine engine.Routine, arguments string) (string, error) {
	columns := []column{columnOf(model.Column{Name: engine.CallNumber, Type: model.Of(model.Bigint)})}
	for i, output := range routine.Outputs {
		columns = append(columns, columnOf(model.Column{Name: engine.CallOutput(i), Type: output.Type}))
	}
	results, err := s.emptyScratch(ctx, columns)
	if err != nil {
		return "", err
	}
	var declared, assigned, passed []string
	outputs := []string{"given." + engine.CallNumber}
	inputs := 0
	for i, parameter := range routine.Parameters {
		value := "NULL"
		if parameter.In {
			value = castTo("given."+engine.CallArgument(inputs), parameter)
			inputs++
		}
		if variable := fmt.Sprintf("out%d", i); parameter.Out {
			declared = append(declared, variable+" "+parameter.Native+";")
			assigned = append(assigned, variable+" := "+value+";")
			outputs = append(outputs, variable)
			value = variable
		}
		passed = append(passed, value)
	}
	call := routine.SQL + "(" + strings.Join(passed, ", ") + ")"
	body := fmt.Sprintf("INSERT INTO %s SELECT given.%s, * FROM %s;", results, engine.CallNumber, call)
	if routine.Procedure {
		body = fmt.Sprintf("%s CALL %s; INSERT INTO %s VALUES (%s);", strings.Join(assigned, " "), call, results, strings.Join(outputs, ", "))
	} else if len(routine.Outputs) == 0 {
		body = "PERFORM " + call + ";"
	}
	_, err = s.Exec(ctx, "DO "+dialect.Literal(fmt.Sprintf("DECLARE given record; %s BEGIN FOR given IN SELECT * FROM %s ORDER BY %s LOOP %s END LOOP; END",
		strings.Join(declared, " "), arguments, engine.CallNumber, body)))
	return results, err
}
