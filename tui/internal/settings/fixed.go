package settings

import (
	"cmp"
	"fmt"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/form"
	"weft/tui/internal/guide"
	"weft/tui/internal/screen"
)

var (
	aligns = []form.Option{
		{Label: "by type", Detail: "numbers right, all else left"}, {Value: string(model.AlignLeft)}, {Value: string(model.AlignRight)},
	}
	pads = []form.Option{{Label: "space"}, {Value: "0", Label: "zeros", Detail: "after the sign: -007"}, {Value: "*"}}
)

// fixedField has the settings of a row's field in a fixed-width file.
func (f forms) fixedField(r row) []form.Field {
	return []form.Field{
		form.Count(ofRow(f, r, "Width", "none yet", "The characters of its field. A wider value stops the step.",
			func(c *model.TargetColumn) *int64 { return &c.Width }), 1).At(r.place, model.KeyWidth),
		form.Choice(ofRow(f, r, "Align", "", "At which side of its field a value stands.",
			func(c *model.TargetColumn) *model.Align { return &c.Align }), aligns...).At(r.place, model.KeyAlign),
		form.OpenChoice(ofRow(f, r, "Pad", "", "The character that fills the rest of the field. Pick one, or type it.",
			func(c *model.TargetColumn) *string { return &c.Pad }), pads...).At(r.place, model.KeyPad),
	}
}

// fixedFields opens the list of the line's fields.
func (f forms) fixedFields() form.Field {
	var width int64
	for _, column := range f.s.Step().TargetColumns {
		if !column.IsVariable() {
			width += column.Width
		}
	}
	v := form.Setting[string]{Label: "Fields", Help: "The width, alignment and padding of each column."}
	return v.Field(screen.Count(width, "character")+" in a line", themes.Plain, func() {
		f.s.Dialogs.Open(form.NewDialog(f.s, "Fields of a Line", f.line))
	}).Fixed()
}

func (f forms) line() []form.Field {
	var fields []form.Field
	start := int64(1)
	for i, column := range f.s.Step().TargetColumns {
		if column.IsVariable() {
			continue
		}
		r := row{model.Place{Step: f.s.Index() + 1, Row: i + 1}, func(s *model.Step) *model.TargetColumn { return &edit.Rows(*s, 0)[i] }}
		v := form.Setting[string]{Label: column.Target, Unset: "no width yet", Help: "Its width, alignment and padding."}
		fields = append(fields, v.Field(describeField(column, start), themes.Plain, func() {
			f.s.Dialogs.Open(form.NewDialog(f.s, "Field of "+column.Target, func() []form.Field { return f.fixedField(r) }))
		}).Fixed())
		start += column.Width
	}
	return append(fields,
		form.Button("Fill in missing widths", "Give each column that has no width room for its longest value.", func() { guide.GiveWidths(f.s) }),
		form.Button("Fit all widths", "Make every column as wide as its longest value.", func() { guide.FitWidths(f.s) }))
}

func describeField(column model.TargetColumn, start int64) string {
	if column.Width == 0 {
		return ""
	}
	text := fmt.Sprintf("%d wide, at %d–%d", column.Width, start, start+column.Width-1)
	if column.Align != "" {
		text += ", " + string(column.Align)
	}
	if cmp.Or(column.Pad, " ") != " " {
		text += ", padded with " + column.Pad
	}
	return text
}

// formatField gives the columns their widths once the format needs them.
func (f forms) formatField(options ...form.Option) form.Field {
	format := form.Of(f.s, "Format", "by extension", "The kind of file, where its name does not say. For - it is csv.",
		func(s *model.Step) *string { return &s.TargetOptions.Format })
	format.Set = func(name string) {
		f.s.Change("set format", func(step *model.Step) { edit.SetTargetFormat(step, name) })
		if name == model.FixedFormat {
			guide.GiveWidths(f.s)
		}
	}
	return form.Choice(format, options...)
}

// header is ticked by default, except in a fixed-width file.
func (f forms) header() form.Field {
	v := form.Of(f.s, "Header", "", "Write the columns' names first.", func(s *model.Step) **bool { return &s.TargetOptions.Header })
	if f.s.Step().TargetOptions.Format != model.FixedFormat {
		return form.OnByDefault(v)
	}
	return form.Toggle(form.Setting[bool]{Label: v.Label, Help: v.Help, Now: v.Now != nil && *v.Now, Set: func(on bool) {
		if on {
			v.Set(&on)
		} else {
			v.Set(nil)
		}
	}})
}
