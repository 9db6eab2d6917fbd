package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/form"
	"weft/tui/internal/formula"
	"weft/tui/internal/guide"
	"weft/tui/internal/pick"
	"weft/tui/internal/reading"
)

var kinds = []form.Option{
	{Value: "extract", Detail: "read one file, table or earlier step"},
	{Value: "join", Detail: "pair the rows of several tables"},
	{Value: "lookup", Detail: "add columns from other tables, and keep each row once"},
	{Value: "union", Detail: "stack several tables"},
	{Value: "normalize", Detail: "turn repeated columns into rows (unpivot)"},
	{Value: "sql", Detail: "read your own SELECT"},
	{Value: "procedure", Detail: "call a routine of the database"},
}

func (f forms) source() []form.Field {
	s, step := f.s, f.s.Step()
	kind := form.Choice(form.Setting[model.StepKind]{
		S: s, Label: "Kind", Help: "How the step reads its rows.", Now: cmp.Or(step.Kind, model.Extract), Set: func(kind model.StepKind) { guide.Kind(s, kind) },
	}, kinds...).Key("kind").Fixed()
	addTable := form.Button("Add a table", "Join another table, look values up in it, or stack it below.", func() { guide.AddTable(s) }).Key("sources")
	var fields []form.Field
	switch step.Kind {
	case model.Join, model.Lookup, model.Union:
		for table := range step.Sources {
			fields = append(fields, f.table(table)...)
		}
		fields = append(fields, addTable)
	case model.SQL:
		query := form.Setting[string]{Label: "Query", Unset: "none yet", Help: "One SELECT. It can read the database's tables and those declared below."}
		fields = []form.Field{query.Field(step.SQL, themes.Function, func() { guide.SQL(s) }).Key("sql").Fixed()}
	case model.Procedure:
		fields = append(f.soleTable(), f.procedure()...)
	case model.Normalize:
		fields = append(f.soleTable(), f.unpivot()...)
	default:
		if fields = f.soleTable(); step.Source != "" {
			fields = append(fields, addTable)
		}
	}
	return slices.Concat([]form.Field{kind}, fields, f.declared())
}

func (f forms) sourceField(label string, table int) form.Field {
	v := form.Setting[string]{Label: label, Unset: "none yet", Help: "A file, a database table or an earlier step. Its name may hold {variables}."}
	source := edit.Table(f.s.Step(), table).Source
	if filled, err := f.s.Workflow().Variables.Expand(source); err == nil && filled != source {
		source = fmt.Sprintf("%s (from %s)", filled, source)
	}
	return v.Field(source, themes.Plain, func() { guide.Source(f.s, table) }).Fixed()
}

// tableFields lists what every table has: how a file is read, and its name in expressions.
func (f forms) tableFields(table int, place model.Place) []form.Field {
	s, step := f.s, f.s.Step()
	in := edit.Table(step, table)
	var fields []form.Field
	if datafile.IsFile(in.Source) {
		options := form.Setting[string]{Label: "Reading", Unset: "as detected", Help: "How the file is read: separator, header, encoding, numbers and dates."}
		fields = append(fields, options.Field(reading.Describe(in.SourceOptions), themes.Plain, func() { f.reader.Open(table) }).At(place, "source_options").Fixed())
	}
	if step.Kind == model.Union {
		return fields
	}
	alias := form.Setting[string]{S: s, Label: "Alias", Unset: edit.TableName(step, table), Now: in.Alias, Help: "What expressions call the table.", Set: func(alias string) {
		s.Edit("set an alias", edit.SetAlias(s.Step(), table, alias))
	}}
	return append(fields, form.Text(alias, func(alias string) error { return edit.CheckAlias(edit.SetAlias(step, table, ""), alias) }).At(place, "alias", "source_alias"))
}

func (f forms) soleTable() []form.Field {
	s, step := f.s, f.s.Step()
	source := f.sourceField("Source", 0).Key("source")
	if step.Kind == model.Procedure {
		source.Value = form.Shown(step.Source, "none: call it once", themes.Plain)
		source.Help = "With a source, the routine is called for each of its rows."
		source.Clear = func() { s.Edit("call it once", edit.SetSource(step, 0, "")) }
	}
	if step.Source == "" {
		return []form.Field{source.Fixed()}
	}
	return append([]form.Field{source}, form.Inner(f.tableFields(0, model.Place{})...)...)
}

