package reading

import (
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/form"
	"weft/tui/internal/guide"
	"weft/tui/internal/pick"
)

func (o *options) pickColumn() {
	listed := pick.Bare(pick.OfTable(o.s, o.table))[:len(o.input().SourceColumns)]
	o.s.Dialogs.Open(pick.Column("Column to Read Another Way", listed, func(offer edit.Offer) { o.openColumn(offer.Name) }))
}

func (o *options) openColumn(name string) {
	o.s.Dialogs.Open(form.NewDialog(o.s, "Reading "+name, func() []form.Field { return o.columnFields(name) }))
}

// columnForm edits one entry of source_columns.
type columnForm struct {
	*options
	column model.SourceColumn
}

const inherited = "the file's"

// spelling edits a key that goes with a type. implied is the one that a text column takes once it has the key.
func (f *columnForm) spelling(label, help, implied string, value *string) form.Setting[string] {
	return form.Setting[string]{S: f.s, Label: label, Unset: inherited, Help: help, Now: *value, Set: func(text string) {
		*value = text
		if (f.column.DType == "text" || f.column.DType == "") && text != "" {
			f.column.DType = implied
		}
		f.s.Change("say how to read "+f.column.Source, func(step *model.Step) { *step = edit.ReadColumn(*step, f.table, f.column) })
	}}
}

// answerSetting edits a key that changes what an inspection finds.
func answerSetting[T any](f *columnForm, label, unset, help string, value *T) form.Setting[T] {
	return form.Setting[T]{S: f.s, Label: label, Unset: unset, Help: help, Now: *value, Set: func(changed T) {
		*value = changed
		f.s.Edit("say how to read "+f.column.Source, edit.WithColumn(f.s.Step(), f.table, f.column))
		guide.Reinspect(f.s, f.table)
	}}
}

func (o *options) columnFields(name string) []form.Field {
	f := &columnForm{options: o, column: model.SourceColumn{Source: name}}
	columns, column := o.input().SourceColumns, &f.column
	if i := slices.IndexFunc(columns, func(c model.SourceColumn) bool { return c.Source == name }); i >= 0 {
		*column = columns[i]
	}
	fields := []form.Field{
		form.Type(f.spelling("Type", "A value that does not fit becomes NULL, and is counted as lost.", "text", &column.DType)).Fixed(),
		form.Choice(f.spelling("Decimal mark", "The mark before a number's fraction.", "numeric", &column.Decimal), decimals...),
		form.Choice(f.spelling("Thousands", "The mark between a number's thousands.", "numeric", &column.Thousands), thousands...),
		form.OpenChoice(f.spelling("Date format", "How its dates are spelled. Pick a pattern, or type one.",
			"date", &column.DateFormat), dateFormats...),
		firstYearField(answerSetting(f, "First year", inherited, firstYearHelp, &column.FirstYear)),
		form.Choice(answerSetting(f, "Percent", inherited, percentHelp, &column.Percent), percents...),
		form.List(answerSetting(f, "Other names", "none", "Its names in other files, with commas between them.", &column.Aliases)),
		form.Toggle(answerSetting(f, "Optional", "", "Let a file lack the column, which is then NULL in its rows.", &column.Optional)),
	}
	if !o.traits().fixed {
		return fields
	}
	// The step names the columns of such a file, so none has other names or is missing.
	return slices.Concat(fields[:1], []form.Field{
		form.Count(answerSetting(f, "Implied decimals", "none", "The places of a number without a mark: with 2, 1250 is 12.50.",
			&column.ImpliedDecimals), 0),
		form.Count(answerSetting(f, "Start", "after the last", "Its first character, from 1.", &column.Start), 1).Fixed(),
		form.Count(answerSetting(f, "Width", "none yet", "Its number of characters.", &column.Width), 1).Fixed(),
	}, fields[1:len(fields)-2])
}
