package cobol

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/sys/cpu"

	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/model/copybook"
)

// truth is whether a rule holds for a record.
type truth uint8

const (
	holds truth = iota
	fails
	// unknown is for what depends on a count that cannot be read.
	unknown
)

// outcome is what a rule gives for a record. amount is a count, or a shift in bytes.
type outcome struct {
	truth  truth
	amount int
}

// Decoder reads one record after another.
type Decoder struct {
	*Plan
	// Label, if set, follows a record's number in the account of a bad value.
	Label string

	record   []byte
	row      grid.Row
	picked   []int
	outcomes []outcome
	// texts has the cells of the record in hand.
	texts  []byte
	number number
	// described counts, for each field, the bad values that were given an account.
	described []int
	_         cpu.CacheLinePad
}

// NewDecoder decodes all the fields.
func (p *Plan) NewDecoder() *Decoder {
	d := &Decoder{Plan: p, outcomes: make([]outcome, len(p.rules)), described: make([]int, len(p.fields))}
	d.row.Cells = make([]grid.Cell, len(p.fields))
	for i := range p.fields {
		d.picked = append(d.picked, i)
	}
	return d
}

// Pick leaves the cells of all other fields NULL.
func (d *Decoder) Pick(positions []int) {
	d.picked = slices.DeleteFunc(slices.Clone(positions), func(position int) bool { return position < 0 })
}

// Decode returns a record's cells, which are valid until the next call. A record that is short ends in NULLs.
func (d *Decoder) Decode(record []byte, number int64) (*grid.Row, error) {
	if err := d.start(record, number); err != nil {
		return nil, err
	}
	if d.checksEnd && d.overruns() {
		return nil, fmt.Errorf("record %d goes on after the fields that follow its last occurrence. In source_options, "+
			"set occurs: full if records keep room for all occurrences, or occurs: counted if the rest is left over", number)
	}
	for _, position := range d.picked {
		f, cell := &d.fields[position], &d.row.Cells[position]
		if f.guard == 0 && f.shift == 0 && f.Offset+f.Size <= len(record) && d.readUsual(f, record[f.Offset:f.Offset+f.Size], cell) {
			continue
		}
		*cell = d.cell(f)
		if cell.Kind == grid.Unreadable {
			cell.Text = d.describe(position)
		}
	}
	return &d.row, nil
}

// readUsual is a short way for text and digits that fill a cell. It reports whether they do.
func (d *Decoder) readUsual(f *field, raw []byte, cell *grid.Cell) (ok bool) {
	texts := d.texts
	start := len(texts)
	switch {
	case f.Class == copybook.Text && !d.keepsSpace:
		cell.Kind = grid.String
		texts, ok = d.charset.appendText(texts, d.charset.trimmed(raw))
	case f.Class == copybook.Zoned && f.Scale == 0 && f.Digits == f.Size && !f.keepsZeros:
		cell.Kind = grid.Native
		texts, ok = appendDigits(texts, raw, d.charset.zero)
	}
	d.texts = texts
	cell.Text = texts[start:]
	return ok && len(texts) > start
}

// start works out the rules for a record.
func (d *Decoder) start(record []byte, number int64) error {
	if size := d.Layout.Size; len(record) > size && !d.charset.isBlank(record[size:]) {
		return fmt.Errorf("record %d has %d bytes, and the copybook describes %d. Check that it is this file's, or end it with FILLER",
			number, len(record), size)
	}
	d.record = record
	d.row.Line = number
	d.texts = d.texts[:0]
	for i := 1; i < len(d.rules); i++ {
		r := &d.rules[i]
		parent := d.outcomes[r.parent]
		own := outcome{truth: parent.truth}
		switch {
		case r.kind == shiftRule:
			own = d.shiftAfter(r, parent)
		case parent.truth != holds:
		case r.kind == occurrenceRule:
			if r.place.Subscripts[len(r.place.Subscripts)-1] > parent.amount {
				own.truth = fails
			}
		case r.kind == tieRule:
			own.truth = d.tieOf(r)
		default:
			var err error
			if own, err = d.countOf(r); err != nil {
				return err
			}
		}
		d.outcomes[i] = own
	}
	return nil
}

func (d *Decoder) shiftAfter(r *rule, count outcome) outcome {
	shift := d.outcomes[r.earlier]
	switch count.truth {
	case holds:
		shift.amount += (r.place.Occurs - count.amount) * r.place.Size
	case unknown:
		shift.truth = unknown
	}
	return shift
}

func (d *Decoder) tieOf(r *rule) truth {
	cell := d.value(r.field, false)
	switch {
	case cell.Kind == grid.Unreadable:
		// Other types of record may have anything in those bytes.
		if isShared(r.field.Item) {
			return fails
		}
		return unknown
	case slices.Contains(r.values, strings.Trim(string(cell.Text), " ")):
		return holds
	}
	return fails
}

// countOf stops at a count that the table cannot have, unless its bytes may be another branch's.
func (d *Decoder) countOf(r *rule) (outcome, error) {
	cell := d.value(r.field, false)
	if cell.Kind == grid.Unreadable {
		return outcome{truth: unknown}, nil
	} else if len(cell.Text) == 0 {
		return outcome{}, nil
	}
	count, err := strconv.Atoi(string(cell.Text))
	switch {
	case err == nil && count >= 0 && count <= r.place.Occurs:
		return outcome{amount: count}, nil
	case isShared(r.place.Item):
		return outcome{truth: unknown}, nil
	}
	return outcome{}, fmt.Errorf("record %d has %s in %s, but %s occurs at most %d times. Check that the copybook is this file's",
		d.row.Line, cell.Text, r.field.Title(), r.place.Title(), r.place.Occurs)
}

