package grid

import (
	"io"
	"slices"
	"strings"

	"weft/model"
)

// WholeObject is the path of a file's own objects, whatever they hold.
const WholeObject = "."

// Envelope is a JSON file that is one object.
type Envelope struct {
	// Paths lead to its first arrays of records.
	Paths []string
	// Beside is the first key that is neither one of those nor on the way to one, or "".
	Beside string

	// empty is the path of the last empty array, and leaves counts the values that are no objects.
	empty  string
	leaves int
}

// usualRecordKeys hold a reply's rows even when there are none, or they are not objects.
var usualRecordKeys = []string{"data", "items", "records", "results", "rows", "value"}

// SurveyEnvelope returns nil for JSON that is an array, or several objects. It keeps none of the values.
func SurveyEnvelope(in io.Reader) *Envelope {
	o := newOutliner(in)
	if o.next() != '{' {
		return nil
	}
	e := &Envelope{}
	e.survey(o, "", 0)
	if o.next() == '{' {
		return nil
	}
	if e.leaves == 1 && e.empty != "" {
		return &Envelope{Paths: []string{e.empty}}
	}
	return e
}

func (e *Envelope) survey(o *outliner, prefix string, depth int) {
	const mostPaths = 50
	o.members(func(key string, token byte) {
		if token == '{' && depth < deepestOutline {
			e.survey(o, prefix+key+".", depth+1)
			return
		}
		e.leaves++
		switch records := e.holdsRecords(o, prefix, key, token); {
		case records && len(e.Paths) < mostPaths:
			e.Paths = append(e.Paths, prefix+key)
		case !records && e.Beside == "":
			e.Beside = prefix + key
		}
	})
}

// holdsRecords takes the value that a token starts.
func (e *Envelope) holdsRecords(o *outliner, prefix, key string, token byte) bool {
	if token != '[' {
		o.skip(token)
		return false
	}
	var objects, arrays, others bool
	o.items(func(token byte) {
		objects = objects || token == '{'
		arrays = arrays || token == '['
		others = others || token != '{' && token != '['
		o.skip(token)
	})
	if !objects && !arrays && !others {
		e.empty = prefix + key
	}
	return objects || !others && slices.Contains(usualRecordKeys, model.Fold(key))
}

// Choices lists the paths for a message.
func (e *Envelope) Choices() string { return strings.Join(e.Paths, ", ") }
