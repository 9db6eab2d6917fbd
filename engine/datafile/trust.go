package datafile

import (
	"errors"
	"slices"

	"weft/engine/datafile/internal/infer"
	"weft/model"
)

var errUntrusted = errors.New("the file must be scanned")

// mayTrust is false where it takes no look at the files to see that their start is not enough.
func (s *scan) mayTrust() bool {
	isUndivided := func(file sourceFile) bool { return !file.format.divides }
	return (s.depth == Guessing || len(s.src.Saved) > 0 || s.src.Copybook != "") && !slices.ContainsFunc(s.files, isUndivided)
}

// canTrust reports whether the start of each file settles how to read the rest, and leaves no question that the rest might answer.
func (s *scan) canTrust() bool {
	isOpen := func(c *column) bool {
		return c.reading.Remark.Stops >= infer.StopsKeys || s.depth == Trusting && c.reading.Saved.Kind == model.Unknown
	}
	isUnfit := func(p *part) bool { return p.limit > 0 && !p.Divides(p.path) }
	return !slices.ContainsFunc(s.columns, isOpen) && !slices.ContainsFunc(s.parts, isUnfit)
}

// trusts reports whether some rows are read that have not been scanned.
func (s *scan) trusts() bool { return s.partial && s.depth != Sample }

func (s *scan) isOnTrust(p *part) bool { return s.trusts() && p.limit > 0 }

// doubt goes on with the profiles of some columns while the rows that they have not seen are read.
type doubt struct {
	scan     *scan
	profiles map[int]*infer.Profile
}

func newDoubt(s *scan, columns []int) *doubt {
	d := &doubt{scan: s, profiles: map[int]*infer.Profile{}}
	for _, index := range columns {
		if index < len(s.columns) {
			d.profiles[index] = s.columns[index].profile.Clone()
		}
	}
	return d
}

// confirms reports whether all the rows so far lead to the readings that the first ones did.
func (d *doubt) confirms() bool {
	s := d.scan
	settings := s.settings
	seesAll := len(d.profiles) == len(s.columns)
	if seesAll {
		settings = s.settingsBy(func(c *column) *infer.Profile { return d.profiles[c.index] })
	}
	for index, profile := range d.profiles {
		c := s.columns[index]
		// Binding takes a column without values for one of any type.
		gainedValues := c.reading.Saved.Kind == model.Unknown && profile.Valueless() != c.profile.Valueless()
		if gainedValues || !seesAll && profile.AsksOthers(settings) || !profile.Confirms(&c.reading, settings) {
			return false
		}
	}
	return true
}
