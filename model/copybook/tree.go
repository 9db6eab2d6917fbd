package copybook

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// The levels that are no part of a record's outline, and the deepest that is.
const (
	deepestLevel   = 49
	renamingLevel  = 66
	loneLevel      = 77
	conditionLevel = 88
)

func (e entry) level() int {
	level, _ := strconv.Atoi(e.Level)
	return level
}

// build arranges entries by their levels.
func build(entries []entry) (*Book, error) {
	book := &Book{}
	var last *Item
	for _, e := range entries {
		var err error
		switch level := e.level(); {
		case level > deepestLevel && level != renamingLevel && level != loneLevel && level != conditionLevel:
			err = faultAt(e.Pos.Line, "%s is no level. An entry starts with 01 to 49, 66, 77 or 88", e.Level)
		case last == nil && (level == renamingLevel || level == conditionLevel):
			err = faultAt(e.Pos.Line, "an entry of level %d needs an item above it", level)
		case level == renamingLevel:
		case level == conditionLevel:
			last.Conditions = append(last.Conditions, e.condition())
		default:
			last, err = book.add(e, last)
		}
		if err != nil {
			return nil, err
		}
	}
	if last == nil {
		return nil, errors.New("it describes no record. It needs entries such as 05 NAME PIC X(10)")
	}
	for _, record := range book.Records {
		record.IsBranch = len(book.Records) > 1
	}
	for _, item := range book.Items() {
		if err := item.check(); err != nil {
			return nil, err
		}
	}
	return book, nil
}

func (e entry) condition() Condition {
	condition := Condition{Name: e.Name}
	for _, c := range e.Clauses {
		for _, value := range c.Values {
			if text := value.From.Written; text != "" && value.To == nil {
				condition.Values = append(condition.Values, strings.TrimSpace(strings.Trim(text, `"'`)))
			}
		}
	}
	return condition
}

// add puts an item in its place after the last.
func (b *Book) add(e entry, last *Item) (*Item, error) {
	item := &Item{Level: e.level(), Name: e.Name, Line: e.Pos.Line}
	if item.Level == 1 || item.Level == loneLevel {
		item.Level = 1
		b.Records = append(b.Records, item)
		return item, item.take(e.Clauses)
	}
	if last == nil {
		last = &Item{Level: 1, Line: item.Line}
		b.Records = append(b.Records, last)
	}
	parent := last
	for parent.Level >= item.Level {
		parent = parent.Parent
	}
	item.Parent = parent
	item.Usage = parent.Usage
	item.Sign = parent.Sign
	item.Synchronized = parent.Synchronized
	err := item.take(e.Clauses)
	parent.Children = append(parent.Children, item)
	return item, err
}

func (item *Item) take(clauses []clause) (err error) {
	for _, c := range clauses {
		switch {
		case c.Picture != "" && item.Picture != "":
			err = faultAt(item.Line, "%s has two pictures. A period may be missing", item.Title())
		case c.Picture != "":
			words := strings.Fields(c.Picture)
			item.Picture = strings.ToUpper(words[len(words)-1])
		case c.Redefines != "":
			err = item.redefine(c.Redefines)
		case c.Renames != nil:
			err = faultAt(item.Line, "only an entry of level 66 can have RENAMES")
		case c.Usage != "":
			err = item.takeUsage(shortWord(c.Usage))
		case c.Sign != nil:
			item.Sign = Sign{Leading: strings.EqualFold(c.Sign.Side, "LEADING"), Separate: c.Sign.Separate}
		case c.Occurs != nil:
			err = item.takeOccurs(c.Occurs)
		}
		if err != nil {
			return err
		}
		item.Synchronized = item.Synchronized || c.Synchronized
		item.BlankWhenZero = item.BlankWhenZero || c.BlankWhenZero
	}
	return nil
}

func (item *Item) takeUsage(word string) error {
	usage, isKnown := usages[word]
	if !isKnown {
		return faultAt(item.Line, "weft does not read the usage %s. Describe %s as FILLER PIC X of its size", word, item.Title())
	}
	item.Usage = usage
	return nil
}

func (item *Item) takeOccurs(occurs *occursClause) error {
	most := occurs.Counts[len(occurs.Counts)-1]
	// A count out of range is the highest, which the layout refuses.
	count, err := strconv.ParseUint(most, 10, 31)
	if errors.Is(err, strconv.ErrSyntax) || count == 0 {
		return faultAt(item.Line, "OCCURS needs a whole number above 0, not %s", most)
	}
	item.Occurs = int(count)
	if occurs.DependingOn != nil {
		item.DependingOn = occurs.DependingOn.Names
	} else if len(occurs.Counts) > 1 {
		return faultAt(item.Line, "OCCURS with TO needs DEPENDING ON, and the field that holds the count")
	}
	return nil
}

// redefine looks among the items that have the last bytes so far.
func (item *Item) redefine(name string) error {
	if item.Parent == nil {
		return nil
	}
	before := item.Parent.Children
	for i, other := range slices.Backward(before) {
		if sameName(other.Title(), name) {
			item.Redefines = before[i].original()
			item.IsBranch = true
			item.Redefines.IsBranch = true
			return nil
		}
		if other.Redefines == nil {
			break
		}
	}
	return faultAt(item.Line, "%s REDEFINES %s, which is not the item before it at its level", item.Title(), name)
}

func (item *Item) original() *Item {
	if item.Redefines != nil {
		return item.Redefines
	}
	return item
}

func (item *Item) check() error {
	switch {
	case item.IsGroup() && item.Picture != "":
		return faultAt(item.Line, "%s has a picture, so the item in line %d cannot be part of it. Check their levels",
			item.Title(), item.Children[0].Line)
	case item.IsGroup():
		return nil
	}
	_, err := item.Storage(false)
	return err
}
