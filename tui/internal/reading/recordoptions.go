package reading

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/model/copybook"
	"weft/themes"
	"weft/tui/internal/form"
)

var (
	recordKinds = []form.Option{
		{Value: string(model.FixedRecords), Detail: "all have one length, with nothing between them"},
		{Value: string(model.LineRecords), Detail: "each is a line"},
		{Value: string(model.RDWRecords), Detail: "each starts with its length"},
	}
	byteOrders = []form.Option{
		{Value: string(model.BigEndian), Detail: "a mainframe, or AIX"}, {Value: string(model.LittleEndian), Detail: "a PC"},
	}
	floatForms = []form.Option{
		{Value: string(model.HexFloats), Detail: "a mainframe's hexadecimal form"}, {Value: string(model.IEEEFloats), Detail: "all others"},
	}
	tableRooms = []form.Option{
		{Value: string(model.CountedOccurs), Detail: "later fields follow the last occurrence"},
		{Value: string(model.FullOccurs), Detail: "records keep room for all"},
	}
)

func (o *options) recordsField(unset string, kinds []form.Option) form.Field {
	return form.Choice(option(o, "Records", unset, "How the records are kept apart.",
		func(o *model.SourceOptions) *model.Records { return &o.Records }), kinds...)
}

func (o *options) fixedFields() []form.Field {
	return slices.Concat([]form.Field{
		form.Button("Ruler…", "Add, move and remove the cuts between the columns.", func() { o.reader.openRuler(o.table) }),
		o.encodingField(), o.recordsField("lines", recordKinds[:2]),
	}, o.layoutFields())
}

// copybookFields has the options about numbers and tables only where the copybook has those.
func (o *options) copybookFields() []form.Field {
	now := o.input().SourceOptions
	book := form.Setting[string]{Label: "Copybook", Help: "The COBOL description of the records."}
	fields := []form.Field{
		book.Field(now.Copybook, themes.Plain, func() { o.reader.pickCopybook(o.table) }).Fixed(),
		form.Button("Fields and branches…", "See each field's bytes, and tie REDEFINES to the type of record.",
			func() { o.reader.openFields(o.table) }),
		o.encodingField(), o.recordsField("fixed", recordKinds),
	}
	var items []*copybook.Item
	if o.found.Layout != nil {
		items = o.found.Layout.Book.Items()
	}
	uses := func(usages ...copybook.Usage) bool {
		return slices.ContainsFunc(items, func(item *copybook.Item) bool { return slices.Contains(usages, item.Usage) })
	}
	if now.ByteOrder != "" || uses(copybook.NativeWhole, copybook.ShortFloat, copybook.LongFloat) {
		fields = append(fields, form.Choice(option(o, "Byte order", "by encoding", "Which end of COMP-5, COMP-1 and COMP-2 comes first.",
			func(o *model.SourceOptions) *model.ByteOrder { return &o.ByteOrder }), byteOrders...))
	}
	if now.Floats != "" || uses(copybook.ShortFloat, copybook.LongFloat) {
		fields = append(fields, form.Choice(option(o, "Floats", "by encoding", "How COMP-1 and COMP-2 are stored.",
			func(o *model.SourceOptions) *model.Floats { return &o.Floats }), floatForms...))
	}
	if now.Occurs != "" || slices.ContainsFunc(items, func(item *copybook.Item) bool { return item.DependingOn != nil }) {
		fields = append(fields, form.Choice(option(o, "Occurs", "detect", "How much room a table with DEPENDING ON takes.",
			func(o *model.SourceOptions) *model.Occurs { return &o.Occurs }), tableRooms...))
	}
	skipped := o.layoutFields()
	skipped[0] = form.Number(option(o, "Skip at top", "0", "How many records to leave out at the start, such as a header.",
		func(o *model.SourceOptions) **int64 { return &o.Skip }), 0)
	return append(fields, skipped[0], skipped[len(skipped)-1])
}

// firstRecord has a line for each field, with its picture and bytes.
func (o *options) firstRecord() (lines []string) {
	const mostBytes = 24
	for _, record := range o.found.Records[:min(len(o.found.Records), 1)] {
		for i, field := range record.Fields {
			place := o.found.Layout.Fields[i]
			lines = append(lines, fmt.Sprintf("%s %s  % X", place.Column, place.Describe(), field.Raw[:min(len(field.Raw), mostBytes)]))
		}
	}
	return lines
}
