package reading

import (
	"cmp"
	"slices"
	"strings"

	"weft/model"
	"weft/model/copybook"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/form"
	"weft/tui/internal/pick"
	"weft/tui/internal/screen"
)

// branch returns the innermost item under the cursor that shares its bytes with another, or nil.
func (f *recordFields) branch() *copybook.Item {
	if len(f.rows()) == 0 {
		return nil
	}
	f.list.Clamp()
	e := f.rows()[f.list.Row]
	item := cmp.Or(e.branch, f.layout.Fields[e.field].Item)
	for item != nil && (!item.IsBranch || item.Name == "") {
		item = item.Parent
	}
	return item
}

// tieOf returns the position of a branch's entry in the options, or -1.
func (f *recordFields) tieOf(branch *copybook.Item) int {
	return slices.IndexFunc(f.file.input().SourceOptions.Branches, func(tie model.Branch) bool {
		item, _ := f.layout.Book.Find(copybook.ParseReference(tie.Item), nil)
		return item == branch
	})
}

// setTie replaces a branch's entry by some, which may be none. The columns stay as they are.
func (f *recordFields) setTie(label string, at int, ties ...model.Branch) {
	o := f.file
	in := o.input()
	if at < 0 {
		at = len(in.SourceOptions.Branches)
	}
	old := in.SourceOptions.Branches
	in.SourceOptions.Branches = slices.Concat(old[:at], ties, old[min(at+1, len(old)):])
	o.s.Edit(label, edit.WithTable(o.s.Step(), o.table, in))
}

func (f *recordFields) untie() {
	if branch := f.branch(); branch != nil && f.tieOf(branch) >= 0 {
		f.setTie("untie "+branch.Name, f.tieOf(branch))
	}
}

// sighting is a value of a field, with the number of the first records that have it.
type sighting struct {
	value   string
	records int
}

func (f *recordFields) valuesOf(field int) (seen []sighting) {
	positions := map[string]int{}
	for _, record := range f.file.found.Records {
		if record.Fields == nil || record.Fields[field].Lost {
			continue
		}
		value := strings.Trim(record.Fields[field].Value.Text, " ")
		if _, isKnown := positions[value]; !isKnown {
			positions[value] = len(seen)
			seen = append(seen, sighting{value: value})
		}
		seen[positions[value]].records++
	}
	return seen
}

// tie asks for the field that tells a branch's records. Those with named values come first, and then those with few.
func (f *recordFields) tie() {
	const fewValues = 12
	branch := f.branch()
	if branch == nil {
		f.refusal = "Only an item that shares its bytes, marked ◆, can be tied to a type of record."
		return
	}
	var named, few, others []dialog.Item
	offered := map[*copybook.Item]bool{}
	for i, field := range f.layout.Fields {
		if offered[field.Item] || field.Item == branch || !occursOnceFor(field.Item, branch) {
			continue
		}
		offered[field.Item] = true
		seen := f.valuesOf(i)
		var examples []string
		for _, s := range seen[:min(len(seen), fewValues)] {
			examples = append(examples, cmp.Or(s.value, blankValue))
		}
		item := dialog.Item{Label: field.Stem, Detail: strings.Join(examples, ", "), Pick: func() { f.askValues(branch, i) }}
		switch {
		case len(field.Conditions) > 0:
			named = append(named, item)
		case len(seen) > 1 && len(seen) <= fewValues:
			few = append(few, item)
		default:
			others = append(others, item)
		}
	}
	f.file.s.Dialogs.Open(dialog.NewPicker("Field That Tells When to Read "+branch.Name, slices.Concat(named, few, others)))
}

func occursOnceFor(field, branch *copybook.Item) bool {
	return field == nil || (field.Occurs == 0 || branch.Within(field)) && occursOnceFor(field.Parent, branch)
}

const blankValue, otherValues = "(blank)", "(others…)"

// askValues offers the values that the first records have, and those that the copybook names.
func (f *recordFields) askValues(branch *copybook.Item, field int) {
	s, book, place := f.file.s, f.layout.Book, f.layout.Fields[field]
	tie := model.Branch{Item: book.ReferenceTo(branch).String(), Field: book.ReferenceTo(place.Item).String()}
	var offers []edit.Offer
	offer := func(value, detail string) {
		value = cmp.Or(value, blankValue)
		if at := slices.IndexFunc(offers, func(o edit.Offer) bool { return o.Source == value }); at >= 0 {
			offers[at].DType += ", " + detail
		} else {
			offers = append(offers, edit.Offer{Source: value, DType: detail})
		}
	}
	for _, seen := range f.valuesOf(field) {
		offer(seen.value, screen.Count(seen.records, "record"))
	}
	for _, condition := range place.Conditions {
		for _, value := range condition.Values {
			offer(value, condition.Name)
		}
	}
	var ticked []string
	at := f.tieOf(branch)
	if ties := f.file.input().SourceOptions.Branches; at >= 0 && ties[at].Field == tie.Field {
		for _, value := range ties[at].Values {
			offer(value, "tied")
			ticked = append(ticked, cmp.Or(value, blankValue))
		}
	}
	offer(otherValues, "type them")
	set := func(values []string) {
		tie.Values = values
		f.setTie("tie "+branch.Name, at, tie)
	}
	help := "In other records, the columns of " + branch.Name + " are NULL."
	s.Dialogs.Open(pick.Columns("Read It Where "+place.Name+" Is", help, offers, ticked, func(picked []string) {
		values := slices.DeleteFunc(slices.Clone(picked), func(value string) bool { return value == otherValues })
		if blank := slices.Index(values, blankValue); blank >= 0 {
			values[blank] = ""
		}
		if !slices.Contains(picked, otherValues) {
			set(values)
			return
		}
		s.Dialogs.Open(dialog.NewPrompt("Values of "+place.Name, "With commas between them.", form.JoinValues(values), func(typed string) error {
			values, err := form.SplitValues(typed)
			if err == nil && len(values) > 0 {
				set(values)
			}
			return err
		}))
	}))
}
