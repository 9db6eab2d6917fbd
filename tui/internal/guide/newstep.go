package guide

import (
	"cmp"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/connections"
	"weft/tui/internal/dialog"
	"weft/tui/internal/pick"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// recipe is one entry of the new-step menu.
type recipe struct {
	// label is the common name, and alias PowerCenter's.
	label, alias, detail string
	// step is what the new step starts as. Its name is made free, and an empty one comes from the source.
	step model.Step
	// then, if set, asks for the rest, once the source has been read.
	then func(*session.Session)
}

var recipes = []recipe{
	{"Extract", "Source Qualifier", "read a file, a table or a step", model.Step{}, nil},
	{"Compute", "Expression", "add a calculated column", model.Step{Name: "computed"}, compute},
	{"Filter", "", "keep the rows that meet a test", model.Step{Name: "filtered"}, func(s *session.Session) { s.Do("source-filter") }},
	{"Sort", "Sorter", "put the rows in order", model.Step{Name: "sorted"}, sortRows},
	{
		"Summarize", "Aggregator", "group rows and total them",
		model.Step{Name: "summary", Aggregate: true, AggregationType: model.Last}, summarize,
	},
	{"Distinct", "", "drop repeated rows", model.Step{Name: "unique_rows"}, func(s *session.Session) { s.Do("distinct") }},
	{"Join", "Joiner", "pair the rows of two tables", model.Step{Name: matchedNames[model.Join], Kind: model.Join}, nil},
	{"Lookup", "", "add columns from another table", model.Step{Name: matchedNames[model.Lookup], Kind: model.Lookup}, nil},
	{"Union", "", "stack tables", model.Step{Name: "stacked", Kind: model.Union}, nil},
	{"Compare", "", "list how two tables differ", model.Step{Name: "compared", Kind: model.Compare}, nil},
	{"Pivot", "", "make a column for each value", model.Step{Name: "pivoted"}, Pivot},
	{"Unpivot", "Normalizer", "turn columns into rows", model.Step{Name: "unpivoted", Kind: model.Normalize}, Unpivot},
	{"Rank", "", "keep the top or bottom rows", model.Step{Name: "ranked"}, Rank},
	{"Route", "Router", "split rows by conditions", model.Step{Name: "routed"}, Route},
	{"Number", "Sequence Generator", "give each row a number", model.Step{Name: "numbered"}, numberRows},
	{"Upsert", "", "update a table's rows or add them", model.Step{Name: "upserted"}, writeBy(model.Upsert)},
	{"Change", "Update Strategy", "insert, update or delete by row", model.Step{Name: "changed"}, writeBy(model.Strategy)},
	{"SQL", "SQL override", "write your own SELECT", model.Step{Name: "query", Kind: model.SQL}, SQL},
	{"Call", "Stored Procedure", "run a routine of the database", model.Step{Name: "called", Kind: model.Procedure}, Procedure},
}

func writeBy(mode model.WriteMode) func(*session.Session) {
	return func(s *session.Session) { Write(s, mode) }
}

// Actions lists the ways to add to a workflow.
func Actions(s *session.Session) []action.Action {
	return []action.Action{
		{
			Name: "new-step", Title: "New Step", Hint: "new step", Help: "add a step after this one: a join, a pivot or any other kind",
			Group: action.Steps, Run: func() { s.Wizard(func() { newStep(s) }) },
		},
		{
			Name: "add-table", Title: "Add Table", Hint: "add table",
			Help:  "join another table to this step, look values up in it or stack it",
			Group: action.Shaping, Menu: true,
			Disabled: func() string {
				step := s.Step()
				takesOne := step.HasSources() && !step.Spec().Compares || step.Source != "" && step.Spec().Name == model.Extract
				return action.Unless(takesOne, "this step cannot take one; add a step that reads it")
			},
			Run: func() { AddTable(s) },
		},
		keyTypesAction(s),
	}
}

func newStep(s *session.Session) {
	items := make([]dialog.Item, len(recipes))
	for i, r := range recipes {
		label := r.label
		if r.alias != "" {
			label = screen.Pad(label, 11) + r.alias
		}
		items[i] = dialog.Item{Label: label, Detail: r.detail, Pick: func() { r.start(s) }}
	}
	s.Dialogs.Open(dialog.NewPicker("New Step", items))
}

// position is where a new step goes. It takes the place of one that is still blank.
func position(s *session.Session) int {
	if step := s.Step(); step.Equal(model.Step{Name: step.Name}) {
		return s.Index()
	}
	return s.Index() + 1
}

func (r recipe) start(s *session.Session) {
	step, at := r.step, position(s)
	switch {
	case step.Spec().NeedsNoSource():
		r.startWithoutSource(s)
	case step.Spec().Compares:
		pick.Source(s, r.label+": "+ComparedTitles[0], at, func(before edit.Ref) {
			pick.Source(s, r.label+": "+ComparedTitles[1], at, func(after edit.Ref) {
				add(s, edit.AddTable(edit.AddTable(step, before), after))
				Compare(s)
			})
		})
	case step.HasSources():
		pick.Source(s, r.label+": First Table", at, func(first edit.Ref) {
			pick.Source(s, tableTitle(step.Kind), at, func(second edit.Ref) {
				add(s, edit.AddTable(edit.AddTable(step, first), second))
				inspectAndMatch(s, "")
			})
		})
	default:
		pick.Source(s, r.label+": Source", at, func(source edit.Ref) {
			step.Name = cmp.Or(step.Name, extractOf(source).Name)
			add(s, edit.WithTable(step, 0, source.Input()))
			s.Inspect(session.Both | session.Amend)
			if r.then != nil {
				whenRead(s, func() { r.then(s) })
			}
		})
	}
}

// extractOf returns a step that reads a source, and is named after it.
func extractOf(source edit.Ref) model.Step {
	step := model.Step{Name: edit.FreeAlias(model.Step{}, source.Name), Source: source.Name, Connection: source.Connection}
	if !datafile.IsFile(source.Name) {
		step.Name += "_extract"
	}
	return step
}

// Extract adds a step that reads a source.
func Extract(s *session.Session, source edit.Ref) {
	add(s, extractOf(source))
	s.Inspect(session.Both | session.Amend)
}

// startWithoutSource is for the kinds that may read a table, and need not.
func (r recipe) startWithoutSource(s *session.Session) {
	alone, reading := "Call it once", "Call it for each row of a table…"
	if r.step.Spec().OwnSQL {
		alone, reading = "Query the database's tables", "Query a file or an earlier step…"
	}
	begin := func(step model.Step) {
		add(s, step)
		if step.Source != "" {
			Reinspect(s, 0)
		}
		r.then(s)
	}
	read := func(source edit.Ref) {
		step := r.step
		switch {
		case step.Spec().Inputs != model.NoSource:
			step = edit.WithTable(step, 0, source.Input())
		case source.Connection != "":
			add(s, extractOf(source))
			step.Tables = model.Pairs{{Name: model.Fold(edit.FreeAlias(step, source.Name)), Value: s.StepName()}}
		default:
			step.Tables = model.Pairs{{Name: model.Fold(edit.FreeAlias(step, source.Name)), Value: source.Name}}
		}
		begin(step)
	}
	items := []dialog.Item{
		{Key: "1", Label: reading, Pick: func() { pick.Source(s, r.label+": Source", position(s), read) }},
		{Key: "2", Label: alone, Pick: func() { begin(r.step) }},
	}
	if r.step.Spec().OwnSQL {
		items = append(items, dialog.Item{Key: "3", Label: "Query a connection, in its own dialect…", Pick: func() {
			connections.Choose(s, "Run the Query On", func(name string) { begin(edit.WithTable(r.step, 0, model.Input{Connection: name})) })
		}})
	}
	s.Dialogs.Open(dialog.NewChoice(r.label, items))
}

// needsNextStep reports whether keys must be read from the result of the step on show, and can be.
func needsNextStep(s *session.Session) bool {
	step := s.Step()
	return edit.HidesValues(step) && len(step.ForEach) == 0 && !step.Spec().Compares && len(step.DynamicColumns) == 0
}

// continueIn adds a step that reads the one on show, and takes over its targets and readers.
func continueIn(s *session.Session, next model.Step) {
	next.Name = edit.FreeStepName(s.Workflow(), next.Name)
	s.EditWorkflow("add the step "+next.Name, edit.Continue(s.Workflow(), s.Index(), next), s.Index()+1)
	reveal(s, 0, model.KeyTargetColumns)
}

func add(s *session.Session, step model.Step) {
	workflow, at := s.Workflow(), position(s)
	if at == s.Index() {
		workflow = edit.RemoveStep(workflow, at)
	}
	step.Name = edit.FreeStepName(workflow, step.Name)
	s.EditWorkflow("add the step "+step.Name, edit.InsertStep(workflow, at, step), at)
	reveal(s, 0, model.KeyTargetColumns)
}
