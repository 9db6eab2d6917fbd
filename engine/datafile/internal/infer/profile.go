package infer

import (
	"bytes"
	"slices"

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
	// padded is true after a value with spaces around it, and oddlyPadded after other white space.
	padded, oddlyPadded bool
	// blank is true after a cell that shows nothing.
	blank bool
	// absent lists the spellings of NULL that were met, besides an empty field.
	absent  []string
	markers Tally

	// values counts the cells that are neither NULL nor a marker.
	values, booleans, nested, strings, others int64
	other                                     Sighting

	// neutral numbers read alike under either decimal mark; twoWay ones read under both, but differently.
	neutral, point, comma  numbers
	twoWay                 int64
	twoWayAt               Sighting
	pointAt, commaAt       Sighting
	iso, native, formatted moments
	clocks                 moments
	// local counts the dates in any of the usual formats, and usual those in each.
	local   int64
	usual   []moments
	localAt Sighting

	number number
	moment moment
}

// NewProfile starts on a column.
func NewProfile(rules Rules) *Profile {
	return &Profile{rules: rules, isText: rules.Saved.Kind != model.Unknown && !Spelled(rules.Saved)}
}

// Add takes in one cell.
func (p *Profile) Add(cell grid.Cell, at Place) {
	text := cell.Text
	if len(text) == 0 {
		p.blank = true
		if cell.Kind != grid.Bare {
			p.noteAbsent(text)
		}
		return
	}
	if first, last := text[0], text[len(text)-1]; first-'!' > '~'-'!' || last-'!' > '~'-'!' {
		text = p.unpad(text)
		if len(text) == 0 {
			p.blank = true
			return
		}
	}
	switch {
	case p.isText:
	case len(p.rules.Nulls) > 0 && p.rules.listed(text):
		p.noteAbsent(text)
	case p.addValue(text, cell.Kind, at):
		p.values++
		if cell.Kind == grid.String {
			p.strings++
		}
	case IsMarker(text):
		p.noteAbsent(text)
		p.markers.Add(text)
	default:
		p.addOther(text, at)
	}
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
	p.values++
	p.others++
	p.other.note(text, at)
	p.isText = p.rules.Saved.Kind == model.Unknown && p.others >= enough && 2*p.others > p.values
}

// addValue reports whether the text is anything more than text.
func (p *Profile) addValue(text []byte, kind grid.Kind, at Place) bool {
	if kind == grid.Nested {
		p.nested++
		return true
	}
	formatted := p.rules.format != nil && p.rules.format.parse(text, &p.moment)
	if formatted {
		p.formatted.add(&p.moment)
	} else if p.moment.parseISO(text) {
		if kind == grid.Native {
			p.native.add(&p.moment)
		} else {
			p.iso.add(&p.moment)
		}
		return true
	}
	return p.addNumber(text, kind, at) || formatted || p.addWord(text) || p.addClock(text) || p.addLocalDate(text, at)
}

func (p *Profile) addNumber(text []byte, kind grid.Kind, at Place) bool {
	n, thousands := &p.number, p.rules.marks.thousands
	if kind == grid.Native {
		thousands = ""
	}
	pointed := n.parse(text, marks{'.', thousands})
	groupedAlike := n.thousands == "" || n.thousands == thousands && thousands != "," || len(n.thousands) > 1
	if pointed && (kind == grid.Native || n.decimal == 0 && groupedAlike) {
		p.neutral.add(n)
		return true
	}
	if pointed {
		p.point.add(n)
		p.pointAt.note(text, at)
		if n.decimal != 0 && (len(n.fraction) != 3 || n.thousands != "") {
			return true
		}
	}
	if !n.parse(text, marks{',', thousands}) {
		return pointed
	}
	p.comma.add(n)
	p.commaAt.note(text, at)
	if pointed {
		p.twoWay++
		p.twoWayAt.note(text, at)
	}
	return true
}

func (p *Profile) addWord(text []byte) bool {
	switch {
	case isTrueOrFalse(text):
		p.booleans++
	case isInfinity(text):
		p.neutral.count++
		p.neutral.floating = true
	default:
		return false
	}
	return true
}

// addClock wants seconds before it infers a time, since 12:30 may be a duration or a score.
func (p *Profile) addClock(text []byte) bool {
	p.moment = moment{}
	if !p.moment.parseClock(text) || p.moment.zoned || bytes.Count(text, []byte(":")) < 2 && !p.rules.Saved.Is(model.Time) {
		return false
	}
	p.clocks.add(&p.moment)
	return true
}

func (p *Profile) addLocalDate(text []byte, at Place) bool {
	const shortest, longest = len("1/1/24"), len("September 30, 2024, 10:00:00.123456789 AM +00:00")
	if p.rules.format != nil || len(text) < shortest || len(text) > longest {
		return false
	}
	found := false
	for i, format := range usualFormats {
		if !format.parse(text, &p.moment) {
			continue
		}
		if p.usual == nil {
			p.usual = make([]moments, len(usualFormats))
		}
		p.usual[i].add(&p.moment)
		found = true
	}
	if found {
		p.local++
		p.localAt.note(text, at)
	}
	return found
}

// AlwaysFilled reports whether every cell so far showed something.
func (p *Profile) AlwaysFilled() bool { return !p.blank }

// Standard reports whether any further numbers or dates in the standard spelling are sure to be read as that.
func (p *Profile) Standard(setting Setting) bool {
	switch saved := p.rules.Saved; {
	case isDated(saved):
		return p.rules.format == nil
	case !saved.IsNumber() || saved.IsInteger():
		return true
	}
	return p.rules.marks.decimal == '.' || p.rules.marks.decimal == 0 && (!setting.Semicolons || p.point.count > p.twoWay)
}
