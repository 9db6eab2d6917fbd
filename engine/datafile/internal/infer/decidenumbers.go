package infer

import (
	"cmp"
	"fmt"
	"strings"

	"weft/model"
)

// Setting is what the rest of a file says about numbers such as 1.500 and 1,500.
type Setting struct {
	// Semicolons separate the fields of files from places that write a decimal comma.
	Semicolons   bool
	point, comma bool
}

// Consider takes in the decimal mark of a column that leaves no doubt about it in one of the source's files.
func (s *Setting) Consider(p *Profile, file int) {
	if file >= len(p.files) || p.files[file] == nil || p.countNumbers() < p.values {
		return
	}
	pointOnly, commaOnly := p.files[file].pointOnly(), p.files[file].commaOnly()
	s.point = s.point || pointOnly > 0 && commaOnly == 0
	s.comma = s.comma || commaOnly > 0 && pointOnly == 0
}

func (p *Profile) countNumbers() (count int64) {
	for _, file := range p.files {
		if file != nil {
			count += file.count()
		}
	}
	return count
}

// decimalMark returns 0 when the file's numbers can be read in two ways, or have both marks.
func (f *fileNumbers) decimalMark(setting Setting, saved model.Type) byte {
	// Here every mark is one that the standard spelling has too, as in 1.500.
	dotted := !f.point.respelled
	switch {
	case f.pointOnly() > 0 && f.commaOnly() > 0:
		return 0
	case f.commaOnly() > 0:
		return ','
	case f.pointOnly() > 0, f.twoWay == 0:
		return '.'
	case setting.comma && !setting.point && (setting.Semicolons || !dotted):
		return ','
	case setting.point && !setting.comma && (!setting.Semicolons || dotted):
		return '.'
	case f.point.pointCurrency && f.point.thousands == "," && !setting.Semicolons:
		return '.'
	case !dotted || setting.Semicolons:
		return 0
	}
	_, places := saved.Digits()
	savedWithPlaces := saved.Is(model.Float) || saved.Is(model.Numeric) && places >= 3
	// Beside 870, 1.250 may well be a larger whole number. Beside 1870 it would have been written 1250.
	mayBeGrouped := setting.comma || f.neutral.count > 0 && len(f.neutral.largest) <= 3
	if mayBeGrouped && !savedWithPlaces {
		return 0
	}
	return '.'
}

// readNumbers settles each file's decimal mark, and returns the numbers that can then be read. It asks where a file leaves doubt.
func (p *Profile) readNumbers(r *Reading, settings []Setting) (all numbers) {
	given := r.marks.decimal
	for i, setting := range settings {
		file := p.numbersOf(i)
		decimal := cmp.Or(given, file.decimalMark(setting, r.Saved))
		r.decimals = append(r.decimals, decimal)
		read := file.under(decimal)
		all = all.with(read)
		fitting, stray := file.pointOnly(), file.commaAt
		if decimal == ',' {
			fitting = file.commaOnly()
			stray = file.pointAt
		}
		switch {
		case r.Remark.Stops != 0 || read.count == file.count():
		case given != 0 && (fitting == 0 || !r.isSaved()):
			r.ask(stray, fmt.Sprintf("it does not fit decimal %q. Change that, or remove it", string(given)))
		case given != 0:
		case file.pointOnly() > 0:
			r.ask(file.commaAt, "some of its numbers have a decimal point and some a decimal comma. Set decimal and its dtype")
		default:
			r.ask(file.twoWayAt, `its mark could be for decimals or for thousands. Set decimal to "." or "," in source_options`,
				p.markChoices(file.twoWayAt.Text)...)
		}
	}
	return all
}

func (p *Profile) markChoices(example string) (choices []Choice) {
	for _, m := range []marks{pointMarks, commaMarks} {
		var n number
		n.parse([]byte(example), m)
		value := string(n.whole)
		if n.decimal != 0 {
			value += "." + string(n.fraction)
		}
		var all numbers
		for i := range p.files {
			all = all.with(p.numbersOf(i).under(m.decimal))
		}
		choices = append(choices, Choice{
			Label: fmt.Sprintf("%s is %s (decimal: %q)", strings.TrimLeft(example, "+-"), value, string(m.decimal)),
			Column: model.SourceColumn{
				DType: cmp.Or(p.rules.Saved, all.inferType()).String(), Decimal: string(m.decimal), Thousands: n.thousands,
			},
		})
	}
	return choices
}

