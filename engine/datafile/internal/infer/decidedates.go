package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/model"
)

// fittingFormats lists those of the usual formats that fit all the dates in any of them.
func (p *Profile) fittingFormats() (fitting []int) {
	for i, found := range p.usual {
		if found.count == p.local {
			fitting = append(fitting, i)
		}
	}
	return fitting
}

// mayBeCodes reports whether the column's only dates are the likes of 30-11-42.
func (p *Profile) mayBeCodes() bool {
	for i, found := range p.usual {
		if found.count > 0 && (!usualFormats[i].spellsCodes() || found.timed > 0) {
			return false
		}
	}
	return p.local > 0 && p.iso.count+p.native.count == 0
}

func (p *Profile) decideDates(r *Reading) {
	all := p.iso.with(p.native).with(p.formatted)
	fitting := p.fittingFormats()
	switch {
	case all.count+p.local == 0 && p.countNumbers() > 0 && p.others == 0:
		r.ask(p.first, "it holds numbers. Remove its dtype from source_columns and clean it with excel_date for a spreadsheet's day numbers, "+
			"or set date_format, such as YYYYMMDD")
		return
	case p.swappedAt.Line > 0 && p.provenAt.Line == 0:
		r.ask(p.swappedAt, fmt.Sprintf("it has day and month in the other order than date_format %s. Change that", r.format.written))
		return
	case p.mayBeCodes() && !r.isSaved():
		r.Remark = Remark{
			Stops: StopsOrder, Likely: true, At: p.localAt, Choices: p.dateChoices(all, fitting),
			Text: "stays text, since it could hold codes. To read it as dates, set date_format in source_options",
		}
		return
	case p.local > 0 && (len(fitting) != 1 || p.iso.count > 0):
		p.askAboutFormat(r, all, fitting)
		return
	case p.local > 0:
		r.format = usualFormats[fitting[0]]
		r.Found.DateFormat = r.format.written
		all = all.with(p.usual[fitting[0]])
	}
	if all.centuryAt.Line > 0 {
		reason := fmt.Sprintf("its year could be %d or %d. Set first_year in source_options to the earliest that is meant, such as %d",
			all.centuryOf-100, all.centuryOf, earlyFirstYear)
		r.ask(all.centuryAt, reason, p.formatChoices(r.format, all, all.centuryAt.Text)...)
		return
	}
	r.Type = cmp.Or(r.Saved, all.inferType())
	if r.Type.Kind == model.Unknown {
		asUTC := Choice{Label: "A time without a zone is in UTC", Column: model.SourceColumn{DType: "timestamptz"}}
		r.ask(p.first, "only some of its times have a zone. Set its dtype to timestamptz in source_columns to take the rest as UTC", asUTC)
	}
	r.Plain = all.count == p.values && !all.loose && (all.timed == 0 || !r.Type.Is(model.Date)) && (all.zoned == 0 || r.Type.Is(model.Timestamptz))
}

func (p *Profile) askAboutFormat(r *Reading, settled moments, fitting []int) {
	var written []string
	for _, i := range fitting {
		written = append(written, usualFormats[i].written)
	}
	reason := "its dates are spelled in more than one way"
	if len(fitting) > 1 {
		reason = "the order of day and month is in doubt"
	}
	advice := cmp.Or(strings.Join(written, " or "), "the spelling that is meant, such as DD/MM/YYYY")
	if slices.ContainsFunc(fitting, func(i int) bool { return p.usual[i].centuryAt.Line > 0 }) {
		advice += ", and first_year to the earliest year that is meant"
	}
	r.ask(p.localAt, reason+". Set date_format in source_options to "+advice, p.dateChoices(settled, fitting)...)
}

func (p *Profile) dateChoices(settled moments, fitting []int) (choices []Choice) {
	for _, i := range fitting {
		all := settled.with(p.usual[i])
		choices = append(choices, p.formatChoices(usualFormats[i], all, cmp.Or(all.centuryAt.Text, p.localAt.Text))...)
	}
	return choices
}

// earlyFirstYear is offered for two-digit years that are past.
const earlyFirstYear = 1930

// formatChoices has one choice for a format, or one for each century.
func (p *Profile) formatChoices(format *dateFormat, all moments, example string) (choices []Choice) {
	firstYears := []int{p.rules.firstYear}
	if all.centuryAt.Line > 0 {
		firstYears = []int{earlyFirstYear, usualFirstYear}
	}
	for _, firstYear := range firstYears {
		var m moment
		(&Rules{firstYear: firstYear}).parseDate(&m, []byte(example), format)
		choices = append(choices, Choice{
			Label: fmt.Sprintf("%s is %d %s %d (%s)", example, m.day, monthNames[m.month-1], m.year, format.written),
			Column: model.SourceColumn{
				DType:      cmp.Or(p.rules.Saved, all.inferType(), model.Of(model.Timestamptz)).String(),
				DateFormat: format.written,
				FirstYear:  int64(firstYear),
			},
		})
	}
	return choices
}

func (p *Profile) askAboutMostlyDates(r *Reading) {
	if p.mayBeCodes() {
		return
	}
	settled := p.iso.with(p.native).with(p.formatted)
	r.Remark = Remark{
		Stops: StopsConversion, At: p.oddValue(p.localAt), Choices: p.dateChoices(settled, p.fittingFormats()),
		Text: "is mostly dates but stays text. To read it as dates, set its dtype in source_columns, or list the odd values in null_values",
	}
	if p.local > 0 {
		return
	}
	dtype := cmp.Or(settled.inferType(), model.Of(model.Timestamptz))
	r.Remark.Choices = []Choice{{Label: "Read it as dates, and lose the rest", Column: model.SourceColumn{DType: dtype.String()}}}
	r.Remark.At = p.oddValue(p.first)
	if !settled.loose {
		r.Remark.Stops = StopsOrder
	}
}
