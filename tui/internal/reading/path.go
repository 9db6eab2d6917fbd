package reading

import (
	"weft/engine/datafile"
	"weft/model"
	"weft/tui/internal/form"
)

func hasPaths(name string) bool {
	format, isFile := datafile.FormatOf(name)
	return isFile && format.HasPaths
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
