package infer

import (
	"cmp"
	"fmt"
	"strings"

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
	// Remark is something that a person should know, and Choices are the answers to it if it is an ambiguity.
	Remark  Remark
	Choices []Choice
}

// Remark is a sentence that follows the column's name. At is the value that it speaks of, if its Line is not 0.
type Remark struct {
	Warning bool
	Text    string
	At      Sighting
}

// Choice is one way to read a column that is in doubt.
type Choice struct {
	Label  string
	Column model.SourceColumn
}

// Setting is what the rest of a file says about numbers such as 1.500 and 1,500.
type Setting struct {
	// Semicolons separate the fields of files from places that write a decimal comma.
	Semicolons   bool
	point, comma bool
}

// Consider takes in the decimal mark of a column that leaves no doubt about it.
func (s *Setting) Consider(p *Profile) {
	if p.neutral.count+p.point.count == p.values && p.point.count > p.twoWay {
		s.point = true
	}
	if p.neutral.count+p.comma.count == p.values && p.comma.count > p.twoWay {
		s.comma = true
	}
}

// Decide returns the reading that the evidence allows.
func (p *Profile) Decide(setting Setting) Reading {
	r := Reading{Rules: p.rules, Type: p.rules.Saved, Markers: &p.markers, Absent: p.absent, Padded: p.padded}
	switch saved := r.Type; {
	case saved.Kind == model.Unknown:
		p.infer(&r, setting)
	case saved.IsNumber():
		p.decideNumbers(&r, setting)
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
	return r
}

func (p *Profile) infer(r *Reading, setting Setting) {
	numbers := p.neutral.count + p.point.count + p.comma.count - p.twoWay
	dates := p.iso.count + p.native.count + p.formatted.count + p.local
	switch {
	case p.values == 0 || p.isText:
	case dates == p.values:
		p.decideDates(r)
	case numbers == p.values && p.strings == p.values:
		if !p.neutral.codes && !p.point.codes {
			r.Remark = Remark{Text: "holds numbers that are stored as text, and stays text. To read them as numbers, set its dtype in source_columns"}
		}
	case numbers == p.values:
		p.decideNumbers(r, setting)
	case p.booleans == p.values && p.strings < p.values:
		r.Type = model.Of(model.Boolean)
		r.Plain = true
	case p.clocks.count == p.values:
		r.Type = model.Of(model.Time)
		r.Plain = !p.clocks.loose
	case p.nested == p.values && p.markers.Count == 0:
		r.Type = model.Of(model.JSON)
	case p.others == 0:
	case 2*numbers >= p.values && !p.neutral.codes:
		r.Remark = Remark{true, "is mostly numbers but stays text. To read it as numbers, " +
			"set its dtype in source_columns, list the odd values in null_values, or clean it with numericize", p.other}
	case 2*dates >= p.values:
		r.Remark = Remark{true, "is mostly dates but stays text. To read it as dates, " +
			"set its dtype in source_columns, or list the odd values in null_values", p.other}
	}
	if p.others == p.values && p.values > 0 {
		r.Remark = p.remarkOnText()
	}
}

func (p *Profile) remarkOnText() Remark {
	first := p.other.Text
	if digits := strings.Trim(first, "$€£¥₹%() -"); digits != first && digits != "" && new(number).parse([]byte(digits), pointMarks) {
		return Remark{Text: "stays text, since its numbers carry a sign such as a currency. A cleaner can turn them into numbers", At: p.other}
	}
	var m moment
	for _, format := range usualFormats {
		if p.rules.format != nil && format.parse([]byte(first), &m) {
			return Remark{true, fmt.Sprintf("stays text, since it does not fit date_format %s", p.rules.format.written), p.other}
		}
	}
	return Remark{}
}

func (p *Profile) decideNumbers(r *Reading, setting Setting) {
	saved := r.Type.Kind != model.Unknown
	if r.marks.decimal == 0 {
		r.marks.decimal = p.decimalMark(r, setting)
		if r.marks.decimal == 0 && !saved {
			return
		}
	}
	all, example, stray := p.neutral, p.pointAt, p.commaAt
	switch r.marks.decimal {
	case '.':
		all = all.with(p.point)
	case ',':
		all = all.with(p.comma)
		example = p.commaAt
		stray = p.pointAt
	}
	if !saved && all.count < p.values {
		r.Remark = Remark{true, fmt.Sprintf("stays text, since it does not fit decimal %q", string(r.marks.decimal)), stray}
		return
	}
	if !saved {
		r.Type = all.inferType()
	}
	r.Plain = all.count == p.values && all.castPlainly(r.Type)
	if p.rules.marks.decimal == 0 && example.Line > 0 && all.respelled && r.Type.IsNumber() && r.Choices == nil {
		r.Found = model.SourceColumn{Decimal: string(r.marks.decimal), Thousands: all.thousands}
		if all.thousands == "" && r.marks.decimal == '.' {
			r.Found.Decimal = ""
		}
	}
}

// decimalMark returns 0, and leaves the choices in r, when the column can be read in two ways.
func (p *Profile) decimalMark(r *Reading, setting Setting) byte {
	saved := r.Type.Kind != model.Unknown
	pointOnly, commaOnly := p.point.count-p.twoWay, p.comma.count-p.twoWay
	// Here every mark is one that the standard spelling has too, as in 1.500.
	dotted := !p.point.respelled
	switch {
	case pointOnly > 0 && commaOnly > 0 && !saved:
		r.Remark = Remark{true, "stays text, since some of its numbers have a decimal point and some a decimal comma. " +
			"Set decimal and its dtype", p.commaAt}
		return 0
	case commaOnly > pointOnly:
		return ','
	case pointOnly > 0, p.twoWay == 0:
		return '.'
	case setting.comma && !setting.point && (setting.Semicolons || !dotted):
		return ','
	case setting.point && !setting.comma && (!setting.Semicolons || dotted):
		return '.'
	case dotted && !setting.Semicolons && (saved || !setting.comma):
		return '.'
	}
	p.askAboutNumbers(r, dotted)
	if saved && dotted {
		return '.'
	}
	return 0
}

func (p *Profile) askAboutNumbers(r *Reading, dotted bool) {
	for _, m := range []marks{pointMarks, commaMarks} {
		var n number
		n.parse([]byte(p.twoWayAt.Text), m)
		all := p.neutral.with(p.point)
		if m == commaMarks {
			all = p.neutral.with(p.comma)
		}
		value := string(n.whole)
		if n.decimal != 0 {
			value += "." + string(n.fraction)
		}
		r.Choices = append(r.Choices, Choice{
			Label:  fmt.Sprintf("%s is %s (decimal: %q)", strings.TrimLeft(p.twoWayAt.Text, "+-"), value, string(m.decimal)),
			Column: model.SourceColumn{DType: cmp.Or(r.Type, all.inferType()).String(), Decimal: string(m.decimal), Thousands: n.thousands},
		})
	}
	outcome := outcomeOfAmbiguity(r)
	if dotted && r.Type.Kind != model.Unknown {
		outcome = "is read with a decimal point"
	}
	r.Remark = Remark{true, outcome + `, since its mark could be for decimals or for thousands. ` +
		`Set decimal to "." or "," in source_options`, p.twoWayAt}
}

func outcomeOfAmbiguity(r *Reading) string {
	if r.Type.Kind == model.Unknown {
		return "stays text"
	}
	return "loses values"
}

func (p *Profile) decideDates(r *Reading) {
	all := p.iso.with(p.native).with(p.formatted)
	if saved := r.Type.Kind != model.Unknown; p.local > 0 {
		var fitting []int
		for i, found := range p.usual {
			if found.count == p.local {
				fitting = append(fitting, i)
			}
		}
		if len(fitting) != 1 || p.iso.count > 0 {
			p.askAboutDates(r, all, fitting)
			if !saved {
				return
			}
		} else {
			r.format = usualFormats[fitting[0]]
			all = all.with(p.usual[fitting[0]])
			r.Found.DateFormat = r.format.written
		}
	}
	if r.Type.Kind == model.Unknown {
		r.Type = all.inferType()
		if r.Type.Kind == model.Unknown {
			r.Remark = Remark{Warning: true, Text: "stays text, since only some of its times have a zone. " +
				"Set its dtype to timestamptz to take the rest as UTC"}
		}
	}
	r.Plain = all.count == p.values && !all.loose && (all.timed == 0 || !r.Type.Is(model.Date)) && (all.zoned == 0 || r.Type.Is(model.Timestamptz))
}

func (p *Profile) askAboutDates(r *Reading, settled moments, fitting []int) {
	var written []string
	for _, i := range fitting {
		var m moment
		format := usualFormats[i]
		format.parse([]byte(p.localAt.Text), &m)
		written = append(written, format.written)
		r.Choices = append(r.Choices, Choice{
			Label: fmt.Sprintf("%s is %d %s %d (%s)", p.localAt.Text, m.day, monthNames[m.month-1], m.year, format.written),
			Column: model.SourceColumn{
				DType:      cmp.Or(r.Type, settled.with(p.usual[i]).inferType(), model.Of(model.Timestamptz)).String(),
				DateFormat: format.written,
			},
		})
	}
	reason := "its dates are spelled in more than one way"
	if len(fitting) > 1 {
		reason = "the order of day and month is in doubt"
	}
	advice := cmp.Or(strings.Join(written, " or "), "the spelling that is meant, such as DD/MM/YYYY")
	r.Remark = Remark{true, fmt.Sprintf("%s, since %s. Set date_format in source_options to %s", outcomeOfAmbiguity(r), reason, advice), p.localAt}
}

// inferType returns Unknown when only some of the times have a zone.
func (s moments) inferType() model.Type {
	switch {
	case s.zoned == s.count:
		return model.Of(model.Timestamptz)
	case s.zoned > 0:
		return model.Type{}
	case s.timed > 0:
		return model.Of(model.Timestamp)
	}
	return model.Of(model.Date)
}
