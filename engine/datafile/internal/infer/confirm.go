package infer

import (
	"slices"
	"sync/atomic"

	"weft/model"
)

// Clone returns a profile that can go on by itself.
func (p *Profile) Clone() *Profile {
	clone := *p
	clone.knownText = new(atomic.Bool)
	clone.knownText.Store(p.isText)
	clone.absent = slices.Clone(p.absent)
	clone.usual = slices.Clone(p.usual)
	clone.markers = Tally{}
	clone.markers.AddAll(&p.markers)
	clone.files = slices.Clone(p.files)
	for i, file := range p.files {
		if file != nil {
			copied := *file
			for _, numbers := range []*numbers{&copied.neutral, &copied.point, &copied.comma} {
				numbers.largest = slices.Clone(numbers.largest)
			}
			clone.files[i] = &copied
		}
	}
	return &clone
}

// Confirms reports whether the evidence so far leads to a reading that was taken from less of it.
func (p *Profile) Confirms(assumed *Reading, settings []Setting) bool {
	r := p.Decide(settings)
	return r.Type == assumed.Type && r.format == assumed.format && slices.Equal(r.decimals, assumed.decimals) &&
		r.Remark.Stops == assumed.Remark.Stops && r.Remark.Text == assumed.Remark.Text && p.Spellings(r) == nil
}

// AsksOthers reports whether the file's other columns have a say in what its numbers mean.
func (p *Profile) AsksOthers(settings []Setting) bool {
	if saved := p.rules.Saved; p.rules.marks.decimal != 0 || saved.Kind != model.Unknown && !saved.IsNumber() {
		return false
	}
	for i, file := range p.files {
		if file == nil {
			continue
		}
		marks := map[byte]bool{}
		for _, others := range []Setting{{}, {point: true}, {comma: true}, {point: true, comma: true}} {
			others.Semicolons = settings[i].Semicolons
			marks[file.decimalMark(others, p.rules.Saved)] = true
		}
		if len(marks) > 1 {
			return true
		}
	}
	return false
}
