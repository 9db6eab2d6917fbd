package match

import "strings"

// difference is a set of ways in which two columns differ. The higher its highest member, the less alike they are.
type difference uint32

const none difference = 0

const (
	letterCase difference = 1 << iota
	separators
	wordOrder
	inflection
	abbreviation
	synonym
	misspelling
	shortening
	sharedAffix
	tableName
	dateType

	// From here on, a match is doubtful.
	otherType
	similarWord
	otherAffix
	extraWord
	otherSubject
	unrelated
)

func (d difference) sure() bool { return d < otherType }

// The grades of difference. Two candidates of one grade are too alike to choose between.
const (
	identical = iota
	otherCase
	otherSeparators
	sameWords
	abbreviated
	reworded
	// A name that is alike only with the help of its table or type is three grades worse.
	inContext      = 3
	worstSureGrade = reworded + inContext
)

func (d difference) grade() int {
	grade := sameWords
	switch {
	case !d.sure():
		return worstSureGrade + 1
	case d == none:
		return identical
	case d == letterCase:
		return otherCase
	case d == separators:
		return otherSeparators
	case d&synonym != 0:
		grade = reworded
	case d&(abbreviation|misspelling|shortening) != 0:
		grade = abbreviated
	}
	if d&(sharedAffix|tableName|dateType) != 0 {
		grade += inContext
	}
	return grade
}

var differenceNames = []struct {
	difference
	name string
}{
	{similarWord, "similar words"},
	{otherAffix, "the tables' prefixes or suffixes differ"},
	{extraWord | otherSubject, "part of the name"},
	{abbreviation | shortening, "abbreviation"},
	{synonym, "synonym"},
	{misspelling, "spelling"},
	{inflection, "word form"},
	{wordOrder, "word order"},
	{sharedAffix, "shared prefix or suffix"},
	{tableName, "named after the table"},
	{dateType, "holds dates"},
}

// String gives the reason for a match by name.
func (d difference) String() string {
	var names []string
	for _, named := range differenceNames {
		// A doubt is all that there is to say about a doubtful name.
		if d&named.difference != 0 && (d < similarWord || named.difference >= similarWord) {
			names = append(names, named.name)
		}
	}
	switch {
	case len(names) > 0:
		return strings.Join(names, ", ")
	case d&separators != 0:
		return "same words"
	}
	return "same name"
}
