package infer

import (
	"bytes"
	"math"

	"golang.org/x/sys/cpu"

	"weft/engine/datafile/internal/grid"
	"weft/engine/feed"
	"weft/model"
)

// Reader takes one column's cells, some rows at a time. It parses each cell once, both to convert it and to keep it as
// evidence for the column's profile. Several Readers of one column can work side by side.
type Reader struct {
	converter
	converts bool
	// profile is nil where no evidence is wanted. isText is what it knew when the rows in hand were started.
	profile  *Profile
	isText   bool
	evidence evidence
	// scale and mostDigits say which numbers have a quick way into the vector.
	scale, mostDigits int
	isWide            bool
	_                 cpu.CacheLinePad
}

// NewReader reads a column of one of the source's files. Either of reading and profile may be nil.
func NewReader(reading *Reading, profile *Profile, file int, trim bool) *Reader {
	r := &Reader{profile: profile, converts: reading != nil, mostDigits: -1}
	r.evidence.file = file
	if profile != nil {
		r.reading.Rules = profile.rules
	}
	if reading == nil {
		return r
	}
	r.reading = *reading
	r.reading.Trim = trim
	r.stored = StoredType(reading.Type)
	r.marks = reading.marksIn(file)
	r.isWide = feed.IsWide(r.stored)
	precision, scale := r.stored.Digits()
	switch {
	case r.stored.IsInteger():
		r.mostDigits = precision - 1
	case r.stored.Is(model.Numeric):
		r.scale = scale
		r.mostDigits = min(precision, len(powersOfTen)-1) - scale
	}
	return r
}

// Start forgets the rows before.
func (r *Reader) Start() {
	r.vector.Reset()
	r.lost = Tally{}
	r.evidence.reset()
	r.isText = r.profile == nil && r.stored.Kind == model.Text || r.profile != nil && r.profile.knownText.Load()
}

// Read takes the next cell. It is evidence only if its line is above 0.
func (r *Reader) Read(cell *grid.Cell, line int64) {
	text := cell.Text
	var n simpleNumber
	kind := anyCell
	converted := !r.converts
	switch {
	case cell.Kind == grid.Unreadable:
		kind = unreadableCell
		if !converted {
			r.vector.AddNull(r.stored)
			r.lost.AddAccount(text)
			converted = true
		}
	case len(text) == 0 || len(r.reading.Nulls) > 0 && r.reading.listed(text):
	case r.isText && text[0] != ' ' && text[len(text)-1] != ' ':
		kind = tightText
		if !converted && r.stored.Kind == model.Text {
			r.vector.AddText(text)
			converted = true
		}
	case r.isText && len(bytes.TrimLeft(text, " ")) > 0:
		kind = paddedText
	case r.isText:
	case n.parse(text):
		kind = n.kind(&r.reading.Rules)
		converted = converted || r.addSimple(&n, cell.Kind)
	case r.reading.format == nil && r.moment.parseISO(text):
		kind = r.moment.kind()
		converted = converted || r.addISO(text)
	}
	if !converted {
		r.convert(*cell)
	}
	if r.profile != nil && line > 0 && !r.evidence.repeats(cell, kind) {
		r.evidence.add(cell, kind, line)
	}
}

var powersOfTen = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// addSimple reports whether the number fits as it stands, and is added.
func (r *Reader) addSimple(n *simpleNumber, kind grid.Kind) bool {
	const exactFloatDigits = 15
	decimal := r.marks.decimal
	if kind == grid.Native {
		decimal = '.'
	}
	switch {
	case n.mark != 0 && n.mark != decimal, n.zeroFirst && n.whole > 1 && !r.reading.ZeroPadded:
		return false
	case n.whole <= r.mostDigits && n.places <= r.scale:
		value := n.digits * powersOfTen[r.scale-n.places]
		if n.negative {
			value = -value
		}
		r.add(value)
		if r.isWide {
			r.vector.High = append(r.vector.High, value>>63)
		}
		return true
	case r.stored.Kind == model.Float && n.whole+n.places <= exactFloatDigits:
		// Both are exact as floats, so their quotient is rounded rightly.
		value := float64(n.digits) / float64(powersOfTen[n.places])
		if n.negative {
			value = -value
		}
		r.add(int64(math.Float64bits(value)))
		return true
	}
	return false
}

// addISO reports whether the moment in hand is added.
func (r *Reader) addISO(text []byte) bool {
	if kind := r.stored.Kind; kind != model.Date && kind != model.Timestamp && kind != model.Timestamptz {
		return false
	}
	fits, changed := r.addMoment(&r.moment)
	if fits && changed {
		r.lost.Add(text, 1)
	}
	return fits
}

// Finish adds the evidence to the profile and the losses to lost, and returns the values, which are valid until Start.
// Call it for the rows in their order.
func (r *Reader) Finish(lost *Tally) feed.Vector {
	if r.profile != nil {
		r.evidence.addTo(r.profile)
	}
	if r.converts {
		lost.AddAll(&r.lost)
	}
	return r.vector
}
