package flow

import (
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/screen"
)

// mostLines bounds a tree, which can double with each step.
const mostLines = 500

// trace appends the tree of where a column of a step comes from. Its first line starts with lead, and the others with indent.
func (v *view) trace(lines []screen.Line, step int, column, lead, indent string) []screen.Line {
	w, outline := v.s.Workflow(), v.outline(step)
	line := screen.Styled(lead, themes.Border).Add(w.StepName(step)+" › ", themes.Accent).Add(column, themes.Bold)
	how, origins := recipe(w.Steps[step], column), []runner.Origin(nil)
	if at, found := model.NewNames(model.ColumnNames(outline.Columns)).Find(column); found && at < len(outline.Lineage) {
		origins = outline.Lineage[at]
	} else if len(w.Steps[step].DynamicColumns) > 0 {
		how = "pivot"
		origins = pivotOrigins(w.Steps[step])
	}
	lines = append(lines, line.Add("  "+how, themes.Muted))
	for n, origin := range origins {
		lead, below := indent+"├─ ", indent+"│  "
		if n == len(origins)-1 {
			lead, below = indent+"╰─ ", indent+"   "
		}
		switch producer, isStep := v.producer(step, origin.Table); {
		case len(lines) >= mostLines:
			return append(lines, screen.Styled(lead+"…", themes.Border))
		case isStep:
			lines = v.trace(lines, producer, origin.Column, lead, below)
		default:
			table := screen.Styled(lead, themes.Border).Add(origin.Table+" › ", themes.Success)
			lines = append(lines, table.Add(origin.Column, themes.Bold))
		}
	}
	return lines
}

// pivotOrigins lists the columns that a step's pivots read. A check names no key, so it has no lineage for their columns.
func pivotOrigins(step model.Step) []runner.Origin {
	var origins []runner.Origin
	listed, inputs := edit.List(step), step.Inputs()
	add := func(source string) {
		if table, position, ok := listed.Find(0, source); ok {
			origin := runner.Origin{Table: edit.SourceOf(inputs[table]).String(), Column: inputs[table].SourceColumns[position].Source}
			if !slices.Contains(origins, origin) {
				origins = append(origins, origin)
			}
		}
	}
	visit := func(n *exprparse.Node) bool {
		reference, ok := n.AsReference()
		if ok && reference.Table != nil {
			add(reference.Table.Text + "." + reference.Column.Text)
		} else if ok {
			add(reference.Column.Text)
		}
		return !ok
	}
	for _, pivot := range step.DynamicColumns {
		for _, row := range append([]model.TargetColumn{{Expression: pivot.Rows.Key}}, pivot.Target...) {
			if tree, err := exprparse.Parse(row.Expression); err == nil {
				tree.Walk(visit)
			} else {
				add(row.Source)
			}
		}
	}
	return origins
}

// producer also knows the targets that are on a connection, or whose names hold variables.
func (v *view) producer(reader int, table string) (int, bool) {
	if step, ok := edit.Producer(v.s.Workflow(), reader, edit.Ref{Name: table}); ok {
		return step, true
	}
	for step := reader - 1; step >= 0; step-- {
		if slices.Contains(v.outline(step).Writes, table) {
			return step, true
		}
	}
	return 0, false
}

// recipe says what a step does to make a column, or nothing for a plain copy.
func recipe(step model.Step, column string) string {
	at := slices.IndexFunc(step.TargetColumns, func(row model.TargetColumn) bool { return row.Target == column })
	if at < 0 {
		return ""
	}
	row := step.TargetColumns[at]
	var parts []string
	switch {
	case row.Numbering() != nil:
		return "sequence"
	case row.Constant != "":
		return "constant " + row.Constant
	case row.Expression != "":
		parts = append(parts, strings.Join(strings.Fields(row.Expression), " "))
	}
	for _, cleaner := range row.Clean {
		parts = append(parts, cleaner.Name)
	}
	if agg := step.AggOf(row); agg != "" {
		parts = append(parts, string(agg))
	}
	return strings.Join(parts, ", ")
}
