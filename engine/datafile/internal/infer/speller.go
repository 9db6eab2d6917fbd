package infer

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"weft/model"
)

// Speller writes values in the spelling that a file's column has.
type Speller struct {
	// marks has no decimal where the column leaves that in doubt.
	marks marks
	// guessed is true where nothing speaks for the decimal point, and the file's semicolons against it.
	guessed bool
	// formats are those that fit all the column's dates. There are none where those are ISO's, which may have a T.
	formats []*dateFormat
	withT   bool
	// numeric and dated say what the column holds, for a value that the step has as text.
	numeric, dated bool
}

// Speller returns the way to add to the cells that the profile has seen.
func (p *Profile) Speller(setting Setting) *Speller {
	s := &Speller{marks: p.rules.marks, withT: p.iso.withT}
	file := p.numbersOf(0)
	switch {
	case s.marks.decimal != 0:
	case file.point.count+file.comma.count > 0:
		s.marks.decimal = file.decimalMark(setting, model.Type{})
	case setting.comma && !setting.point:
		s.marks.decimal = ','
	default:
		s.marks.decimal = '.'
		s.guessed = setting.Semicolons && !setting.point
	}
	numbers := file.under(s.marks.decimal)
	s.marks.thousands = numbers.thousands
	s.numeric = p.values > 0 && file.count() == p.values && !numbers.areCodes()
	s.formats = p.writtenFormats()
	s.dated = p.values > 0 && p.formatted.count+p.local == p.values
	return s
}

func (p *Profile) writtenFormats() (formats []*dateFormat) {
	if p.rules.format != nil && (p.iso.count == 0 || p.formatted.count > 0) {
		return []*dateFormat{p.rules.format}
	}
	for i, found := range p.usual {
		if found.count == p.local && p.iso.count == 0 {
			formats = append(formats, usualFormats[i])
		}
	}
	return formats
}

// Respell takes a value of a type as weft prints it.
func (s *Speller) Respell(text []byte, t model.Type) ([]byte, error) {
	isText := t.Is(model.Text)
	switch {
	case t.IsNumber(), isText && s.numeric && s.marks.decimal != '.':
		return s.respellNumber(text, isText)
	case isDated(t), isText && s.dated:
		return s.respellDate(text)
	}
	return text, nil
}

func (s *Speller) respellNumber(text []byte, isText bool) ([]byte, error) {
	var n, other number
	if !n.parse(text, pointMarks) || !n.plain() {
		return text, nil
	}
	twoWay := n.decimal != 0 && other.parse(text, commaMarks)
	switch {
	case twoWay && isText:
		return nil, fmt.Errorf("the text %s could be read in two ways there. Give the step's column a numeric dtype", text)
	case n.decimal != 0 && s.marks.decimal == 0, twoWay && s.guessed:
		return nil, fmt.Errorf(`the file does not show which mark is for decimals, so %s could be misread. `+
			`Set decimal to "." or "," in target_options`, text)
	}
	digits := bytes.TrimLeft(text, "+-")
	whole := countDigits(digits)
	out := slices.Clone(text[:len(text)-len(digits)])
	for i, digit := range digits[:whole] {
		if i > 0 && (whole-i)%3 == 0 && n.exponent == nil {
			out = append(out, s.marks.thousands...)
		}
		out = append(out, digit)
	}
	return append(out, bytes.Replace(digits[whole:], []byte("."), []byte{s.marks.decimal}, 1)...), nil
}

func (s *Speller) respellDate(text []byte) ([]byte, error) {
	var m moment
	switch {
	case !m.parseISO(text):
		return text, nil
	case len(s.formats) == 0 && s.withT:
		return bytes.Replace(text, []byte(" "), []byte("T"), 1), nil
	case len(s.formats) == 0:
		return text, nil
	}
	first := s.formats[0]
	spelled := first.spell(m)
	for _, other := range s.formats[1:] {
		if !bytes.Equal(other.spell(m), spelled) {
			return nil, fmt.Errorf("the file does not show the order of day and month, so %s could be misread. "+
				"Set date_format in target_options to %s or %s",
				text, first.written, other.written)
		}
	}
	var back moment
	if !first.parse(spelled, &back) || !back.same(m) {
		return nil, fmt.Errorf("%s cannot be written as %s without a change. Convert it in the step, or write to another file", text, first.written)
	}
	return spelled, nil
}

func (m *moment) same(other moment) bool {
	spell := func(m moment) string {
		m.fraction = bytes.TrimRight(m.fraction, "0")
		return string(m.appendClock(m.appendDate(nil)))
	}
	return spell(*m) == spell(other)
}

// spell writes a moment in the format. A time that the format has no place for follows it, as parse allows.
func (f *dateFormat) spell(m moment) []byte {
	var out []byte
	for _, next := range f.pieces {
		out = f.appendPiece(out, next, m)
	}
	if m.timed && f.fields[hours] == 0 {
		out = m.appendClock(append(out, ' '))
	}
	return out
}

func (f *dateFormat) appendPiece(out []byte, next piece, m moment) []byte {
	switch next.field {
	case fullYear:
		return appendPair(appendPair(out, m.year/100), m.year%100)
	case shortYear:
		return appendPair(out, m.year%100)
	case monthNumber:
		return appendPair(out, m.month)
	case monthName:
		return append(out, monthNames[m.month-1][:3]...)
	case dayNumber:
		return appendPair(out, m.day)
	case weekday:
		return append(out, time.Date(m.year, time.Month(m.month), m.day, 0, 0, 0, 0, time.UTC).Weekday().String()[:3]...)
	case hours:
		if f.fields[meridiem] > 0 {
			return appendPair(out, (m.hour+11)%12+1)
		}
		return appendPair(out, m.hour)
	case minutes:
		return appendPair(out, m.minute)
	case seconds:
		return appendPair(out, m.second)
	case fractionDigits:
		return append(out, cmp.Or(string(m.fraction), "0")...)
	case meridiem:
		return append(out, "AP"[m.hour/12], 'M')
	case zone:
		return m.appendZone(out)
	}
	return append(out, next.text)
}
