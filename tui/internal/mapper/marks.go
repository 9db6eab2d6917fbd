package mapper

import (
	"context"
	"slices"

	"weft/exprparse"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/jobs"
)

// nameKey is a row or column by its name, within an input or table. Unlike a position, it outlasts a move.
type nameKey struct {
	within int
	name   string
}

// marks are the ticks and warnings of both grids. Finding them visits every column, so it is done in the background.
type marks struct {
	// stale and broken are keyed by input and source, and problems by input and target.
	// A broken row reads a column that is listed but missing.
	broken   map[nameKey]absentColumn
	stale    map[nameKey]model.StaleRow
	problems map[nameKey]model.Problem
	// The others are keyed by table and column.
	mapped  map[nameKey]bool
	missing map[nameKey]absentColumn
	samples map[nameKey]model.Cell
	// successors has the listed column that surely means the same as a stale one.
	successors map[nameKey]string
	// troubled holds the tables that have stale rows or lack columns.
	troubled map[int]bool
}

func (m *Mapper) refreshMarks() {
	step, problems := m.s.Step(), m.s.Problems()
	live := make([]liveColumns, len(step.Inputs()))
	for table := range live {
		found := m.s.Table(table)
		live[table] = liveColumns{found.Columns, found.Samples, found.Lacking}
	}
	jobs.Start(m.s.Jobs, "survey", func(context.Context) (marks, error) {
		return marksOf(step, problems, live), nil
	}, func(made marks, _ error) {
		m.marks = made
		m.arrange()
	})
}

type liveColumns struct {
	columns []model.Column
	samples []model.Row
	lacking map[int][]string
}

func marksOf(step model.Step, problems []model.Problem, live []liveColumns) marks {
	v := marks{
		stale: map[nameKey]model.StaleRow{}, problems: map[nameKey]model.Problem{}, mapped: map[nameKey]bool{},
		missing: map[nameKey]absentColumn{}, broken: map[nameKey]absentColumn{},
		samples: map[nameKey]model.Cell{}, successors: map[nameKey]string{}, troubled: map[int]bool{},
	}
	v.findStale(step)
	for _, problem := range problems {
		key := nameKey{problem.Place.Input, problem.Column}
		hasOwnMark := problem.Code == model.StaleColumn || problem.Code == model.MissingSourceColumn
		if _, seen := v.problems[key]; !seen && problem.Place.Row > 0 && !hasOwnMark {
			v.problems[key] = problem
		}
	}
	listed, inputs := edit.List(step), step.Inputs()
	for table, in := range inputs {
		v.compare(table, in.SourceColumns, live[table])
	}
	for input := range len(step.Sources) + 1 {
		for _, row := range edit.Rows(step, input) {
			for _, source := range append(sourcesOf(row.Expression), row.Source) {
				table, column := model.SplitSource(inputs, source)
				read := nameKey{max(table, input-1, 0), column}
				if table, position, ok := listed.Find(input, source); ok {
					read = nameKey{table, inputs[table].SourceColumns[position].Source}
				} else if step.Spec().Stacks() && input == 0 {
					read.within = len(inputs)
				}
				v.mapped[read] = true
				if v.missing[read].listed {
					v.broken[nameKey{input, source}] = v.missing[read]
				}
			}
		}
	}
	return v
}

func (v marks) findStale(step model.Step) {
	gone := map[int][]string{}
	for _, row := range step.StaleRows() {
		v.stale[nameKey{row.Place.Input, row.Source}], v.troubled[row.Table] = row, true
		if _, column := model.SplitSource(step.Inputs(), row.Source); !slices.Contains(gone[row.Table], column) {
			gone[row.Table] = append(gone[row.Table], column)
		}
	}
	for table, columns := range gone {
		for i, successor := range successorsOf(columns, namesOf(edit.Table(step, table).SourceColumns)) {
			v.successors[nameKey{table, columns[i]}] = successor
		}
	}
}

// sourcesOf lists the names in an expression that may be source columns, as a row's source would spell them.
func sourcesOf(expression string) (sources []string) {
	if expression == "" {
		return nil
	}
	tree, err := exprparse.Parse(expression)
	if err != nil {
		return nil
	}
	tree.Walk(func(n *exprparse.Node) bool {
		switch reference, ok := n.AsReference(); {
		case !ok:
			return true
		case reference.Table == nil:
			sources = append(sources, reference.Column.Text)
		default:
			// In amount.round(), what looks like a table is the column.
			sources = append(sources, reference.Table.Text+"."+reference.Column.Text, reference.Table.Text)
		}
		return false
	})
	return sources
}

// compare finds a sample value for each column of a table, and the listed columns that it lacks.
func (v marks) compare(table int, listed []model.SourceColumn, live liveColumns) {
	for i, column := range live.columns {
		for _, row := range live.samples {
			v.samples[nameKey{table, column.Name}] = row[i]
			if !row[i].Null {
				break
			}
		}
	}
	present := model.ColumnNames(live.columns)
	names, known := model.NewNames(present), &model.Names{}
	for _, column := range listed {
		known.Add(column.Source)
	}
	fresh := slices.DeleteFunc(slices.Clone(present), known.Taken)
	gone := slices.DeleteFunc(namesOf(listed), func(name string) bool {
		_, found := names.Find(name)
		return found || len(present) == 0
	})
	for i, successor := range successorsOf(gone, fresh) {
		v.troubled[table] = true
		v.missing[nameKey{table, gone[i]}] = absentColumn{table: table, column: gone[i], successor: successor, listed: true}
	}
	for index, files := range live.lacking {
		name := present[index]
		if at, ok := known.Find(name); ok {
			name = listed[at].Source
		}
		v.troubled[table] = true
		v.missing[nameKey{table, name}] = absentColumn{table: table, column: name, listed: true, files: files}
	}
}

func (m *Mapper) isStale(row model.TargetColumn) bool {
	_, stale := m.marks.stale[nameKey{m.input(), row.Source}]
	return stale && m.s.Step().ReadsSource(row)
}

// lossOf counts the values that a row loses, in its own conversion or in the reading of its source.
func (m *Mapper) lossOf(row model.TargetColumn) (total model.Loss) {
	if len(m.s.Losses) == 0 {
		return total
	}
	step := m.s.Step()
	_, column := model.SplitSource(step.Inputs(), row.Source)
	for _, loss := range m.s.Losses {
		isOwn := loss.Source == "" && loss.Setting == "" && loss.Column == row.Target
		if isOwn || loss.Source != "" && loss.Column == column && step.ReadsSource(row) {
			loss.Count += total.Count
			total = loss
		}
	}
	return total
}
