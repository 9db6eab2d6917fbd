package cobol

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strconv"

	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/model/copybook"
)

// This file looks at a file's start for signs that its options are wrong, which could otherwise pass for data.

const clueRecords = 1000

// LooksLikeLines reports whether a file that is read by one length has a line end after each record instead.
func (f *File) LooksLikeLines() bool {
	data, isAll, _ := f.start(max(64<<10, 3*(f.Layout.Size+2)))
	lines, size := *f, f.Layout.Size
	lines.records = model.LineRecords
	count, ownEnds := 0, 0
	for len(data) > 0 {
		record, used := lines.split(data, isAll)
		if used == 0 {
			break
		}
		isEnded := used > len(record)
		if len(record) > size || len(f.isBinary) > 0 && len(record) != size && len(record) > 0 || !isEnded && count == 0 {
			return false
		}
		// A copybook may describe the line end as its last bytes.
		if used == size {
			ownEnds++
		}
		count++
		data = data[used:]
	}
	return len(data) <= size+1 && ownEnds < count
}

// LooksLikeRDW reports whether each of the file's records starts with its length.
func (f *File) LooksLikeRDW(ctx context.Context) bool {
	_, err := f.findDescriptor(ctx)
	return err == nil
}

// MisfitsEncoding reports whether the text fields are in EBCDIC where the encoding is not, or the other way round.
func (f *File) MisfitsEncoding() bool {
	const fewestToOverrule = 16
	var ascii, ebcdic, all, valid, invalid int
	d := f.NewDecoder()
	for _, record := range f.First(clueRecords / 10) {
		d.record = record.Bytes
		for i := range d.fields {
			own := &d.fields[i]
			if !own.IsText() {
				continue
			}
			raw := f.charset.trimmed(d.raw(own))
			for _, b := range d.raw(own) {
				all += countIf(b != 0)
				ascii += countIf(isUsualASCII(b))
				ebcdic += countIf(isUsualEBCDIC(b))
			}
			// Text in UTF-8 or Cyrillic has as many high bytes as EBCDIC, but neither ends in its spaces nor stands for digits.
			_, isText := f.charset.appendText(nil, raw)
			isText = isText && !bytes.HasSuffix(raw, []byte("@@")) && (own.Class == copybook.Text || len(raw) == 0 || raw[0] < 0x80)
			valid += countIf(isText && len(raw) > 0)
			invalid += countIf(!isText)
		}
	}
	if f.charset.isEBCDIC {
		return all >= fewestToOverrule && 4*ascii > 3*all
	}
	return 4*ebcdic > 3*all && 10*ascii < all && invalid >= valid
}

func isUsualASCII(b byte) bool {
	return b == ' ' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}

// isUsualEBCDIC is true of a space, a digit and a letter.
func isUsualEBCDIC(b byte) bool {
	zone, digit := b>>4, b&0xf
	return b == 0x40 || b == 0xf0 || zone >= 0x8 && zone != 0xb && digit >= 1 && digit <= 9
}

func countIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Overrun returns the first record that goes on after the fields which follow its last occurrence, or 0.
func (f *File) Overrun() int64 {
	if !f.checksEnd {
		return 0
	}
	d := f.NewDecoder()
	for _, record := range f.First(clueRecords) {
		if d.start(record.Bytes, record.Number) == nil && d.overruns() {
			return record.Number
		}
	}
	return 0
}

// LeavesRoomEmpty reports whether the occurrences that the first records lack hold only what a program clears them with.
func (f *File) LeavesRoomEmpty() bool {
	d := f.NewDecoder()
	cleared := []byte{0, f.charset.space, f.charset.zero, 0x0c, 0x0f, 0xc0, '{'}
	isUsed := func(b byte) bool { return !slices.Contains(cleared, b) }
	for _, record := range f.First(clueRecords) {
		if d.start(record.Bytes, record.Number) != nil {
			return false
		}
		for i, r := range d.rules {
			if r.kind != occurrenceRule || d.outcomes[i].truth != fails || d.outcomes[r.parent].truth != holds {
				continue
			}
			room := record.Bytes[min(r.place.Offset, len(record.Bytes)):min(r.place.Offset+r.place.Size, len(record.Bytes))]
			if slices.ContainsFunc(room, isUsed) {
				return false
			}
		}
	}
	return true
}

// LosingBranch returns an item that shares its bytes, is tied to no field, and loses values in the first records. It may be nil.
func (f *File) LosingBranch() *copybook.Item {
	isTied := func(item *copybook.Item) bool {
		return slices.ContainsFunc(f.rules, func(r rule) bool { return r.kind == tieRule && r.place.Item == item })
	}
	d := f.NewDecoder()
	d.Pick(nil)
	for i := range d.fields {
		if isShared(d.fields[i].Item) {
			d.picked = append(d.picked, i)
		}
	}
	for _, record := range f.First(clueRecords / 10) {
		row, err := d.Decode(record.Bytes, record.Number)
		if err != nil {
			return nil
		}
		for _, position := range d.picked {
			for item := d.fields[position].Item; item != nil && row.Cells[position].Kind == grid.Unreadable; item = item.Parent {
				if item.IsBranch && item.Name != "" && !isTied(item) {
					return item
				}
			}
		}
	}
	return nil
}

// HasByteOrder reports whether a field's bytes are in the order of the machine that wrote it.
func HasByteOrder(p *copybook.Place) bool {
	return p.Class == copybook.Float || p.Usage == copybook.NativeWhole
}

// Extremity adds up how many powers of two such fields of the first records lie from their unit.
// Reversed bytes make a usual number huge or tiny.
func (f *File) Extremity() (sum float64) {
	const farthest = 64
	d := f.NewDecoder()
	d.Pick(nil)
	for i := range d.fields {
		if HasByteOrder(d.fields[i].Place) {
			d.picked = append(d.picked, i)
		}
	}
	for _, record := range f.First(clueRecords) {
		row, err := d.Decode(record.Bytes, record.Number)
		if err != nil {
			continue
		}
		for _, position := range d.picked {
			cell := row.Cells[position]
			if cell.Kind == grid.Unreadable {
				sum += farthest
			} else if value, err := strconv.ParseFloat(string(cell.Text), 64); err == nil && value != 0 {
				sum += min(math.Abs(math.Logb(value*math.Pow10(d.fields[position].Scale))), farthest)
			}
		}
	}
	return sum
}