func (p *Profile) decideNumbers(r *Reading, settings []Setting) {
	all := p.readNumbers(r, settings)
	if !r.isSaved() && all.areCodes() {
		r.Remark = Remark{}
		return
	}
	if p.askAboutSigns(r, all) || r.Remark.Stops != 0 {
		return
	}
	r.Type = cmp.Or(r.Saved, all.inferType())
	r.Plain = all.count == p.values && all.castPlainly(r.Type)
	// The next file of a pattern may have other marks.
	if file := p.numbersOf(0); r.marks.decimal == 0 && len(settings) == 1 && file.point.count+file.comma.count > 0 {
		r.Found.Thousands = all.thousands
		if all.thousands != "" || r.decimals[0] == ',' {
			r.Found.Decimal = string(r.decimals[0])
		}
	}
	if p.signs.currency != "" && !r.isSaved() {
		text := "would lose its currency. Set its dtype in source_columns: text to keep that, or " + r.Type.String()
		r.Remark = Remark{Stops: StopsOverwrite, Text: text, At: p.signs.currencyAt}
	}
}

// askAboutSigns reports whether what stands around the numbers leaves their meaning open.
func (p *Profile) askAboutSigns(r *Reading, all numbers) bool {
	switch signs := p.signs; {
	case signs.otherAt.Line > 0:
		r.ask(signs.otherAt, fmt.Sprintf("it has two currencies: there is also %q. "+
			"Give each its own column, or clean the text with numericize to drop the signs", signs.currencyAt.Text))
	case signs.percentAt.Line > 0 && r.percent == "":
		r.ask(signs.percentAt, "a percentage such as 12% could mean 12 or 0.12. "+
			"Set percent to number or fraction in source_options, or clean the text with numericize or percent", p.percentChoices(all)...)
	case signs.marked == p.values && p.values > 0 && !r.isSaved():
		negative := Choice{Label: p.first.Text + " is a negative number", Column: model.SourceColumn{DType: all.inferType().String()}}
		r.ask(p.first, "it could hold negative numbers or labels. Set its dtype in source_columns", negative)
	default:
		return false
	}
	return true
}

// percentChoices leave the type open, since the marks may be the next question.
func (p *Profile) percentChoices(all numbers) []Choice {
	asNumber := model.SourceColumn{Percent: model.PercentAsNumber}
	asFraction := model.SourceColumn{Percent: model.PercentAsFraction}
	if all.count == p.values {
		asNumber.DType = all.inferType().String()
		all.scale += 2
		asFraction.DType = all.inferType().String()
	}
	return []Choice{{"12% is 12 (percent: number)", asNumber}, {"12% is 0.12 (percent: fraction)", asFraction}}
}

// keepStoredText leaves plain numbers as text where a format that has numbers too holds them so.
func (p *Profile) keepStoredText(r *Reading) {
	asNumbers := Choice{Label: "Read it as numbers", Column: model.SourceColumn{DType: r.Type.String()}}
	r.Type = model.Type{}
	r.Remark = Remark{
		Text: "holds numbers that are stored as text, and stays text. To read them as numbers, set its dtype in source_columns", At: p.first,
	}
	if p.uneven {
		r.Remark.Stops = StopsOrder
		r.Remark.Likely = true
		r.Remark.Choices = []Choice{asNumbers}
	}
}

func (p *Profile) askAboutMostlyNumbers(r *Reading, settings []Setting) {
	all := p.readNumbers(r, settings)
	asNumbers := Choice{Label: "Read it as numbers, and lose the rest", Column: model.SourceColumn{DType: all.inferType().String()}}
	// An engine's own cast would lose or misread these.
	unfit := all.respelled || r.Remark.Stops != 0
	r.Remark = Remark{}
	if all.areCodes() {
		return
	}
	r.Remark = Remark{
		Stops: StopsOrder, At: p.oddValue(p.first), Choices: []Choice{asNumbers},
		Text: "is mostly numbers but stays text. To read it as numbers, " +
			"set its dtype in source_columns, list the odd values in null_values, or clean it with numericize",
	}
	if unfit {
		r.Remark.Stops = StopsConversion
	}
}
