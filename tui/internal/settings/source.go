package settings

import (
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/form"
	"weft/tui/internal/guide"
	"weft/tui/internal/reading"
)

func (f forms) source() []form.Field {
	return slices.Concat([]form.Field{f.kind()}, formOf(f.s.Step().Kind).fields(f), f.declared())
}

func (f forms) sourceField(label string, table int) form.Field {
	v := form.Setting[string]{
		Label: label, Unset: "none yet", Help: "A file, a database table or an earlier step. Its name may hold {variables}.",
	}
	source := edit.SourceOf(edit.Table(f.s.Step(), table)).String()
	if filled, err := f.s.Workflow().Variables.Expand(source); err == nil && filled != source {
		source = fmt.Sprintf("%s (from %s)", filled, source)
	}
	ask := guide.Source
	if f.s.Step().Spec().Compares {
		ask = guide.ComparedSource
	}
	return v.Field(source, themes.Plain, func() { ask(f.s, table) }).Fixed()
}

// tableFields lists what every table has: how a file is read, and its name in expressions.
func (f forms) tableFields(table int, place model.Place) []form.Field {
	s, step := f.s, f.s.Step()
	in := edit.Table(step, table)
	var fields []form.Field
	if datafile.IsFile(in.Source) && in.Connection == "" || in.SourceOptions.NamesFormat() {
		options := form.Setting[string]{
			Label: "Reading", Unset: "as detected", Help: "How the file is read: separator, header, encoding, numbers and dates.",
		}
		field := options.Field(reading.Describe(in.SourceOptions), themes.Plain, func() { f.reader.Open(table) })
		fields = append(fields, field.At(place, model.KeySourceOptions).Fixed())
	}
	if step.Spec().Stacks() {
		return fields
	}
	alias := form.Setting[string]{
		S: s, Label: "Alias", Unset: edit.TableName(step, table), Now: in.Alias, Help: "What expressions call the table.",
		Set: func(alias string) {
			s.Edit("set an alias", edit.SetAlias(s.Step(), table, alias))
		},
	}
	check := func(alias string) error { return edit.CheckAlias(edit.SetAlias(step, table, ""), alias) }
	return append(fields, form.Text(alias, check).At(place, model.KeyAlias, model.KeySourceAlias))
}

func (f forms) soleTable() []form.Field {
	s, step := f.s, f.s.Step()
	source := f.sourceField("Source", 0).Key(model.KeySource, model.KeyConnection)
	if step.Spec().Inputs == model.OptionalSource {
		source.Value = form.Shown(edit.SourceOf(edit.Table(step, 0)).String(), "none: call it once", themes.Plain)
		source.Help = "With a source, the routine is called for each of its rows."
		source.Clear = func() { s.Edit("call it once", edit.SetSource(step, 0, edit.Ref{})) }
	}
	if step.Source == "" {
		return []form.Field{source.Fixed()}
	}
	return append([]form.Field{source}, form.Inner(f.tableFields(0, model.Place{})...)...)
}

func (f forms) declared() []form.Field {
	s, step := f.s, f.s.Step()
	fields := []form.Field{{}, form.Heading("Tables for subqueries")}
	if step.Spec().OwnSQL {
		fields[1] = form.Heading("Tables for the query")
	}
	for i, table := range step.Tables {
		name := form.Setting[string]{S: s, Label: "Name", Now: table.Name, Help: "What the step calls this table.", Set: func(name string) {
			s.Edit("rename "+table.Name, edit.RenameDeclared(s.Step(), i, name))
			if strings.Contains(model.Fold(step.SQL), model.Fold(table.Name)) {
				s.Warn("The query still says %s. Change it to %s where it means this table.", table.Name, name)
			}
		}}
		source := form.Of(s, "Source", "", "A file, a database table or an earlier step.",
			func(s *model.Step) *string { return &s.Tables[i].Value })
		fields = append(fields, form.Name(name, func(name string) error { return edit.CheckAlias(step, name) }).Key(model.KeyTables).
			Entry(remove(s, table.Name, func(s *model.Step) *[]model.Pair { return (*[]model.Pair)(&s.Tables) }, i)))
		pickSource := func() {
			guide.Declarable(s, "Source of "+table.Name, func(name string, _ edit.Ref) { source.Set(name) })
		}
		fields = append(fields, form.Inner(source.Field(table.Value, themes.Plain, pickSource).Fixed())...)
	}
	return append(fields, form.Button("Declare a table", "Name a file, table or step, so that select(…) or the step's SQL can read it.",
		func() { guide.Declare(s) }))
}
