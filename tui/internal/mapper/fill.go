package mapper

import (
	"cmp"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/model/match"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/formula"
)

// WithUnfilled extends the action that edits an expression to the target's columns that have no row yet.
func (m *Mapper) WithUnfilled(actions []action.Action) []action.Action {
	at := slices.IndexFunc(actions, func(a action.Action) bool { return a.Name == fieldActions[expressionField] })
	onRow := actions[at]
	actions[at].Disabled = m.unlessUnfilled(onRow.WhyNot)
	actions[at].Run = func() {
		if column, ok := m.unfilledUnderCursor(); ok {
			m.fillWithExpression(column.Name)
		} else {
			onRow.Run()
		}
	}
	return actions
}

// unlessUnfilled lets an action that needs a row also run on an unfilled column.
func (m *Mapper) unlessUnfilled(whyNot func() string) func() string {
	return func() string {
		if _, ok := m.unfilledUnderCursor(); ok && m.s.Scope() == action.Target {
			return ""
		}
		return whyNot()
	}
}

// fill asks for an unfilled column's value in the way that the field under the cursor stands for.
func (m *Mapper) fill(name string) {
	switch m.field {
	case constantField:
		m.fillWithConstant(name)
	case expressionField:
		m.fillWithExpression(name)
	default:
		m.pickFiller(name)
	}
}

func (m *Mapper) pickFiller(name string) {
	ranked, others := m.sourceItems(name, func(offer edit.Offer) { m.accept(name, edit.Filler{Offer: offer}) })
	computed := []dialog.Item{
		{Label: "Constant…", Detail: "the same value in every row", Pick: func() { m.fillWithConstant(name) }},
		{Label: "Expression…", Detail: "a formula", Pick: func() { m.fillWithExpression(name) }},
	}
	picker := dialog.NewPicker("Fill "+name, slices.Concat(ranked, computed, others))
	picker.Typed = func(text string) (dialog.Item, bool) {
		pick := func() { m.addFilled(model.TargetColumn{Target: name, Constant: text}) }
		return dialog.Item{Label: text, Detail: "as a constant", Pick: pick}, true
	}
	m.s.Dialogs.Open(picker)
}

// sourceItems lists the columns that a row could read: those like it with their reasons, and the others, the unread ones first.
func (m *Mapper) sourceItems(name string, pick func(edit.Offer)) (ranked, others []dialog.Item) {
	supplies, to := m.supplies(m.input()), m.destination().Table
	at := slices.IndexFunc(to.Columns, func(column match.Column) bool { return model.Fold(column.Name) == model.Fold(name) })
	if at < 0 {
		to, at = match.Table{Columns: []match.Column{{Name: name}}}, 0
	}
	readers := map[string]string{}
	for _, row := range m.rows() {
		readers[row.Source] = row.Target
	}
	item := func(offer edit.Offer, remark string) dialog.Item {
		detail := offer.DType
		if remark != "" {
			detail += " · " + remark
		}
		return dialog.Item{Label: offer.Source, Detail: detail, Pick: func() { pick(offer) }}
	}
	isTaken := func(source string) bool {
		return readers[source] != name && m.layout.target.names.Taken(readers[source])
	}
	listed := map[string]bool{}
	// A column that fills another is seldom the one that is meant.
	free := slices.DeleteFunc(slices.Clone(supplies), func(supply edit.Supply) bool { return isTaken(supply.Source) })
	for _, filler := range edit.RankSupplies(free, to, at) {
		ranked = append(ranked, item(filler.Offer, filler.Reason))
		listed[filler.Source] = true
	}
	var taken []dialog.Item
	for _, supply := range supplies {
		switch {
		case listed[supply.Source]:
		case isTaken(supply.Source):
			taken = append(taken, item(supply.Offer, "fills "+readers[supply.Source]))
		default:
			others = append(others, item(supply.Offer, cmp.Or(supply.Values...)))
		}
	}
	return ranked, append(others, taken...)
}

func (m *Mapper) fillWithConstant(name string) {
	m.s.Dialogs.Open(dialog.NewPrompt("Constant of "+name, "The same value in every row.", "", func(text string) error {
		if text != "" {
			m.addFilled(model.TargetColumn{Target: name, Constant: text})
		}
		return nil
	}))
}

func (m *Mapper) fillWithExpression(name string) {
	formula.Open(m.s, formula.Request{
		Title: "Expression", Subject: name, Example: "table.price * table.quantity",
		Place:  model.Place{Input: m.input(), Row: len(m.rows()) + 1, Key: model.KeyExpression},
		Accept: func(text string) { m.addFilled(model.TargetColumn{Target: name, Expression: text}) },
	})
}

func (m *Mapper) addFilled(row model.TargetColumn) {
	m.s.Edit("fill "+row.Target, edit.AppendRow(m.s.Step(), m.input(), row))
	m.goOnFrom(row.Target)
}

// accept fills a column from a source column, or by renaming the row that only passed that through.
func (m *Mapper) accept(name string, filler edit.Filler) {
	for _, row := range m.rows() {
		if filler.Row == "" && row.Source == filler.Source && m.s.Step().ReadsSource(row) && m.layout.target.refuses(row) {
			filler.Row = row.Target
		}
	}
	step := edit.Fill(m.s.Step(), m.input(), name, filler)
	m.s.EditWorkflow("fill "+name, m.withMatches(step, []edit.ColumnMatch{{Target: name, Filler: &filler}}), m.s.Index())
	m.goOnFrom(name)
}

// goOnFrom moves the cursor to the next required column that nothing fills, or else to a row.
func (m *Mapper) goOnFrom(name string) {
	m.target.Row = max(0, slices.IndexFunc(m.rows(), func(row model.TargetColumn) bool { return row.Target == name }))
	if m.layout.target.required > 0 {
		m.target.Row = len(m.rows())
	}
}

// targetNames lists the target's unfilled columns as new names for a row, the likeliest first.
func (m *Mapper) targetNames(row model.TargetColumn) []dialog.Item {
	unfilled := m.layout.target.unfilled
	names := make([]string, len(unfilled))
	for i, column := range unfilled {
		names[i] = column.Name
	}
	var items []dialog.Item
	for _, name := range match.LikeliestFirst(row.Target, names) {
		column, _ := m.layout.target.column(name)
		items = append(items, dialog.Item{Label: name, Detail: rulesOf(column)})
	}
	return items
}
