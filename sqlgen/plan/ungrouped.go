package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// refuseUngrouped checks that nothing reads an input row once the rows are grouped.
func (s *summarizer) refuseUngrouped() {
	groups := columnsWhere(s.mapping.columns, func(c *targetColumn) bool { return c.group })
	for _, c := range groups {
		if c.held != nil {
			s.settled[c.held.column] = true
		} else {
			s.settled[s.original(c.input.Reads[0])] = true
		}
	}
	for _, item := range s.summary.aggregates {
		if item.value == nil {
			continue
		}
		if column := s.ungrouped(*item.value, groups); column != nil {
			s.current = item.column
			s.fail(item.column.at(model.KeyExpression), model.WrongType,
				"%s is neither grouped nor summarized, so a group has no one value for it. "+
					"Group by it, put it inside a summary such as func.max(), or give the row another agg", column.Name)
			s.current = nil
		}
	}
}

// publishGroupVariables lets a variable of the input row outlive the grouping, if it is made of grouped columns alone.
func (s *summarizer) publishGroupVariables() {
	for _, c := range s.mapping.columns {
		isVariable := c.inner == "" && c.input != nil
		if isVariable && !c.input.Window && !s.mapping.isPinned(c) && s.ungrouped(*c.input, nil) == nil {
			s.publishInputValue(c)
		}
	}
}

// original follows renames back to the column that has the value.
func (s *summarizer) original(column *bind.Column) *bind.Column {
	for s.sameAs[column] != nil {
		column = s.sameAs[column]
	}
	return column
}

// ungrouped returns a column that the value reads outside any summary although it varies within a group.
func (s *summarizer) ungrouped(v bind.Value, groups []*targetColumn) *bind.Column {
	for _, column := range v.Loose {
		if s.settled[s.original(column)] || column.Type.Kind == model.Unknown {
			continue
		}
		// SQL allows a column inside a copy of the very expression that the rows are grouped by.
		isRepeated := func(key *targetColumn) bool {
			isInline := key.held != nil && !s.mapping.isPinned(key)
			return isInline && slices.Contains(key.input.Reads, column) && v.Expr().Count(key.input.Expr()) > 0
		}
		if !slices.ContainsFunc(groups, isRepeated) {
			return column
		}
	}
	return nil
}
