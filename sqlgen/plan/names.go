package plan

import (
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Columns that the stages add for their own use.
const (
	rowNumber = "weft_row"
	// turnNumber is an input row's place by the step's sort, for first and last.
	turnNumber = "weft_turn"
	// reasonColumn says why a row is rejected, and is NULL for one that is not.
	reasonColumn = "weft_refusal"
)

// resultName is what expressions call the table of target columns.
const resultName = "result"

// labelBytes leaves room for a stage's name after a step's.
const labelBytes = 24

// stepLabel is the start of the names of a step's CTEs.
type stepLabel string

func newStepLabel(step string) stepLabel { return stepLabel(shorten(step, labelBytes)) }

func (l stepLabel) of(stage string) string { return string(l) + ": " + stage }

// namer hands out names that the engine keeps apart. They are the wanted ones wherever possible,
// so that the SQL stays readable.
type namer struct {
	taken    model.Names
	tries    map[string]int
	maxBytes int
}

func newNamer(d *dialect.Dialect) *namer {
	n := &namer{maxBytes: d.MaxNameBytes, tries: map[string]int{}}
	n.taken.Add(rowNumber)
	n.taken.Add(turnNumber)
	n.taken.Add(reasonColumn)
	return n
}

func (n *namer) add(wanted string) string {
	const suffixBytes = 8
	if n.maxBytes > 0 && len(wanted) > n.maxBytes {
		wanted = shorten(wanted, n.maxBytes-suffixBytes)
	}
	name := wanted
	for name == "" || n.taken.Taken(name) {
		n.tries[wanted]++
		name = fmt.Sprintf("%s %d", shorten(wanted, 48), n.tries[wanted]+1)
	}
	n.taken.Add(name)
	return name
}

func shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "")
}