func isShared(item *copybook.Item) bool {
	return item != nil && (item.IsBranch || isShared(item.Parent))
}

// overruns reports whether the record has more than padding after its last field.
func (d *Decoder) overruns() bool {
	shift := d.outcomes[d.end]
	return shift.truth == holds && !d.charset.isBlank(d.record[min(d.Layout.Size-shift.amount, len(d.record)):])
}

func (d *Decoder) offsetOf(f *field) int { return f.Offset - d.outcomes[f.shift].amount }

// raw returns as much of a field as the record has.
func (d *Decoder) raw(f *field) []byte {
	start := min(d.offsetOf(f), len(d.record))
	return d.record[start:min(start+f.Size, len(d.record))]
}

var unreadable = grid.Cell{Kind: grid.Unreadable}

func (d *Decoder) cell(f *field) grid.Cell {
	switch guard := d.outcomes[f.guard].truth; {
	case guard == holds:
		return d.value(f, f.keepsZeros)
	case guard == fails || d.charset.isBlank(d.raw(f)):
		return grid.Cell{}
	}
	return unreadable
}

// value decodes a field's bytes, whether or not the record is meant to have it.
func (d *Decoder) value(f *field, keepsZeros bool) grid.Cell {
	if d.outcomes[f.shift].truth == unknown {
		return unreadable
	}
	raw, start := d.raw(f), len(d.texts)
	var ok bool
	kind := grid.Native
	switch {
	case f.Class == copybook.Text:
		if text := d.charset.trimmed(raw); len(text) == 0 || !d.keepsSpace {
			raw = text
		}
		for len(raw) > 0 && raw[len(raw)-1] == 0 {
			raw = raw[:len(raw)-1]
		}
		kind = grid.String
		d.texts, ok = d.charset.appendText(d.texts, raw)
	case len(raw) < f.Size && f.Class != copybook.Edited:
		ok = false
	case f.Class == copybook.Float:
		d.texts, ok = appendStoredFloat(d.texts, raw, d.native, d.hexFloats)
	default:
		ok = d.addNumber(raw, f, keepsZeros)
	}
	switch {
	case ok && len(d.texts) > start:
		return grid.Cell{Text: d.texts[start:], Kind: kind}
	case ok:
		return grid.Cell{}
	case !d.charset.isBlank(raw):
		return unreadable
	case len(raw) > 0 && raw[0] != 0 && f.IsText() && (f.BlankWhenZero || !strings.Contains(f.Picture, "9")):
		d.number = number{grid.Decimal{Digits: d.number.Digits[:0], Scale: f.Scale}}
		d.texts = d.number.appendTo(d.texts[:start], false)
		return grid.Cell{Text: d.texts[start:], Kind: kind}
	}
	return grid.Cell{}
}

func (d *Decoder) addNumber(raw []byte, f *field, keepsZeros bool) (ok bool) {
	n := &d.number
	*n = number{grid.Decimal{Digits: n.Digits[:0], Scale: f.Scale}}
	switch f.Class {
	case copybook.Zoned:
		ok = n.readZoned(raw, f, d.charset)
	case copybook.PackedDigits:
		ok = n.readPacked(raw, f)
	case copybook.BinaryWhole:
		n.readBinary(raw, f, d.native)
		ok = true
	default:
		start := len(d.texts)
		if d.texts, ok = d.charset.appendText(d.texts, d.charset.trimmed(raw)); !ok {
			return false
		}
		printed := d.texts[start:]
		if d.texts = d.texts[:start]; f.IsScientific() {
			d.texts, ok = appendScientific(d.texts, printed)
			return ok
		}
		ok = n.readEdited(printed, f)
	}
	if ok {
		d.texts = n.appendTo(d.texts, keepsZeros)
	}
	return ok
}

// describe gives the record and bytes of a field's first few bad values. The others are only counted.
func (d *Decoder) describe(position int) []byte {
	const mostDescribed, mostBytes = 20, 24
	if d.described[position] == mostDescribed {
		return nil
	}
	d.described[position]++
	raw, more := d.raw(&d.fields[position]), ""
	if len(raw) > mostBytes {
		raw, more = raw[:mostBytes], "…"
	}
	account := fmt.Appendf(nil, "record %d%s: bytes % X%s", d.row.Line, d.Label, raw, more)
	text, isText := d.charset.appendText(nil, raw)
	if isText && d.fields[position].IsText() && !strings.ContainsFunc(string(text), unicode.IsControl) {
		account = fmt.Appendf(account, " (%s)", text)
	}
	return account
}

// Field is one field of one record, for a person to look at.
type Field struct {
	// Offset is where it stands in this record, from 0, and Raw is what the record has of it.
	Offset int
	Raw    []byte
	Value  model.Cell
	// Absent is true past a table's count and outside a branch's records, where Value is only what the bytes would mean.
	// Lost is true where they are no value.
	Absent, Lost bool
}

// Fields decodes a record for a person.
func (d *Decoder) Fields(record []byte, number int64) ([]Field, error) {
	if err := d.start(slices.Clone(record), number); err != nil {
		return nil, err
	}
	fields := make([]Field, len(d.fields))
	for i := range d.fields {
		f := &d.fields[i]
		isAbsent := d.outcomes[f.guard].truth == fails
		cell := d.cell(f)
		if isAbsent {
			cell = d.value(f, false)
		}
		fields[i] = Field{
			Offset: d.offsetOf(f), Raw: d.raw(f), Value: model.Cell{Text: string(cell.Text), Null: len(cell.Text) == 0},
			Absent: isAbsent, Lost: cell.Kind == grid.Unreadable,
		}
	}
	return fields, nil
}
