package mapper

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/pick"
	"weft/tui/internal/screen"
)

func (m *Mapper) editCell() {
	if column, ok := m.unfilledUnderCursor(); ok {
		m.fill(column.Name)
		return
	}
	at := m.field
	if row, _ := m.s.Row(); at == sourceField && m.layout.folded && row.Constant != "" {
		at = constantField
	} else if at == sourceField && m.layout.folded && row.Expression != "" {
		at = expressionField
	}
	switch at {
	case sourceField, rulesField:
		m.pickSource()
	case constantField:
		m.editConstant()
	default:
		m.s.Do(fieldActions[at])
	}
}

var fieldActions = map[field]string{
	nameField: "rename", typeField: "type", summaryField: "summary", sortField: "sort",
	expressionField: "expression", cleanField: "cleaners",
}

// changeRows edits the rows at some positions, unless that changes nothing.
func (m *Mapper) changeRows(label string, step model.Step, at []int, change func(*model.TargetColumn)) {
	step = edit.ChangeRows(step, m.input(), at, change)
	if !reflect.DeepEqual(step, m.s.Step()) {
		m.s.Edit(label, step)
	}
}

func (m *Mapper) changeSourceColumns(label string, step model.Step, at []int, change func(*model.SourceColumn)) {
	columns := slices.Clone(m.listed())
	for _, i := range at {
		// An inspection may have shortened the list while a picker was open.
		if i < len(columns) {
			change(&columns[i])
		}
	}
	step = edit.WithSourceColumns(step, m.table, columns)
	if !reflect.DeepEqual(step, m.s.Step()) {
		m.s.Edit(label, edit.FollowTypes(m.s.Step(), step))
	}
}

func (m *Mapper) setSource(at int, offer edit.Offer) {
	m.changeRows("read "+offer.Source, m.s.Step(), []int{at}, func(row *model.TargetColumn) {
		row.Source = offer.Source
		if !row.TypeChosen && offer.DType != "" && edit.Copies(m.s.Step(), *row) {
			row.DType = offer.DType
		}
	})
}

func (m *Mapper) pickSource() {
	at, row := m.target.Row, m.rows()[m.target.Row]
	ranked, others := m.sourceItems(row.Target, func(offer edit.Offer) { m.setSource(at, offer) })
	items := append(ranked, others...)
	none := dialog.Item{Label: "(none)", Detail: "for a constant or an expression", Pick: func() { m.setSource(at, edit.Offer{}) }}
	m.s.Dialogs.Open(dialog.NewPicker("Source of "+row.Target, append(items, none)).StartAt(row.Source))
}

func (m *Mapper) editConstant() {
	at, row := m.target.picked(), m.rows()[m.target.Row]
	help := "The same value in every row. Leave it empty for none."
	m.s.Dialogs.Open(dialog.NewPrompt("Constant of "+row.Target, help, row.Constant, func(text string) error {
		m.changeRows("set a constant", m.s.Step(), at, func(row *model.TargetColumn) { row.Constant = text })
		return nil
	}))
}

func (m *Mapper) pickType() {
	h := m.active()
	at := h.picked()
	var name, current string
	var set func(dtype string)
	if h == &m.source {
		name, current = m.sourceAt(at[0]).Source, m.sourceAt(at[0]).DType
		set = func(dtype string) {
			m.changeSourceColumns("set the type to "+dtype, m.s.Step(), at, func(c *model.SourceColumn) {
				c.DType = dtype
				c.TypeChosen = true
			})
		}
	} else {
		name, current = m.rows()[at[0]].Target, m.rows()[at[0]].DType
		set = func(dtype string) {
			m.changeRows("set the type to "+dtype, m.s.Step(), at, func(row *model.TargetColumn) {
				edit.ChooseType(m.s.Step(), row, dtype)
			})
		}
	}
	m.s.Dialogs.Open(pick.Type("Type of "+subject(name, at), current, set))
}

func subject(name string, at []int) string {
	if len(at) > 1 {
		return screen.Count(len(at), "column")
	}
	return name
}

