package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// Trial is an expression to try in place of one of a step's settings.
type Trial struct {
	Place      model.Place
	Expression string
	// Clean replaces the row's cleaners when Place.Key is "clean".
	Clean []model.Cleaner
}

// Tried is a bound trial. The columns of its Rows are the expression's inputs and, last, its result.
type Tried struct {
	Rows Rows
	// Problems are the expression's own. Step has those of the rest.
	Problems []model.Problem
	Step     *Step
}

// trialName is the name of the tried value.
const trialName = "value"

// Try binds a trial within step i.
func (c *Compiler) Try(i int, trial Trial) Tried {
	place := trial.Place
	step, p := c.trialStep(i, place)
	switch place.Key {
	case "having", "where", "routes", "strategy":
		p.bindRows(p.rowDefinitions())
		p.bindStages()
		return p.tryOnResult(step, trial)
	}
	rows := p.listedRows(&model.Names{})
	tried := &row{name: trialName, place: place, def: model.TargetColumn{Expression: trial.Expression, Output: new(false)}}
	switch inRow := place.Row > 0 && place.Row <= len(rows); {
	case place.Key == "clean" && inRow:
		tried.def, rows = rows[place.Row-1].def, rows[:place.Row-1]
		tried.def.Clean, tried.def.DType, tried.def.Agg, tried.def.Sort, tried.def.Output = nil, "", "", nil, new(false)
	case place.Key == "expression" && place.Row > 0:
		// A summary may read the groups of later rows too.
		later := slices.DeleteFunc(slices.Clone(rows[min(place.Row, len(rows)):]), func(r *row) bool { return p.def.AggOf(r.def) != model.Group })
		p.bindRows(slices.Concat(rows[:min(place.Row-1, len(rows))], []*row{tried}, later))
		return p.tryRow(step, tried, nil, false)
	default:
		rows, tried.named = nil, p.trialNames()
	}
	p.bindRows(append(rows, tried))
	return p.tryRow(step, tried, trial.Clean, place.Key == "source_where" || place.Key == "join_where" || place.Key == "rows.where")
}

// trialStep binds the step's input without the setting that is tried, or anything that follows the mapping.
func (c *Compiler) trialStep(i int, place model.Place) (*Step, *Pass) {
	def := c.workflow.Steps[i]
	ofTable := place.Input > 0 && place.Input <= len(def.Sources)
	return c.loneStep(i, func(def *model.Step) {
		switch {
		case ofTable && place.Key == "join_where":
			def.Kind, def.Sources = model.Join, slices.Clone(def.Sources[:max(place.Input, 2)])
			last := &def.Sources[len(def.Sources)-1]
			if last.JoinWhere, last.JoinType = "", "inner"; len(last.JoinMap) == 0 {
				last.JoinType = "cross"
			}
			def.SourceWhere = ""
		case ofTable:
			in := def.Sources[place.Input-1]
			*def = model.Step{
				Source: in.Source, SourceAlias: model.TableNames(place.Input-1, in.Alias)[0], SourceOptions: in.SourceOptions,
				SourceColumns: in.SourceColumns, TargetColumns: in.TargetColumns, Tables: def.Tables,
			}
		case place.Key == "arguments":
			def.Kind, def.Procedure, def.SourceWhere, def.SourceColumns = model.Extract, "", "", nil
		case place.Key == "source_where":
			def.SourceWhere = ""
		case place.Key == "having":
			def.Having, def.Rank, def.UseTargetSlicer = "", nil, new(false)
		}
		if place.Key != "expression" && place.Key != "carry_expression" && !slices.Contains([]model.Setting{"having", "where", "routes", "strategy"}, place.Key) {
			def.Aggregate, def.TargetColumns = false, slices.Clone(def.TargetColumns)
		}
		def.Routes, def.DefaultTarget = nil, ""
	})
}

// trialNames stands in for the names that carried and dynamic columns have.
func (p *Pass) trialNames() map[string]bind.Value {
	names := map[string]bind.Value{}
	for _, name := range []string{"__column__", "__key__", "__label__", "__index__"} {
		names[name] = p.unknown()
	}
	named := p.namedSourceColumns(p.listedRows(&model.Names{}))
	for _, column := range slices.Backward(p.tables[0].Columns()) {
		if !named[column] {
			names["__column__"] = bind.ColumnValue(column)
		}
	}
	return names
}

// ownProblems takes the problems at a place out of the pass.
func (p *Pass) ownProblems(place model.Place) []model.Problem {
	var own []model.Problem
	p.problems = slices.DeleteFunc(p.problems, func(problem model.Problem) bool {
		if problem.Place == place {
			own = append(own, problem)
		}
		return problem.Place == place
	})
	return own
}