func (f forms) procedure() []form.Field {
	s, step := f.s, f.s.Step()
	name := form.Setting[string]{Label: "Routine", Unset: "none yet", Help: "A procedure, function or macro. Only a run calls it; its outputs are empty until then."}
	list := func(s *model.Step) *[]string { return &s.Arguments }
	request := func(i int) formula.Request {
		return formula.Request{Title: fmt.Sprint("Argument ", i+1), Subject: "of " + step.Procedure, Example: "table.id", Place: model.Place{Row: i + 1, Key: "arguments"}}
	}
	fields := []form.Field{name.Field(step.Procedure, themes.Plain, func() { guide.Procedure(s) }).Key("procedure").Fixed()}
	for i := range step.Arguments {
		argument := expression(form.Of(s, request(i).Title, "", "An expression for the routine's parameter.", func(s *model.Step) *string { return &s.Arguments[i] }), request(i))
		argument.Clear = remove(s, "an argument", list, i)
		fields = append(fields, form.Inner(movable(s, argument, list, i))...)
	}
	return append(fields, form.Inner(form.Button("Add an argument", "Pass one more value to the routine.", func() {
		added := request(len(step.Arguments))
		added.Accept = func(text string) {
			s.Change("add an argument", func(s *model.Step) { s.Arguments = append(s.Arguments, text) })
		}
		formula.Open(s, added)
	}).Key("arguments"))...)
}

func (f forms) unpivot() []form.Field {
	s, unpivot := f.s, f.s.Step().Normalize
	if unpivot == nil || len(unpivot.Values) == 0 {
		return []form.Field{form.Button("Columns to turn into rows", "Pick the repeated columns.", func() { guide.Unpivot(s) }).Key("normalize")}
	}
	columns := func() []edit.Offer { return pick.OfTable(s, 0) }
	change := func(how func(*model.Unpivot)) {
		step := s.Step().Clone()
		how(step.Normalize)
		s.Edit("change the unpivot", edit.FollowUnpivot(s.Step(), step))
	}
	made := func(label, help string, at func(*model.Unpivot) *string) form.Setting[string] {
		return form.Setting[string]{S: s, Label: label, Unset: "none", Help: help, Now: *at(unpivot), Set: func(name string) {
			change(func(u *model.Unpivot) { *at(u) = name })
		}}
	}
	var fields []form.Field
	for i, list := range unpivot.Values {
		head := form.Name(made("Values in", "The new column that holds the values.", func(u *model.Unpivot) *string { return &u.Values[i].Name }), nil)
		from := form.Setting[[]string]{S: s, Label: "From", Help: "The columns that become rows, in order.", Now: list.Values, Set: func(names []string) {
			change(func(u *model.Unpivot) { u.Values[i].Values = names })
		}}
		fields = append(fields, head.Key("normalize").Entry(func() { change(func(u *model.Unpivot) { u.Values = slices.Delete(u.Values, i, i+1) }) }))
		fields = append(fields, form.Inner(form.Columns(from, columns).Fixed())...)
	}
	return append(fields,
		form.Text(made("Names in", "A new column for the name of the column that each value came from.", func(u *model.Unpivot) *string { return &u.Label }), nil),
		form.Text(made("Position in", "A new column for that column's position in the list, from 1.", func(u *model.Unpivot) *string { return &u.Index }), nil),
		form.Text(made("Row number in", "A new column for the number of the input row.", func(u *model.Unpivot) *string { return &u.Key }), nil),
		form.Button("Another list of columns", "Turn a second set of columns into rows alongside, such as costs beside sales.", func() {
			help := fmt.Sprintf("Tick %d, in the order of %s.", len(unpivot.Values[0].Values), strings.Join(unpivot.Values[0].Values, ", "))
			s.Dialogs.Open(pick.Columns("Columns to Turn into Rows", help, columns(), nil, func(names []string) {
				change(func(u *model.Unpivot) {
					u.Values = append(u.Values, model.List{Name: fmt.Sprint("value", len(u.Values)+1), Values: names})
				})
			}))
		}),
	)
}

func (f forms) declared() []form.Field {
	s, step := f.s, f.s.Step()
	fields := []form.Field{{}, form.Heading("Tables for subqueries")}
	if step.Kind == model.SQL {
		fields[1] = form.Heading("Tables for the query")
	}
	for i, table := range step.Tables {
		name := form.Setting[string]{S: s, Label: "Name", Now: table.Name, Help: "What the step calls this table.", Set: func(name string) {
			s.Edit("rename "+table.Name, edit.RenameDeclared(s.Step(), i, name))
			if strings.Contains(model.Fold(step.SQL), model.Fold(table.Name)) {
				s.Warn("The query still says %s. Change it to %s where it means this table.", table.Name, name)
			}
		}}
		source := form.Of(s, "Source", "", "A file, a database table or an earlier step.", func(s *model.Step) *string { return &s.Tables[i].Value })
		fields = append(fields, form.Name(name, func(name string) error { return edit.CheckAlias(step, name) }).Key("tables").
			Entry(remove(s, table.Name, func(s *model.Step) *[]model.Pair { return (*[]model.Pair)(&s.Tables) }, i)))
		fields = append(fields, form.Inner(source.Field(table.Value, themes.Plain, func() { pick.Source(s, "Source of "+table.Name, s.Index(), source.Set) }).Fixed())...)
	}
	return append(fields, form.Button("Declare a table", "Name a file, table or step, so that select(…) or the step's SQL can read it.", func() { guide.Declare(s) }))
}
