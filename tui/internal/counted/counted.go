// Package counted is the column that a frequency table or its clusters are about, and the edits that they make to it.
package counted

import (
	"context"
	"fmt"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// mostListed bounds the values that one edit lists. The engine tests each row against all of them.
const mostListed = 2000

// Column is one column of some rows of the step on show.
type Column struct {
	Session *session.Session
	Rows    runner.PreviewRequest
	Name    string
}

// Counter returns the work that counts the values, as the workflow stands now.
func (c Column) Counter(holding string, order runner.TallyOrder, limit int) func(context.Context) (runner.Frequencies, error) {
	r, workflow := c.Session.Runner, c.Session.Workflow()
	request := runner.FrequencyRequest{Rows: c.Rows, Column: c.Name, Holding: holding, Order: order, Limit: limit}
	return func(ctx context.Context) (runner.Frequencies, error) { return r.Frequencies(ctx, workflow, request) }
}

// Label names the column, and its rows unless they are the step's.
func (c Column) Label() string {
	if c.Rows.Source {
		return c.Name + " in the source"
	}
	return c.Name
}

func (c Column) refuseEdit(values int) error {
	switch {
	case c.Rows.Match.Table > 0:
		return fmt.Errorf("these rows are not the step's. %s goes back to them", c.Session.Key("source-rows"))
	case values > mostListed:
		return fmt.Errorf("one edit lists at most %s, and these are %s. Take fewer, or put them in a table to look up",
			screen.Count(mostListed, "value"), screen.Number(values))
	}
	return nil
}

// Filter keeps or drops the rows that have some values.
func (c Column) Filter(column model.Column, values []model.Cell, keep bool) error {
	if err := c.refuseEdit(len(values)); err != nil {
		return err
	}
	for _, value := range values {
		if !edit.CanFilter(column.Type, value) {
			return fmt.Errorf("values of type %s cannot be compared", column.Type)
		}
	}
	s := c.Session
	step, condition := edit.AddFilter(s.Step(), edit.Filter{Column: column, Values: values, Keep: keep, OfSource: c.Rows.Source})
	s.Edit("filter by "+column.Name, step)
	s.Say("Added the filter %s", condition)
	return nil
}

// Recoder recodes the values of a column, on the row that gives them.
type Recoder struct {
	column  Column
	counted edit.Counted
	row     int
	natural model.Type
}

// Recoder finds the row, or says why the values cannot be recoded.
func (c Column) Recoder(column model.Column) (Recoder, error) {
	if err := c.refuseEdit(0); err != nil {
		return Recoder{}, err
	}
	r := Recoder{column: c, counted: edit.Counted{Column: column, OfSource: c.Rows.Source}}
	natural := c.Session.Outline().Natural
	var err error
	if r.row, err = edit.RowToRecode(c.Session.Step(), r.counted, natural); err == nil && r.row < len(natural) {
		r.natural = natural[r.row]
	}
	return r, err
}

// Recode makes one edit, and says so.
func (r Recoder) Recode(recodings []model.Recoding) error {
	if err := r.column.refuseEdit(len(recodings)); err != nil {
		return err
	}
	s := r.column.Session
	name := s.Step().TargetColumns[r.row].Target
	s.Change("recode "+name, func(step *model.Step) {
		edit.RecodeCounted(&step.TargetColumns[r.row], r.counted, r.natural, recodings)
	})
	done := fmt.Sprintf("Recoded %s of %s.", screen.Count(len(recodings), "value"), name)
	if strings.Contains(s.Step().Having, name) {
		s.Warn("%s The result filter now meets the new ones.", done)
	} else {
		s.Say("%s", done)
	}
	return nil
}