func (p *Pass) tryRow(step *Step, tried *row, cleaners []model.Cleaner, condition bool) Tried {
	if condition && !model.HasErrors(p.problems) {
		scope := p.scope(p.tables...)
		p.condition(scope, tried.def.Expression, tried.place)
	}
	if tried.input == nil {
		return Tried{Rows: p.groupsWith(tried), Problems: p.ownProblems(tried.place), Step: step}
	}
	result := *tried.input
	var inputs []bind.Value
	if tried.place.Key == "clean" {
		raw := p.pin(p.before, "before", result)
		cleaned, _, problems := p.scope().Clean(raw, cleaners)
		inputs, result = []bind.Value{raw}, p.accept(tried.place, cleaned, problems)
	} else {
		inputs = inputsOf(result)
	}
	rows := p.shownRows(inputs, result, func(b *builder, want order) relation {
		if p.reader.ordered && (p.asksOrder || p.reorders) {
			want = numberedOrder
		}
		return p.buildLayers(b, p.before, "computed", p.filtered(b, want), passage{})
	})
	return Tried{Rows: rows, Problems: p.ownProblems(tried.place), Step: step}
}

// groupsWith returns the groups, with a summary as their last column.
func (p *Pass) groupsWith(summary *row) Rows {
	rows := Rows{dialect: p.dialect}
	var s sorted
	for _, r := range append(slices.DeleteFunc(slices.Clone(p.rows), func(r *row) bool { return !r.group }), summary) {
		rows.Columns, s.names = append(rows.Columns, model.Column{Name: r.name, Type: r.dtype}), append(s.names, r.inner)
		if r.group {
			s.keys = append(s.keys, sortKey{name: r.inner, dtype: r.dtype})
		}
	}
	rows.build = func(b *builder, _ order) sorted {
		s.relation, s.slice = p.buildSummarized(b, p.filtered(b, p.inputWant(anyOrder))), everyRow
		return s
	}
	return rows
}

func (p *Pass) tryOnResult(step *Step, trial Trial) Tried {
	bindText := p.resultScope().Condition
	if trial.Place.Key == "strategy" {
		bindText = p.resultScope().Bind
	}
	v, problems := bindText(trial.Expression)
	v = p.accept(trial.Place, v, problems)
	rows := p.shownRows(inputsOf(v), v, func(b *builder, want order) relation {
		s := p.buildResult(b, "", want)
		s.names = p.carriedNames()
		for _, sequence := range p.sequences {
			s.names = append(s.names, sequence.row.inner)
		}
		return b.finish(p.label("rows"), s, want, false).relation
	})
	return Tried{Rows: rows, Problems: p.ownProblems(trial.Place), Step: step}
}

// inputsOf returns the columns that a value reads from its own row.
func inputsOf(v bind.Value) []bind.Value {
	var inputs []bind.Value
	for i, column := range v.Reads {
		if !v.Subquery && slices.Index(v.Reads, column) == i {
			inputs = append(inputs, bind.ColumnValue(column))
		}
	}
	return inputs
}

func (p *Pass) shownRows(inputs []bind.Value, result bind.Value, from func(*builder, order) relation) Rows {
	rows := Rows{dialect: p.dialect}
	for _, input := range inputs {
		rows.Columns = append(rows.Columns, model.Column{Name: input.Reads[0].Name, Type: input.Type})
	}
	rows.Columns = append(rows.Columns, model.Column{Name: trialName, Type: result.Type})
	rows.build = func(b *builder, want order) sorted {
		return p.project(b, from(b, want), rows.Columns, append(slices.Clip(inputs), result))
	}
	return rows
}

// Evaluate binds an expression over the workflow's only step, which may have no source.
// It gives a row for each of the source's, or one for a summary.
func (c *Compiler) Evaluate(expression string) Tried {
	def := c.workflow.Steps[0]
	def.Aggregate = true
	p := c.newPass(0, def, c.workflow.Variables)
	if def.Source == "" {
		p.readOneRow()
	} else {
		p.bindInput()
	}
	tried := &row{name: trialName, place: p.at("expression"), def: model.TargetColumn{Expression: expression, Output: new(false)}}
	p.bindRows([]*row{tried})
	result := p.tryRow(&Step{Passes: []*Pass{p}, compiler: c}, tried, nil, false)
	result.Rows = result.Rows.Only(len(result.Rows.Columns) - 1)
	return result
}
