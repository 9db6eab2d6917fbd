// Package cobol splits a file into the records that a copybook describes, and decodes their fields as cells.
package cobol

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"weft/model"
	"weft/model/copybook"
)

// Plan is how to decode the records of a layout. Any number of Decoders can share it.
type Plan struct {
	Layout  *copybook.Layout
	charset *charset
	fields  []field
	// rules are worked out for each record, in order. The first always holds, and moves nothing.
	rules []rule
	// end is the rule that says how much shorter a record is than the longest.
	end int

	native     binary.ByteOrder
	hexFloats  bool
	keepsSpace bool
	occurs     model.Occurs
	// checksEnd is true where fields follow a table's last occurrence only by assumption.
	checksEnd bool
}

// field is a column's place in the records.
type field struct {
	*copybook.Place
	// These repeat what the place has, which spares each value a look there.
	copybook.Storage
	Offset int
	// guard is the rule that says whether a record has it, and shift the one that says how far it has moved forward.
	guard, shift int
	keepsZeros   bool
}

type ruleKind uint8

const (
	// A countRule reads how many occurrences a table has, and an occurrenceRule holds for those.
	countRule ruleKind = iota + 1
	occurrenceRule
	// A shiftRule adds the room of a table's missing occurrences to an earlier shift.
	shiftRule
	// A tieRule holds where a field has one of some values.
	tieRule
)

// rule is something about a record that its own values decide.
type rule struct {
	kind ruleKind
	// place is the table's occurrence, or the branch.
	place *copybook.Place
	// parent is the guard around it or, for an occurrence and a shift, the table's count. earlier is the shift before.
	parent, earlier int
	field           *field
	values          []string
}

// NewPlan checks the options against the layout. keepsZeros says whose leading zeros matter, as they do in a code or a date.
func NewPlan(layout *copybook.Layout, options model.SourceOptions, keepsZeros func(column string) bool) (*Plan, error) {
	chars, err := newCharset(options.Encoding)
	if err != nil {
		return nil, err
	}
	p := &Plan{
		Layout: layout, charset: chars, rules: []rule{{}}, native: binary.LittleEndian,
		hexFloats:  options.Floats == model.HexFloats || options.Floats == "" && chars.isEBCDIC,
		keepsSpace: options.Trim != nil && !*options.Trim,
		occurs:     cmp.Or(options.Occurs, model.CountedOccurs),
	}
	if options.ByteOrder == model.BigEndian || options.ByteOrder == "" && chars.isEBCDIC {
		p.native = binary.BigEndian
	}
	planner := &planner{Plan: p, fieldAt: map[*copybook.Place]*field{}, ties: map[*copybook.Item][]model.Branch{}}
	p.fields = make([]field, len(layout.Fields))
	for i, place := range layout.Fields {
		p.fields[i] = field{
			Place: place, Storage: place.Storage, Offset: place.Offset, keepsZeros: place.Class == copybook.Zoned && keepsZeros(place.Column),
		}
		planner.fieldAt[place] = &p.fields[i]
	}
	if err := planner.plan(options.Branches); err != nil {
		return nil, err
	}
	p.checksEnd = options.Occurs == "" && slices.ContainsFunc(p.fields, func(f field) bool { return f.shift > 0 })
	return p, nil
}

// IsEBCDIC reports whether the text is a mainframe's.
func (p *Plan) IsEBCDIC() bool { return p.charset.isEBCDIC }

type planner struct {
	*Plan
	fieldAt map[*copybook.Place]*field
	ties    map[*copybook.Item][]model.Branch
}

func (p *planner) plan(branches []model.Branch) (err error) {
	for _, branch := range branches {
		if branch.Item == "" || branch.Field == "" || len(branch.Values) == 0 {
			return errors.New("each of branches needs an item, a field and values, as in {item: HEADER-REC, field: REC-TYPE, values: [H]}")
		}
		item, err := p.Layout.Book.Find(copybook.ParseReference(branch.Item), nil)
		if err != nil {
			return fmt.Errorf("in branches, %w", err)
		}
		if len(p.ties[item]) > 0 {
			return fmt.Errorf("branches has %s twice. List all its values in one entry", branch.Item)
		}
		p.ties[item] = append(p.ties[item], branch)
	}
	if p.end, err = p.walk(p.Layout.Records, 0, 0); err != nil {
		return err
	}
	for i, r := range p.rules {
		if r.field != nil && r.field.shift >= i {
			return fmt.Errorf("%s cannot depend on %s, whose own place depends on it", r.place.Title(), r.field.Title())
		}
	}
	return nil
}

