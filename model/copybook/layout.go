package copybook

import (
	"fmt"
	"slices"

	"weft/model"
)

// MaxRecordBytes is the size of the longest record.
const MaxRecordBytes = 64 << 20

// Layout is where a copybook's items stand in a record in which every table is full.
type Layout struct {
	Book *Book
	// Size is that of the longest record.
	Size int
	// Records has a place for each of the book's.
	Records []*Place
	// Fields are the places that are columns, in order.
	Fields []*Place
}

// Place is one occurrence of an item. Filler has none, unless it is a group of items that do.
type Place struct {
	*Item
	// Storage is set for an elementary item. Its Size is also that of a group.
	Storage
	// Offset counts from 0.
	Offset int
	// Subscripts has the occurrence, from 1, in each table that the place is in, the outermost first.
	Subscripts []int
	// Column names a field. Stem is that without its subscripts.
	Column, Stem string
	Inner        []*Place
}

// Type is that of a field's column.
func (p *Place) Type() model.Type { return p.Storage.Type(p.Usage) }

// Describe gives a field's picture and usage, as in S9(5)V99 COMP-3.
func (p *Place) Describe() string {
	if p.Picture == "" || p.Usage == Display {
		return p.Picture + string(p.Usage)
	}
	return p.Picture + " " + string(p.Usage)
}

// Layout places the items. decimalComma says that edited pictures print 1.234,5.
func (b *Book) Layout(decimalComma bool) (*Layout, error) {
	places := 0
	for _, record := range b.Records {
		count, err := countPlaces(record)
		if err != nil {
			return nil, err
		}
		if places += count; places > model.MaxColumns {
			return nil, tooManyColumns(record)
		}
	}
	placer := &placer{Layout: &Layout{Book: b}, decimalComma: decimalComma}
	for _, record := range b.Records {
		places, end, err := placer.placeAll(record, 0, nil)
		if err != nil {
			return nil, err
		}
		placer.Records = append(placer.Records, places...)
		placer.Size = max(placer.Size, end)
	}
	if len(placer.Fields) == 0 {
		return nil, faultAt(b.Records[0].Line, "the record has only FILLER, so there is no column to read")
	}
	nameColumns(placer.Fields)
	return placer.Layout, nil
}

// countPlaces counts an item's columns without making any. A table of filler that varies counts too, since it moves what follows.
func countPlaces(item *Item) (int, error) {
	each := 0
	if !item.IsGroup() && item.Name != "" {
		each = 1
	}
	for _, child := range item.Children {
		count, err := countPlaces(child)
		if err != nil {
			return 0, err
		}
		each += count
	}
	if item.DependingOn != nil {
		each = max(each, 1)
	}
	if each > model.MaxColumns || each*max(item.Occurs, 1) > model.MaxColumns {
		return 0, tooManyColumns(item)
	}
	return each * max(item.Occurs, 1), nil
}

func tooManyColumns(item *Item) error {
	what := item.Title()
	if item.Occurs > 0 {
		what = fmt.Sprintf("%s, with its OCCURS,", what)
	}
	return faultAt(item.Line, "%s makes more than 1,600 columns, the most that a step takes. Describe the items that are not needed as FILLER", what)
}

type placer struct {
	*Layout
	decimalComma bool
	// placed counts filler too, which the limit on columns does not.
	placed int
}

const mostPlaced = 100_000

// placeAll places every occurrence of an item, and returns where the last ends.
func (p *placer) placeAll(item *Item, offset int, subscripts []int) (places []*Place, end int, err error) {
	p.placed++
	if p.placed > mostPlaced {
		return nil, 0, faultAt(item.Line, "with its tables, the record has more than 100,000 items. Join its FILLER into fewer")
	}
	count, _ := countPlaces(item)
	stride := 0
	for n := 1; n <= max(item.Occurs, 1) && (n == 1 || count > 0); n++ {
		place := &Place{Item: item, Offset: offset + (n-1)*stride, Subscripts: subscripts}
		if item.Occurs > 0 {
			place.Subscripts = append(slices.Clip(subscripts), n)
		}
		if err := p.fill(place); err != nil {
			return nil, 0, err
		}
		if n == 1 {
			offset = place.Offset
			stride = place.Size
		}
		if count > 0 {
			places = append(places, place)
		}
	}
	if stride > MaxRecordBytes || offset+stride*max(item.Occurs, 1) > MaxRecordBytes {
		return nil, 0, faultAt(item.Line, "%s makes the record longer than 64 MB, the most that weft reads", item.Title())
	}
	return places, offset + stride*max(item.Occurs, 1), nil
}

// fill gives a place its size, and places the items within it.
func (p *placer) fill(place *Place) (err error) {
	if !place.IsGroup() {
		place.Storage, err = place.Item.Storage(p.decimalComma)
		place.Offset = roundUp(place.Offset, boundaryOf(place.Item))
		if place.Name != "" {
			p.Fields = append(p.Fields, place)
		}
		return err
	}
	start, end := place.Offset, place.Offset
	for _, child := range place.Children {
		if child.Redefines == nil {
			start = end
		}
		inner, childEnd, err := p.placeAll(child, start, place.Subscripts)
		if err != nil {
			return err
		}
		place.Inner = append(place.Inner, inner...)
		end = max(end, childEnd)
	}
	place.Size = end - place.Offset
	if place.Occurs > 0 {
		place.Size = roundUp(place.Size, boundaryOf(place.Item))
	}
	return nil
}

// boundaryOf is the multiple at which SYNCHRONIZED makes an item start on a mainframe, or the largest within a group.
func boundaryOf(item *Item) int {
	boundary := 1
	for _, child := range item.Children {
		boundary = max(boundary, boundaryOf(child))
	}
	if !item.Synchronized || item.IsGroup() {
		return boundary
	}
	switch s, _ := item.Storage(false); s.Class {
	case BinaryWhole:
		return min(s.Size, 4)
	case Float:
		return s.Size
	}
	return 1
}

func roundUp(size, multiple int) int { return (size + multiple - 1) / multiple * multiple }

// nameColumns puts the names of groups before those of items, until no two items have the same.
func nameColumns(fields []*Place) {
	stems, groups := map[*Item]string{}, map[*Item]*Item{}
	for _, field := range fields {
		stems[field.Item] = ColumnName(field.Name)
		groups[field.Item] = field.Parent
	}
	for changed := true; changed; {
		changed = false
		uses := map[string]int{}
		for _, stem := range stems {
			uses[model.Fold(stem)]++
		}
		for item, stem := range stems {
			if group := groups[item]; uses[model.Fold(stem)] > 1 && group != nil {
				groups[item] = group.Parent
				changed = true
				if group.Name != "" {
					stems[item] = ColumnName(group.Name) + "_" + stem
				}
			}
		}
	}
	names := &model.Names{}
	for _, field := range fields {
		field.Stem = stems[field.Item]
		name := field.Stem
		for _, subscript := range field.Subscripts {
			name += fmt.Sprint("_", subscript)
		}
		field.Column = names.AddFree(name)
	}
}
