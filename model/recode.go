package model

// RecodeCleaner names the cleaner that replaces whole values. Its Args are each old value and then its new one.
const RecodeCleaner = "recode"

// Recoding replaces one value. Empty text stands for NULL too, on either side.
type Recoding struct{ From, To string }

// NewRecode returns the cleaner that makes some replacements.
func NewRecode(recodings []Recoding) Cleaner {
	c := Cleaner{Name: RecodeCleaner}
	for _, r := range recodings {
		c.Args = append(c.Args, r.From, r.To)
	}
	return c
}

// IsRecode reports whether the cleaner is a recode.
func (c Cleaner) IsRecode() bool { return Fold(c.Name) == RecodeCleaner }

// Recodings returns the replacements of a recode.
func (c Cleaner) Recodings() []Recoding {
	var recodings []Recoding
	for i := 0; i+1 < len(c.Args); i += 2 {
		recodings = append(recodings, Recoding{c.Args[i], c.Args[i+1]})
	}
	return recodings
}
