package checks

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/dialog"
	"weft/tui/internal/formula"
	"weft/tui/internal/jobs"
	"weft/tui/internal/pick"
)

const suggestJob, keysJob = "suggest expectations", "columns to look in"

var kinds = []struct {
	test          model.Setting
	label, detail string
}{
	{model.KeyUnique, "Unique", "no two rows have the same key"},
	{model.KeyNotNull, "Not NULL", "columns that every row fills"},
	{model.KeyEach, "Each row", "a condition, such as result.amount >= 0"},
	{model.KeyExistsIn, "Exists in", "values that another table must have"},
	{model.KeyOverall, "Overall", "a condition on sums or other summaries"},
	{model.KeyMinRows, "Fewest rows", "guard against an empty or cut file"},
	{model.KeyMaxRows, "Most rows", "guard against a doubled file"},
}

// add offers the kinds of expectation, and below them those that the cursor's column meets now.
func (c *Checks) add() {
	s := c.s
	var items []dialog.Item
	for _, kind := range kinds {
		items = append(items, dialog.Item{Label: kind.label, Detail: kind.detail, Pick: func() {
			c.askFor(kind.test, model.Expectation{}, len(s.Step().Expect), c.append)
		}})
	}
	picker := dialog.NewPicker("Expect", items)
	picker.OnClose = func() { s.Jobs.Cancel(suggestJob) }
	s.Dialogs.Open(picker)
	row, hasRow := s.Row()
	if !hasRow {
		return
	}
	r, workflow := s.Runner, s.Workflow()
	request := runner.PreviewRequest{Step: s.StepName(), Lenient: true}
	jobs.Start(s.Jobs, suggestJob, func(ctx context.Context) (runner.Profile, error) {
		return r.Profile(ctx, workflow, request, row.Target)
	}, func(profile runner.Profile, _ error) {
		picker.SetItems(append(items, c.Suggestions(profile)...))
	})
}

func (c *Checks) append(expectation model.Expectation) {
	c.s.Change("expect "+expectation.Title(), func(step *model.Step) { step.Expect = append(step.Expect, expectation) })
}

// ask changes the test of the expectation at a position.
func (c *Checks) ask(old model.Expectation, i int, set func(model.Expectation)) {
	test := model.KeyEach
	if tests := old.Tests(); len(tests) > 0 {
		test = tests[0]
	}
	c.askFor(test, old, i, set)
}

// askFor asks for one test, starting from what old has. set gets an expectation with that test alone.
func (c *Checks) askFor(test model.Setting, old model.Expectation, i int, set func(model.Expectation)) {
	made := model.Expectation{Name: old.Name, OnFail: old.OnFail}
	done := func() { set(made) }
	switch test {
	case model.KeyUnique:
		c.askColumns("Unique", "No two rows have the same values in all of these.", old.Unique, into(&made.Unique, done))
	case model.KeyNotNull:
		c.askColumns("Not NULL", "Every row has a value in each of these.", old.NotNull, into(&made.NotNull, done))
	case model.KeyEach:
		request := formula.Request{Title: "Each Row", Subject: "must be true for every row", Example: "result.amount >= 0", Text: old.Each}
		if row, hasRow := c.s.Row(); hasRow {
			request.Offered = exprparse.ColumnRef("result", row.Target)
		}
		c.askCondition(request, model.Place{Row: i + 1, Key: test}, into(&made.Each, done))
	case model.KeyOverall:
		request := formula.Request{Title: "Overall", Subject: "must be true of the whole result", Example: "func.sum(result.amount) == 0", Text: old.Overall}
		c.askCondition(request, model.Place{Row: i + 1, Key: test}, into(&made.Overall, done))
	case model.KeyMinRows:
		c.askCount("Fewest Rows", old.MinRows, into(&made.MinRows, done))
	case model.KeyMaxRows:
		c.askCount("Most Rows", old.MaxRows, into(&made.MaxRows, done))
	case model.KeyExistsIn:
		c.askMembership(old.ExistsIn, into(&made.ExistsIn, done))
	}
}

// into returns a function that stores an answer and goes on.
func into[T any](field *T, then func()) func(T) {
	return func(answer T) {
		*field = answer
		then()
	}
}

func (c *Checks) askColumns(title, help string, now []string, set func([]string)) {
	c.s.Dialogs.Open(pick.Columns(title, help, pick.Results(c.s, true), now, set))
}

func (c *Checks) askCondition(request formula.Request, place model.Place, set func(string)) {
	request.Place = place
	request.Accept = func(text string) {
		if text != "" {
			set(text)
		}
	}
	formula.Open(c.s, request)
}

func (c *Checks) askCount(title string, now *int64, set func(*int64)) {
	offered := "1"
	if now != nil {
		offered = strconv.FormatInt(*now, 10)
	}
	c.s.Dialogs.Open(dialog.NewPrompt(title, "Rejected rows do not count.", offered, func(text string) error {
		count, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil || count < 0 {
			return errors.New("Type a whole number, with digits only.")
		}
		set(&count)
		return nil
	}))
}

func (c *Checks) askMembership(old *model.Membership, set func(*model.Membership)) {
	s := c.s
	if old == nil {
		old = &model.Membership{}
	}
	c.askColumns("Exists In: Columns", "The columns whose values the other table must have.", old.Columns, func(columns []string) {
		pick.Source(s, "Exists In: Table", s.Index(), func(source edit.Ref) {
			made := &model.Membership{Columns: columns, Source: source.Name, Connection: source.Connection}
			if source.Is(edit.SourceOf(old.Input())) {
				made.SourceOptions = old.SourceOptions
			}
			r, workflow := s.Runner, s.Workflow()
			request := runner.InspectRequest{Step: s.Index(), Input: made.Input(), Quick: true}
			jobs.Start(s.Jobs, keysJob, func(ctx context.Context) (runner.Inspection, error) {
				return r.Inspect(ctx, workflow, request)
			}, func(found runner.Inspection, _ error) {
				// For a table that cannot be read yet, the picker takes any name.
				c.askKeys(made, pick.Offers(found.Columns), set)
			})
		})
	})
}

// askKeys asks for the other table's column for each of the step's that has none yet.
func (c *Checks) askKeys(made *model.Membership, offers []edit.Offer, set func(*model.Membership)) {
	if len(made.Keys) == len(made.Columns) {
		if slices.Equal(made.Keys, made.Columns) {
			made.Keys = nil
		}
		set(made)
		return
	}
	column := made.Columns[len(made.Keys)]
	c.s.Dialogs.Open(pick.Column("Look for "+column+" In", offers, func(offer edit.Offer) {
		made.Keys = append(made.Keys, offer.Name)
		c.askKeys(made, offers, set)
	}).StartAt(column))
}
