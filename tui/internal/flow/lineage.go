package flow

import (
	"slices"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/screen"
)

// mostLines bounds a tree, which can double with each step.
const mostLines = 500

// trace appends the tree of where a column of a step comes from. Its first line starts with lead, and the others with indent.
func (v *view) trace(lines []screen.Line, step int, column, lead, indent string) []screen.Line {
	w, outline := v.s.Workflow(), v.outline(step)
	line := screen.Styled(lead, themes.Border).Add(w.StepName(step)+" › ", themes.Accent).Add(column, themes.Bold)
	lines = append(lines, line.Add("  "+recipe(w.Steps[step], column), themes.Muted))
	at, found := model.NewNames(model.ColumnNames(outline.Columns)).Find(column)
	if !found || at >= len(outline.Lineage) {
		return lines
	}
	for n, origin := range outline.Lineage[at] {
		lead, below := indent+"├─ ", indent+"│  "
		if n == len(outline.Lineage[at])-1 {
			lead, below = indent+"╰─ ", indent+"   "
		}
		switch producer, isStep := v.producer(step, origin.Table); {
		case len(lines) >= mostLines:
			return append(lines, screen.Styled(lead+"…", themes.Border))
		case isStep:
			lines = v.trace(lines, producer, origin.Column, lead, below)
		default:
			lines = append(lines, screen.Styled(lead, themes.Border).Add(origin.Table+" › ", themes.Success).Add(origin.Column, themes.Bold))
		}
	}
	return lines
}

// producer also knows the targets whose names hold variables.
func (v *view) producer(reader int, table string) (int, bool) {
	if step, ok := edit.Producer(v.s.Workflow(), reader, table); ok {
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
