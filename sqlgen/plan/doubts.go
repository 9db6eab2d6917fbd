package plan

import (
	"regexp"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// refuse reports a doubt that stops the step, once. It returns false for none.
func (b *binder) refuse(place model.Place, doubt string) bool {
	if doubt != "" && !slices.ContainsFunc(b.problems, func(p model.Problem) bool { return p.Message == doubt }) {
		b.fail(place, model.OpenQuestion, "%s", doubt)
	}
	return doubt != ""
}

// refuseNaming stops a step that names a column which some files lack. A generated column does not name its own source.
func (b *binder) refuseNaming(place model.Place, columns ...*bind.Column) {
	for _, column := range columns {
		if c := b.current; c == nil || c.listed > 0 || c.source != column {
			b.refuse(place, column.Doubts.Naming)
		}
	}
}

// doubtsKept returns the doubts that a column takes over from its value. A dtype of its own answers some.
func (c *targetColumn) doubtsKept(v bind.Value) model.Doubts {
	doubts := v.Doubts()
	doubts.Key = v.KeyDoubt()
	// Those are raised where the file is read.
	doubts.Reading = ""
	doubts.Overwrite = ""
	if c.listed > 0 {
		doubts.Naming = ""
	}
	switch {
	case c.def.DType == "":
		return doubts
	case c.dtype.IsNumber():
		return model.Doubts{Naming: doubts.Naming}
	}
	return model.Doubts{Naming: doubts.Naming, Key: doubts.Key}
}

func doubtsOf(columns []*targetColumn) []model.Doubts {
	doubts := make([]model.Doubts, len(columns))
	for i, c := range columns {
		doubts[i] = c.doubts
	}
	return doubts
}

// doubtsAt allows for a table that has no doubts at all.
func doubtsAt(doubts []model.Doubts, i int) model.Doubts {
	if i < len(doubts) {
		return doubts[i]
	}
	return model.Doubts{}
}

// fitting gives a column without values the type of the value that it is matched with.
func (b *binder) fitting(v, other bind.Value) bind.Value {
	if v.Doubts().Valueless && !other.Type.Is(model.Text, model.Unknown) {
		return bind.Null(b.dialect, other.Type)
	}
	return v
}

// refuseDoubtfulSummary reports whether an agg must wait for an answer about its value.
func (m *mapper) refuseDoubtfulSummary(c *targetColumn, agg model.Agg, v bind.Value) bool {
	switch agg {
	case model.CountDistinct:
		return m.refuse(c.at(model.KeyAgg), v.KeyDoubt())
	case model.Count, model.CountNull, model.First, model.Last, "mode":
		return false
	}
	return c.def.DType != "text" && m.refuse(c.at(model.KeyAgg), v.Doubts().Order)
}

// refuseDoubtfulStep stops a step that reads a column which cannot have its type, or whose stages depend on an answer.
func (m *mapper) refuseDoubtfulStep() {
	overwrites := m.compiler.MustLoseNothing != nil && m.compiler.MustLoseNothing(m.step)
	for _, in := range m.exposed {
		for _, column := range in.table.Columns() {
			place := withKey(in.place, model.KeySourceColumns)
			if m.usage.used[column] && !m.refuse(place, column.Doubts.Reading) && overwrites && column.Doubts.Overwrite != "" {
				m.refuse(place, model.WithCause(column.Doubts.Overwrite, "the workflow would overwrite its own source with that"))
			}
		}
	}
	m.refuseDoubtfulStages()
}

func (m *mapper) refuseDoubtfulStages() {
	keys := model.NewNames(nil)
	if m.def.Write.Merges() {
		keys = model.NewNames(m.def.Keys)
	}
	rankedBy := ""
	if rank := m.def.Rank; rank != nil {
		keys = model.NewNames(append(keys.List(), rank.GroupBy...))
		rankedBy = rank.Column
	}
	ticked := append(m.tickedSourceColumns(), m.source.distinctKeys...)
	wholeRow := len(ticked) == 0 && !slices.ContainsFunc(m.mapping.columns, func(c *targetColumn) bool { return c.def.Distinct })
	for _, column := range ticked {
		if m.def.Distinct {
			m.refuse(m.at(model.KeyDistinct), column.Doubts.Key)
		}
	}
	for _, c := range m.mapping.columns {
		m.current = c
		if c.group || keys.Taken(c.name) || m.def.Distinct && (c.def.Distinct || wholeRow && !c.def.IsVariable()) {
			m.refuse(c.at(model.KeySource), c.doubts.Key)
		}
		// Groups in the order of their text are still the right groups.
		sorts := c.def.Sort != nil && (!c.group || c.doubts.Conversion != "")
		if sorts || model.Fold(rankedBy) == model.Fold(c.name) {
			m.refuse(c.at(model.KeySource), c.doubts.Order)
		}
	}
	m.current = nil
}

// refuseDoubtfulSQL looks in a step's own SQL, which is not parsed, for the plain uses of a declared column that depend on an answer.
func (b *binder) refuseDoubtfulSQL(column *bind.Column) {
	if column.Doubts == (model.Doubts{}) {
		return
	}
	name := `(?:\w+\.)?"?` + regexp.QuoteMeta(column.Name) + `"?`
	earlier := `\s+(?:[\w." ]+,\s*)*`
	for _, use := range []struct{ pattern, doubt string }{
		{`(?:^|\W)` + name + `(?:\W|$)`, column.Doubts.Naming},
		{`cast\s*\(\s*` + name + `\s+as\s+[^tv]|\W` + name + `\s*::\s*[^tv]`, column.Doubts.Conversion},
		{`(?:order\s+by` + earlier + `|\b(?:min|max)\s*\(\s*)` + name + `(?:\W|$)|\W` + name + `\s*(?:<[^>]|>|between\b)`, column.Doubts.Order},
		{`\b(?:(?:group|partition)\s+by|distinct|on)` + earlier + name + `(?:\W|$)|using\s*\(\s*` + name, column.Doubts.Key},
	} {
		if use.doubt != "" && regexp.MustCompile(`(?i)`+use.pattern).MatchString(b.def.SQL) {
			b.refuse(b.at(model.KeySQL), use.doubt)
		}
	}
}
