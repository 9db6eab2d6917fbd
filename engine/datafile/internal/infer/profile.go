package infer

import (
	"bytes"
	"cmp"
	"slices"
	"sync/atomic"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Place is where a value stands: a file, by its position among those read, and a line of it.
type Place struct {
	File int
	Line int64
}

// Sighting is a value and where it was first met.
type Sighting struct {
	Text string
	Place
}

func (s *Sighting) note(text []byte, at Place) {
	if s.Line == 0 {
		*s = Sighting{Example(text), at}
	}
}

// Profile gathers the evidence of one column's cells.
type Profile struct {
	rules Rules
	// isText stops the search for a type.
	isText bool
	// knownText is isText for Readers, which look while another adds to the profile.
	knownText *atomic.Bool
	// padded is true after a value with spaces around it, and oddlyPadded after other white space.
	padded, oddlyPadded bool
	// written is true after a cell that is not an empty field.
	written bool
	// unreadable is true after bytes that are no value.
	unreadable bool
	// absent lists the spellings of NULL that were met, besides an empty field.
	absent  []string
	markers Tally

	// values counts the cells that are neither NULL nor a marker.
	values, booleans, nested, strings, others int64
	first, other                              Sighting
	// firstSize is the length of the first value, and uneven is true after one of another length.
	firstSize int
	uneven    bool

	// files has the numbers of each file that holds some, since each has its own marks.
	files []*fileNumbers
	signs signs
	forms forms

	iso, native, formatted moments
	clocks                 moments
	// local counts the dates in any of the usual formats, and usual those in each.
	local   int64
	usual   []moments
	localAt Sighting
	// swapped is the given format with day and month changed over. swappedAt fits only that, and provenAt only the given one.
	swapped             *dateFormat
	swappedAt, provenAt Sighting

	// These describe the cell in hand.
	times  int64
	number number
	moment moment
}

// NewProfile starts on a column.
func NewProfile(rules Rules) *Profile {
	p := &Profile{rules: rules, swapped: rules.format.swapped(), knownText: new(atomic.Bool)}
	p.isText = rules.Saved.Kind != model.Unknown && !Spelled(rules.Saved)
	p.knownText.Store(p.isText)
	return p
}

// Add takes in one cell.
func (p *Profile) Add(cell grid.Cell, at Place) { p.addAlike(cell, at, 1) }

// addAlike takes in a cell that stands for several.
func (p *Profile) addAlike(cell grid.Cell, at Place, times int64) {
	p.times = times
	text := cell.Text
	if cell.Kind == grid.Unreadable {
		p.unreadable = true
		return
	}
	if len(text) == 0 {
		if cell.Kind != grid.Bare {
			p.written = true
			p.noteAbsent(text)
		}
		return
	}
	p.written = true
	if first, last := text[0], text[len(text)-1]; first-'!' > '~'-'!' || last-'!' > '~'-'!' {
		text = p.unpad(text)
		if len(text) == 0 {
			return
		}
	}
	switch {
	case p.isText:
	case len(p.rules.Nulls) > 0 && p.rules.listed(text):
		p.noteAbsent(text)
	case p.addValue(text, cell.Kind, at):
		p.values += p.times
		p.first.note(text, at)
		if cell.Kind == grid.String {
			p.addString(text)
		}
	case IsMarker(text):
		p.noteAbsent(text)
		p.markers.Add(text, p.times)
	default:
		p.addOther(text, at)
	}
}

func (p *Profile) addString(text []byte) {
	p.strings += p.times
	p.firstSize = cmp.Or(p.firstSize, len(text))
	p.uneven = p.uneven || len(text) != p.firstSize
}

func (p *Profile) unpad(text []byte) []byte {
	inner := bytes.Trim(text, " ")
	p.padded = p.padded || len(inner) < len(text)
	if p.isText {
		return inner
	}
	text = bytes.TrimSpace(inner)
	p.oddlyPadded = p.oddlyPadded || len(text) < len(inner)
	if len(inner) == 0 {
		p.noteAbsent(inner)
	}
	return text
}

// mostAbsent is the most spellings of NULL that are worth listing in SQL.
const mostAbsent = 8

func (p *Profile) noteAbsent(text []byte) {
	if len(p.absent) <= mostAbsent && !slices.ContainsFunc(p.absent, func(known string) bool { return known == string(text) }) {
		p.absent = append(p.absent, string(text))
	}
}

func (p *Profile) addOther(text []byte, at Place) {
	const enough = 20
	p.values += p.times
	p.others += p.times
	p.other.note(text, at)
	p.isText = p.rules.Saved.Kind == model.Unknown && p.others >= enough && 2*p.others > p.values
	p.knownText.Store(p.isText)
}

// addValue reports whether the text is anything more than text.
func (p *Profile) addValue(text []byte, kind grid.Kind, at Place) bool {
	if kind == grid.Nested {
		p.nested += p.times
		return true
	}
	formatted := p.rules.format != nil && p.addFormattedDate(text, at)
	if !formatted && p.moment.parseISO(text) {
		if kind == grid.Native {
			p.native.add(&p.moment, text, at, p.times)
		} else {
			p.iso.add(&p.moment, text, at, p.times)
		}
		return true
	}
	return p.addNumber(text, kind, at) || formatted || p.addWord(text, at) || p.addClock(text, at) || p.addLocalDate(text, at)
}

func (p *Profile) addFormattedDate(text []byte, at Place) bool {
	if !p.rules.parseDate(&p.moment, text, p.rules.format) {
		if p.swapped != nil && p.swapped.parse(text, &p.moment) {
			p.swappedAt.note(text, at)
		}
		return false
	}
	p.formatted.add(&p.moment, text, at, p.times)
	if p.moment.day > len(monthNames) {
		p.provenAt.note(text, at)
	}
	return true
}

// numbersOf returns the numbers of one of the source's files.
func (p *Profile) numbersOf(file int) *fileNumbers {
	for len(p.files) <= file {
		p.files = append(p.files, nil)
	}
	if p.files[file] == nil {
		p.files[file] = &fileNumbers{}
	}
	return p.files[file]
}

func (p *Profile) addNumber(text []byte, kind grid.Kind, at Place) bool {
	n, thousands := &p.number, p.rules.marks.thousands
	if kind == grid.Native {
		thousands = ""
	}
	pointed := p.rules.parseNumber(n, text, marks{'.', thousands})
	if !pointed && !p.rules.parseNumber(n, text, marks{',', thousands}) {
		return false
	}
	file := p.numbersOf(at.File)
	if kind == grid.Native {
		file.neutral.addTyped(n, p.times)
		return true
	}
	p.signs.add(n, text, at, p.times)
	p.forms.add(n)
	if !pointed {
		file.comma.add(n, p.times)
		file.commaAt.note(text, at)
		return true
	}
	if n.decimal == 0 && n.thousands != "," {
		file.neutral.add(n, p.times)
		return true
	}
	file.point.add(n, p.times)
	file.pointAt.note(text, at)
	mayBeTwoWay := n.decimal == 0 || len(n.fraction) >= 3 && n.thousands == ""
	if mayBeTwoWay && p.rules.parseNumber(n, text, marks{',', thousands}) {
		file.comma.add(n, p.times)
		file.commaAt.note(text, at)
		file.twoWay += p.times
		file.twoWayAt.note(text, at)
	}
	return true
}

func (p *Profile) addWord(text []byte, at Place) bool {
	switch {
	case isTrueOrFalse(text):
		p.booleans += p.times
	case isInfinity(text):
		neutral := &p.numbersOf(at.File).neutral
		neutral.count += p.times
		neutral.floating = true
		neutral.measured = true
	default:
		return false
	}
	return true
}

// addClock wants seconds before it infers a time, since 12:30 may be a duration or a score.
func (p *Profile) addClock(text []byte, at Place) bool {
	p.moment = moment{}
	if !p.moment.parseClock(text) || p.moment.zoned || bytes.Count(text, []byte(":")) < 2 && !p.rules.Saved.Is(model.Time) {
		return false
	}
	p.clocks.add(&p.moment, text, at, p.times)
	return true
}

func (p *Profile) addLocalDate(text []byte, at Place) bool {
	const shortest, longest = len("1/1/24"), len("September 30, 2024, 10:00:00.123456789 AM +00:00")
	if p.rules.format != nil || len(text) < shortest || len(text) > longest {
		return false
	}
	found := false
	for i, format := range usualFormats {
		if !p.rules.parseDate(&p.moment, text, format) {
			continue
		}
		if p.usual == nil {
			p.usual = make([]moments, len(usualFormats))
		}
		p.usual[i].add(&p.moment, text, at, p.times)
		found = true
	}
	if found {
		p.local += p.times
		p.localAt.note(text, at)
	}
	return found
}

// Valueless reports whether every cell so far was an empty field.
func (p *Profile) Valueless() bool { return !p.written }