func (p *planner) add(r rule) int {
	p.rules = append(p.rules, r)
	return len(p.rules) - 1
}

// walk makes the rules for some places side by side, and returns the shift of what follows them.
func (p *planner) walk(places []*copybook.Place, guard, shift int) (int, error) {
	var count, shiftBefore int
	for i, place := range places {
		own, varies := guard, place.DependingOn != nil
		var err error
		if i == 0 || places[i-1].Item != place.Item {
			shiftBefore = shift
			if count, err = p.addCount(place, guard); err != nil {
				return 0, err
			}
		}
		if varies {
			own = p.add(rule{kind: occurrenceRule, place: place, parent: count})
		}
		if own, err = p.addTie(place, own); err != nil {
			return 0, err
		}
		if f := p.fieldAt[place]; f != nil {
			f.guard, f.shift = own, shift
		}
		if shift, err = p.walk(place.Inner, own, shift); err != nil {
			return 0, err
		}
		switch isLast := i+1 == len(places) || places[i+1].Item != place.Item; {
		case isLast && place.IsBranch:
			shift = shiftBefore
		case isLast && varies && p.occurs == model.CountedOccurs:
			shift = p.add(rule{kind: shiftRule, place: place, parent: count, earlier: shift})
		}
	}
	return shift, nil
}

func (p *planner) addCount(table *copybook.Place, guard int) (int, error) {
	if table.DependingOn == nil {
		return 0, nil
	}
	counter, err := p.find(table.DependingOn, table)
	if err == nil && (counter.Class == copybook.Text || counter.Class == copybook.Float || counter.Scale != 0) {
		err = fmt.Errorf("%s is no whole number", counter.Title())
	}
	if err != nil {
		return 0, &copybook.Error{Line: table.Line, Reason: fmt.Sprintf("%s cannot be counted: %v", table.Title(), err)}
	}
	return p.add(rule{kind: countRule, place: table, parent: guard, field: counter}), nil
}

func (p *planner) addTie(place *copybook.Place, guard int) (int, error) {
	for _, branch := range p.ties[place.Item] {
		f, err := p.find(copybook.ParseReference(branch.Field), place)
		if err != nil {
			return 0, fmt.Errorf("in branches, %w", err)
		}
		values := make([]string, len(branch.Values))
		for i, value := range branch.Values {
			values[i] = strings.Trim(value, " ")
			if f.Class == copybook.Text || values[i] == "" {
				continue
			}
			amount, isNumber := new(big.Rat), strings.Trim(values[i], "+-.0123456789") == ""
			if _, isRead := amount.SetString(values[i]); !isNumber || !isRead {
				return 0, fmt.Errorf("in branches, %s holds numbers, and %q is none", branch.Field, value)
			}
			values[i] = amount.FloatString(max(f.Scale, 0))
		}
		guard = p.add(rule{kind: tieRule, place: place, parent: guard, field: f, values: values})
	}
	return guard, nil
}

// find returns the occurrence of a field that goes with a place.
func (p *planner) find(reference copybook.Reference, near *copybook.Place) (*field, error) {
	item, err := p.Layout.Book.Find(reference, near.Item)
	if err != nil {
		return nil, err
	}
	if item.IsGroup() {
		return nil, fmt.Errorf("%s is a group. Name one of its fields", reference)
	}
	for table := item; table != nil; table = table.Parent {
		if table.Occurs > 0 && !near.Within(table) {
			return nil, fmt.Errorf("%s occurs several times for each %s. Name a field that occurs once", reference, near.Title())
		}
	}
	at := slices.IndexFunc(p.fields, func(f field) bool {
		return f.Item == item && slices.Equal(f.Subscripts, near.Subscripts[:len(f.Subscripts)])
	})
	return &p.fields[at], nil
}
