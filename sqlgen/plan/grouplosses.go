package plan

import (
	"fmt"

	"weft/model"
	"weft/sqlgen/bind"
)

// watchAggregate watches what a value of the grouping SELECT loses in the input rows, and keeps the rest for watchGroups.
func (s *summarizer) watchAggregate(c *targetColumn, v bind.Value) {
	inputs := v
	inputs.Loss, v.Loss = v.Loss.InSummaries()
	s.mapping.before.watch(c, inputs)
	if v.Loss.Possible() {
		s.computed = append(s.computed, aggregate{column: c, value: &v})
	}
}

// watchGroups has the grouping SELECT give the value that each column loses in a group.
// Where it has no room for so many, the last columns share one.
func (s *summarizer) watchGroups() {
	room := max(model.MaxColumns-len(s.summary.aggregates), 1)
	for i, item := range s.computed {
		if rest := s.computed[i:]; i == room-1 && len(rest) > 1 {
			s.watchGroup(fmt.Sprintf("%s and %d later columns", item.column.name, len(rest)-1), rest)
			return
		}
		s.watchGroup(item.column.name, s.computed[i:i+1])
	}
}

func (s *summarizer) watchGroup(subject string, items []aggregate) {
	var loss bind.Loss
	var reads []*bind.Column
	for _, item := range items {
		loss = loss.And(item.value.Loss)
		reads = append(reads, item.value.Reads...)
	}
	for _, key := range s.mapping.columns {
		// A copy of a key is the key's own loss, and its columns are gone once the rows are grouped.
		if key.group {
			loss = loss.Without(key.input.Loss)
		}
	}
	check := newLossCheck(model.Loss{Column: subject}, loss)
	if check == nil {
		return
	}
	lost := check.lost
	lost.Reads = reads
	name := s.resultNames.add(subject + " lost")
	s.summary.aggregates = append(s.summary.aggregates, aggregate{column: items[0].column, name: name, value: &lost})
	check.lost = namedValue(s.dialect, name, lost.Type)
	check.reads = check.lost.Reads
	s.mapping.after.checks = append(s.mapping.after.checks, check)
}
