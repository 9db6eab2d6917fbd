package settings

import (
	"cmp"
	"fmt"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/form"
	"weft/tui/internal/formula"
	"weft/tui/internal/guide"
	"weft/tui/internal/pick"
)

var joinTypes = []form.Option{
	{Label: "inner", Detail: "only the rows that match (Normal)"},
	{Value: "left", Detail: "also earlier rows with no match (Master Outer)"},
	{Value: "right", Detail: "also this table's rows with none (Detail Outer)"},
	{Value: "full", Detail: "also both sides' rows with none (Full Outer)"},
	{Value: "semi", Detail: "earlier rows that have a match, as they are"},
	{Value: "anti", Detail: "earlier rows that have no match"},
	{Value: "cross", Detail: "every pair of rows"},
}

var onMultiples = []form.Option{
	{Label: "stop", Detail: "an error that shows the key"},
	{Value: "first", Detail: "take the first match"},
	{Value: "last", Detail: "take the last match"},
}

// table lists the fields of one table of a join, lookup, union or comparison.
func (f forms) table(table int) []form.Field {
	s, step, place := f.s, f.s.Step(), model.Place{Input: table + 1}
	name := edit.TableName(step, table)
	label := fmt.Sprint("Table ", table+1)
	if step.Spec().Compares && table < model.ComparedTables {
		label = guide.ComparedTitles[table]
	}
	head := f.sourceField(label, table).At(place, model.KeySource, model.KeyConnection).Entry(func() {
		s.Edit("remove a table", edit.RemoveTable(step, table))
		s.Say("Removed %s and its columns. Press %s to undo.", edit.SourceOf(step.Sources[table]), s.Key("undo"))
	})
	var fields []form.Field
	if step.Spec().Stacks() {
		head = movable(s, head, func(s *model.Step) *[]model.Input { return &s.Sources }, table)
	} else if table > 0 {
		fields = f.match(table)
	}
	if step.Spec().Matches() {
		head.Move = func(by int) bool { return f.swapTables(min(table, table+by)) }
	}
	filter := expression(form.Of(s, "Filter", "all rows", "A condition on this table alone, tested before it is combined.",
		func(s *model.Step) *string { return &s.Sources[table].SourceWhere }),
		formula.Request{
			Subject: "keeps these rows of " + edit.SourceOf(step.Sources[table]).String(), Example: name + ".amount > 0",
			Place: model.Place{Input: table + 1, Key: model.KeySourceWhere},
		})
	return append([]form.Field{head}, form.Inner(append(append(fields, filter), f.tableFields(table, place)...)...)...)
}

// swapTables exchanges a joined table and the next, or says why not.
func (f forms) swapTables(table int) bool {
	s := f.s
	if table < 0 || table+1 >= len(s.Step().Sources) {
		return false
	}
	step, err := edit.SwapTables(s.Step(), table)
	if err != nil {
		s.Warn("%s", err)
		return false
	}
	s.Edit("move a table", step)
	if table == 0 {
		s.Say("The result has the same rows, now in the order of %s.", edit.SourceOf(step.Sources[0]))
	}
	return true
}

// match lists the fields that say how a table's rows meet those before it.
func (f forms) match(table int) []form.Field {
	s, step, place := f.s, f.s.Step(), model.Place{Input: table + 1}
	in := step.Sources[table]
	var fields []form.Field
	if !step.Spec().KeepsRows {
		fields = append(fields, form.Choice(form.Setting[string]{
			S: s, Label: "Join", Help: "Which rows the join keeps.", Now: in.JoinType,
			Set: func(joinType string) {
				s.Change("set the join", func(s *model.Step) { *s = edit.SetJoinType(*s, table, joinType) })
			},
		}, joinTypes...).At(place, model.KeyJoinType))
	}
	for i, key := range in.JoinMap {
		fields = append(fields, form.Field{
			Label: "Key", Value: form.Shown(guide.DescribeTypedKey(key), "", themes.Plain), Edit: func() { guide.Key(s, table, i) },
			Help:  fmt.Sprintf("Rows match where these are equal. %s shows how many did.", s.Key("matches")),
			Clear: remove(s, "a key", func(s *model.Step) *[]model.JoinKey { return &s.Sources[table].JoinMap }, i),
		}.At(place, model.KeyJoinMap))
	}
	add := form.Button("Add a key", "Match one more pair of columns.", func() { guide.Key(s, table, len(in.JoinMap)) })
	if len(in.JoinMap) == 0 {
		add = add.At(place, model.KeyJoinMap)
	}
	fields = append(fields, add,
		expression(form.Of(s, "And where", "keys only", "A further condition for a match, such as a range of dates.",
			func(s *model.Step) *string { return &s.Sources[table].JoinWhere }),
			formula.Request{
				Title: "Match", Subject: "rows match only where this is true too",
				Place: model.Place{Input: table + 1, Key: model.KeyJoinWhere},
			}),
		form.Toggle(form.Of(s, "NULLs match", "", "Let a NULL key match another NULL.",
			func(s *model.Step) *bool { return &s.Sources[table].NullsMatch })),
	)
	if !step.Spec().KeepsRows {
		return fields
	}
	fields = append(fields, form.Choice(form.Of(s, "If several", "", "What to do when a row has more than one match.",
		func(s *model.Step) *string { return &s.Sources[table].OnMultiple }), onMultiples...).At(place, model.KeyOnMultiple))
	if cmp.Or(in.OnMultiple, "error") == "error" && len(in.OrderBy) == 0 {
		return fields
	}
	order := form.Of(s, "Ordered by", "input order", "The columns that say which match is first, ascending.",
		func(s *model.Step) *[]string { return &s.Sources[table].OrderBy })
	columns := func() []edit.Offer { return pick.Bare(pick.OfTable(s, table)) }
	return append(fields, form.Columns(order, columns).At(place, model.KeyOrderBy))
}