// pickSummary also turns Summarize on, since a summary has no effect without it.
func (m *Mapper) pickSummary() {
	at := m.target.picked()
	row := m.rows()[at[0]]
	m.s.Dialogs.Open(pick.Summary("Summary of "+subject(row.Target, at), model.Aggs, row.Agg, func(agg model.Agg) {
		step := m.s.Step()
		step.Aggregate = true
		m.changeRows("choose "+pick.SummaryLabel(agg), step, at, func(row *model.TargetColumn) { row.Agg = agg })
	}))
}

func (m *Mapper) cycleSort() {
	m.target.Clamp()
	m.s.Edit("sort by "+m.rows()[m.target.Row].Target, edit.CycleSort(m.s.Step(), m.target.Row))
}

// tick also turns Distinct on, since a tick has no effect without it.
func (m *Mapper) tick() {
	const label = "tick for Distinct"
	at, step := m.active().picked(), m.s.Step()
	wasOff := !step.Distinct
	step.Distinct = true
	if m.active() == &m.source {
		ticked := wasOff || !m.listed()[at[0]].Distinct
		m.changeSourceColumns(label, step, at, func(c *model.SourceColumn) { c.Distinct = ticked })
		return
	}
	ticked := wasOff || !m.rows()[at[0]].Distinct
	m.changeRows(label, step, at, func(row *model.TargetColumn) { row.Distinct = ticked })
}

// freeName checks that a name is given, and that no other of count names is the same.
func freeName(name string, own, count int, nameAt func(int) string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("A column needs a name.")
	}
	for i := range count {
		if i != own && model.Fold(nameAt(i)) == model.Fold(name) {
			return fmt.Errorf("There is already a column named %s.", nameAt(i))
		}
	}
	return nil
}

func (m *Mapper) renameSource() {
	at, old := m.source.Row, m.sourceAt(m.source.Row).Source
	help := "The name as the table spells it now. The rows and expressions that read it follow."
	m.s.Dialogs.Open(dialog.NewPrompt("Source Column "+old, help, old, func(name string) error {
		err := freeName(name, at, len(m.listed()), func(i int) string { return m.listed()[i].Source })
		if err == nil && name != old {
			m.s.Edit("rename the source column "+old, edit.RenameSource(m.s.Step(), m.table, old, name))
		}
		return err
	}))
}

func (m *Mapper) rename() {
	m.active().Clamp()
	if m.active() == &m.source {
		m.renameSource()
		return
	}
	m.s.Wizard(m.renameTarget)
}

func (m *Mapper) renameTarget() {
	at, old := m.target.Row, m.rows()[m.target.Row].Target
	m.s.Dialogs.Open(dialog.NewPrompt("Rename "+old, "", old, func(name string) error {
		err := freeName(name, at, len(m.rows()), func(i int) string { return m.rows()[i].Target })
		if err == nil && name != old {
			m.s.Edit("rename "+old, edit.RenameTarget(m.s.Step(), m.input(), at, name))
			m.offerToUpdateReaders(old, name)
		}
		return err
	}).Completing(m.targetNames(m.rows()[at])))
}

func (m *Mapper) offerToUpdateReaders(old, name string) {
	_, readers := edit.RenameInReaders(m.s.Workflow(), m.s.Index(), old, name)
	if len(readers) == 0 || m.input() > 0 && m.s.Step().TargetColumns != nil {
		return
	}
	question := fmt.Sprintf("These later steps read %s: %s.\nShould they read %s instead?", old, strings.Join(readers, ", "), name)
	m.s.Dialogs.Open(dialog.Ask("Update Later Steps", dialog.Text(question),
		dialog.Button{Label: "Update", Press: func() {
			updated, _ := edit.RenameInReaders(m.s.Workflow(), m.s.Index(), old, name)
			m.s.EditWorkflow("update the steps that read "+old, updated, m.s.Index())
			m.s.Say("Updated %s.", screen.Count(len(readers), "later step"))
		}},
		dialog.Button{Label: "Leave Them"}, dialog.Cancel))
}
