package settings

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/form"
	"weft/tui/internal/formula"
	"weft/tui/internal/guide"
	"weft/tui/internal/pick"
)

func (f forms) usesRunTimeColumns() bool {
	step := f.s.Step()
	return step.CarryColumns || len(step.DynamicColumns) > 0
}

func (f forms) dynamic() []form.Field {
	var fields []form.Field
	for i := range f.s.Step().DynamicColumns {
		fields = append(fields, f.pivot(i)...)
	}
	add := form.Button("Add a pivot", "Make a column for each value that the rows have when the step runs.", func() { guide.Pivot(f.s) })
	if len(fields) == 0 {
		return append([]form.Field{add},
			form.Note("A pivot makes a column for", "each value in the data,", "such as one for each year.")...)
	}
	return append(fields, add)
}

func (f forms) pivot(i int) []form.Field {
	s, place := f.s, model.Place{Row: i + 1}
	ofKeys := func(label, unset string, key model.Setting, help string, at func(*model.DynamicRows) *string) form.Field {
		return expression(form.Of(s, label, unset, help, func(s *model.Step) *string { return at(&s.DynamicColumns[i].Rows) }),
			formula.Request{Title: "Pivot", Subject: help, Place: model.Place{Row: i + 1, Key: key}})
	}
	head := ofKeys("For each", "", model.KeyDynamicKey, "Each value of this makes columns.",
		func(r *model.DynamicRows) *string { return &r.Key }).At(place, model.KeyDynamicColumns)
	var fields []form.Field
	for n := range s.Step().DynamicColumns[i].Target {
		fields = append(fields, f.template(i, n))
	}
	fields = append(fields,
		ofKeys("Label", "the value", model.KeyDynamicLabel, "What __label__ is for each value.",
			func(r *model.DynamicRows) *string { return &r.Label }),
		ofKeys("Only where", "all values", model.KeyDynamicWhere, "Only the values in these rows get columns.",
			func(r *model.DynamicRows) *string { return &r.Where }),
		ofKeys("Order", "by value", model.KeyDynamicOrder, "The columns come in ascending order of this.",
			func(r *model.DynamicRows) *string { return &r.Order }),
		form.Column(form.Of(s, "After", "the last column", "The target column that the new ones follow.",
			func(s *model.Step) *string { return &s.DynamicColumns[i].After }),
			func() []edit.Offer { return pick.Results(s, true)[:len(s.Step().TargetColumns)] }),
		form.Button("Another column for each", "Make one more column for each value, such as a count beside a sum.",
			func() { f.addTemplate(i) }),
	)
	entry := head.Entry(remove(s, "the pivot", func(s *model.Step) *[]model.DynamicColumns { return &s.DynamicColumns }, i))
	return slices.Concat([]form.Field{entry}, form.Inner(fields...), []form.Field{{}})
}

func templateRow(i, n int) row {
	return row{at: func(s *model.Step) *model.TargetColumn { return &s.DynamicColumns[i].Target[n] }}
}

func (f forms) template(i, n int) form.Field {
	column := f.s.Step().DynamicColumns[i].Target[n]
	value := form.Shown(column.Target, "unnamed", themes.Bold).Add(" "+pick.SummaryLabel(f.s.Step().AggOf(column))+" ", themes.Function)
	return form.Field{
		Label: "Column", Value: value.Join(form.Shown(column.Expression, "", themes.Muted)),
		Help: "The name, value, type and summary of each value's column.",
		Edit: func() { f.openDetails(templateRow(i, n)) },
		Clear: remove(f.s, "the column "+column.Target,
			func(s *model.Step) *[]model.TargetColumn { return &s.DynamicColumns[i].Target }, n),
	}
}

func (f forms) addTemplate(i int) {
	templates := f.s.Step().DynamicColumns[i].Target
	var added model.TargetColumn
	if len(templates) > 0 {
		added = templates[len(templates)-1]
	}
	added.Target = fmt.Sprint("__label__ ", len(templates)+1)
	f.s.Change("add a pivot column", func(s *model.Step) { s.DynamicColumns[i].Target = append(s.DynamicColumns[i].Target, added) })
	f.openDetails(templateRow(i, len(templates)))
}

func (f forms) carry() []form.Field {
	s, step := f.s, f.s.Step()
	fields := []form.Field{form.Toggle(form.Of(s, "Carry", "",
		"Also write the source's columns that the step does not list, such as those added later.",
		func(s *model.Step) *bool { return &s.CarryColumns })).Key(model.KeyCarryColumns)}
	if !step.CarryColumns {
		return append(fields, form.Note("Columns that the source", "gains later are dropped,", "unless they are carried.")...)
	}
	unchanged := "unchanged"
	if step.Aggregate {
		unchanged = "needed to summarize"
	}
	fields = append(fields,
		expression(form.Of(s, "Value", unchanged, "An expression for each carried column, in which __column__ is that column.",
			func(s *model.Step) *string { return &s.CarryExpression }),
			formula.Request{
				Title: "Carried Columns", Subject: "the value of each", Offered: "__column__",
				Place: model.Place{Key: model.KeyCarryExpression},
			}),
		form.Type(form.Of(s, "Type", "their own", "The type of every carried column.",
			func(s *model.Step) *string { return &s.CarryDType })).Key(model.KeyCarryDType),
		form.Summary(form.Of(s, "Summary", "the step's", "Their summary, when the step summarizes.",
			func(s *model.Step) *model.Agg { return &s.CarryAgg }), model.Aggs).Key(model.KeyCarryAgg),
	)
	rename := form.Of(s, "Rename", "", "Rename the carried columns by a regular expression.",
		func(s *model.Step) **model.CarryRename { return &s.CarryRename })
	fields = append(fields,
		presence(rename, func() { rename.Set(&model.CarryRename{Pattern: "^(.*)$", Replacement: `\1`}) }).Key(model.KeyCarryRename))
	if step.CarryRename == nil {
		return fields
	}
	return append(fields, form.Inner(
		form.Text(form.Of(s, "Pattern", "", "A regular expression. The names that match it are renamed.",
			func(s *model.Step) *string { return &s.CarryRename.Pattern }), nil).Fixed(),
		form.Text(form.Of(s, "Replace by", "nothing", `What each match becomes. \1 is a group, and __index__ the column's number.`,
			func(s *model.Step) *string { return &s.CarryRename.Replacement }), nil),
		form.Text(form.Of(s, "Except", "none", "A regular expression for the names to leave alone.",
			func(s *model.Step) *string { return &s.CarryRename.Keep }), nil),
		form.Number(form.Of(s, "Matches", "all", "How many matches to replace within one name.",
			func(s *model.Step) **int64 { return &s.CarryRename.Max }), 1),
		form.Number(form.Of(s, "Index from", "1", "The first value of __index__.",
			func(s *model.Step) **int64 { return &s.CarryRename.Start }), 0),
	)...)
}
