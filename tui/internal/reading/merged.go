package reading

import (
	"weft/model"
	"weft/tui/internal/form"
)

func (o *options) mergedField() form.Field {
	return form.Choice(option(o, "Merged numbers", "ask", "Which rows have a number that is merged over several.",
		func(o *model.SourceOptions) *model.MergedNumbers { return &o.MergedNumbers }),
		form.Option{Value: string(model.MergedOnce), Detail: "the first row, as for an order's freight"},
		form.Option{Value: string(model.RepeatMerged), Detail: "each row, as for a unit price"})
}
