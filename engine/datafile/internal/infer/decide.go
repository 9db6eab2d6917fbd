package infer

import (
	"fmt"

	"weft/model"
)

// Reading is how a column is read.
type Reading struct {
	Rules
	Type model.Type
	// Found holds the decimal, thousands and date_format that were worked out.
	Found model.SourceColumn
	// Plain is true when an engine's own cast reads every value rightly, once spaces are dropped where Padded is
	// true and the values in Absent are made NULL. Markers then holds all that are lost.
	Plain, Padded bool
	Absent        []string
	Markers       *Tally
	Remark        Remark

	// decimals has each file's decimal mark, which is 0 where that is in doubt.
	decimals []byte
}

func (r *Reading) marksIn(file int) marks {
	if file < len(r.decimals) {
		return marks{r.decimals[file], r.marks.thousands}
	}
	return r.marks
}

func (r *Reading) isSaved() bool { return r.Saved.Kind != model.Unknown }

// Stop says which uses of a column must wait for a person's answer.
type Stop uint8

// The stops. From StopsOrder on, each takes in those before it.
const (
	// StopsOverwrite is for a step that would write the column back over its file.
	StopsOverwrite Stop = iota + 1
	// StopsKeys is for that too, and for a step that matches or groups rows by the column.
	StopsKeys
	// StopsOrder is for text that may be meant as numbers or dates, which sort otherwise.
	StopsOrder
	StopsConversion
	// StopsReading is for a column that cannot be given its saved type.
	StopsReading
)

// Remark is a sentence that follows the column's name. At is the value that it speaks of.
type Remark struct {
	Stops Stop
	// Likely is true where text is probably what is meant.
	Likely  bool
	Text    string
	At      Sighting
	Choices []Choice
}

// Choice is one way to read a column that is in doubt, other than as text.
type Choice struct {
	Label  string
	Column model.SourceColumn
}

// ask leaves the column's meaning to a person. reason follows "since", and ends with the fix.
func (r *Reading) ask(at Sighting, reason string, choices ...Choice) {
	r.Remark = Remark{Stops: StopsConversion, Text: "stays text, since " + reason, At: at, Choices: choices}
	r.Type = r.Saved
	r.Found = model.SourceColumn{}
	if r.isSaved() {
		r.Remark.Stops = StopsReading
		r.Remark.Text = fmt.Sprintf("cannot be read as %s, since %s", r.Saved, reason)
	}
}

// Decide returns the reading that the evidence allows. settings has an entry for each of the source's files.
func (p *Profile) Decide(settings []Setting) Reading {
	r := Reading{Rules: p.rules, Type: p.rules.Saved, Markers: &p.markers, Absent: p.absent, Padded: p.padded}
	switch saved := r.Type; {
	case saved.Kind == model.Unknown:
		p.infer(&r, settings)
	case saved.IsNumber() && p.others == p.values && namesCurrency(p.other.Text):
		p.askAboutText(&r)
	case saved.IsNumber():
		p.decideNumbers(&r, settings)
	case isDated(saved):
		p.decideDates(&r)
	default:
		r.Plain = saved.Is(model.Boolean) && p.booleans == p.values || saved.Is(model.Time) && p.clocks.count == p.values && !p.clocks.loose
	}
	if r.Type.Kind == model.Unknown {
		r.Type = model.Of(model.Text)
		r.Found = model.SourceColumn{}
	}
	if Spelled(r.Type) {
		r.Plain = r.Plain && !p.oddlyPadded && len(p.absent) <= mostAbsent
	} else {
		r.Plain = true
		r.Padded = p.padded && r.Trim
		r.Absent = r.Nulls
		r.Markers = &Tally{}
	}
	r.Plain = r.Plain && !p.unreadable
	return r
}

func (p *Profile) infer(r *Reading, settings []Setting) {
	numbers := p.countNumbers()
	dates := p.iso.count + p.native.count + p.formatted.count + p.local
	switch {
	case p.values == 0:
	case p.others == p.values:
		p.askAboutText(r)
	case p.isText:
	case dates == p.values:
		p.decideDates(r)
	case numbers == p.values:
		p.decideNumbers(r, settings)
		if p.strings == p.values && r.Plain && r.Type.IsNumber() {
			p.keepStoredText(r)
		}
	case p.booleans == p.values && p.strings < p.values:
		r.Type = model.Of(model.Boolean)
		r.Plain = true
	case p.clocks.count == p.values:
		r.Type = model.Of(model.Time)
		r.Plain = !p.clocks.loose
	case p.nested == p.values && p.markers.Count == 0:
		r.Type = model.Of(model.JSON)
	case 2*numbers >= p.values:
		p.askAboutMostlyNumbers(r, settings)
	case 2*dates >= p.values:
		p.askAboutMostlyDates(r)
	}
}

// askAboutText looks at a column in which nothing was a value.
func (p *Profile) askAboutText(r *Reading) {
	first := p.other.Text
	if namesCurrency(first) {
		r.ask(p.other, "its numbers name a currency in letters. Read it as text, and clean it with numericize")
	}
	var m moment
	for _, format := range usualFormats {
		if p.rules.format != nil && format.parse([]byte(first), &m) {
			r.ask(p.other, fmt.Sprintf("it does not fit date_format %s. Set its own date_format in source_columns", p.rules.format.written))
		}
	}
}

// oddValue is the value that keeps a column of mostly one kind from having its type.
func (p *Profile) oddValue(instead Sighting) Sighting {
	if p.other.Line > 0 {
		return p.other
	}
	return instead
}
