package reading

import (
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/tui/internal/form"
)

// IsText reports whether a name is that of a file of separated values.
func IsText(name string) bool {
	format, isFile := datafile.FormatOf(name)
	return isFile && format.Delimited()
}

// IsWorkbook reports whether a name is that of a workbook.
func IsWorkbook(name string) bool {
	format, isFile := datafile.FormatOf(name)
	return isFile && format.HasSheets
}

// Formats lists the values of the option format.
func Formats() (formats []form.Option) {
	for _, name := range datafile.FormatNames() {
		formats = append(formats, form.Option{Value: name, Detail: map[string]string{model.FixedFormat: "fixed-width text"}[name]})
	}
	return formats
}

// traits says which groups of options apply to a source.
type traits struct{ text, sheets, paths, fixed, copybook bool }

// traits goes by the files that were found where a pattern leaves the format open.
func (o *options) traits() traits {
	in := o.input()
	if options := in.SourceOptions; options.Copybook != "" || options.CutsLines() {
		return traits{fixed: options.CutsLines(), copybook: options.Copybook != ""}
	}
	if format, known := datafile.FormatFor(in.Source, in.SourceOptions.Format); known {
		return traits{text: format.Delimited(), sheets: format.HasSheets, paths: format.HasPaths}
	}
	return traits{
		text:   datafile.IsPattern(in.Source),
		sheets: len(o.found.Sheets) > 0 || in.SourceOptions.Sheet != "",
		paths:  len(o.found.Paths) > 0 || in.SourceOptions.Path != "",
	}
}

func (o *options) formatField() form.Field {
	unset := "by extension"
	if o.input().Source == model.Pipe {
		unset = "csv"
	}
	format := option(o, "Format", unset, "The kind of file, where its name does not say.",
		func(o *model.SourceOptions) *string { return &o.Format })
	const byCopybook = "COBOL records"
	if o.traits().copybook {
		format.Now = byCopybook
	}
	format.Set = func(name string) {
		if name == byCopybook {
			o.reader.pickCopybook(o.table)
		} else {
			o.reader.setLayout(o.table, model.SourceOptions{Format: name})
		}
	}
	return form.Choice(format, append(Formats(), form.Option{Value: byCopybook, Detail: "by a copybook"})...)
}

// withFormat puts the format first where the name leaves it open, and else before the last field.
func (o *options) withFormat(fields []form.Field) []form.Field {
	if source := o.input().Source; source == model.Pipe || !datafile.IsFile(source) {
		return slices.Insert(fields, 0, o.formatField())
	}
	return slices.Insert(fields, len(fields)-1, o.formatField())
}

func (o *options) pathField() form.Field {
	var paths []form.Option
	for _, path := range o.found.Paths {
		paths = append(paths, form.Option{Value: path})
	}
	paths = append(paths, form.Option{Value: ".", Label: "the whole object", Detail: "as one row"})
	return form.OpenChoice(option(o, "Path", "detect", "The keys that lead to the array of records, with dots between them.",
		func(o *model.SourceOptions) *string { return &o.Path }), paths...)
}
