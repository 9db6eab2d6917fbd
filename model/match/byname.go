package match

import (
	"slices"

	"weft/model"
)

// side is a table with all that is worked out once about its columns.
type side struct {
	Table
	folded, squeezed []string
	readings         []reading
	// whole has each column's words.
	whole    [][]word
	subject  []string
	profiles []profile
}

func (v *vocabulary) sideOf(table Table) *side {
	s := &side{Table: table, subject: v.subject(table.Name), whole: make([][]word, len(table.Columns))}
	names := make([][]string, len(table.Columns))
	for i, column := range table.Columns {
		names[i] = split(column.Name)
		s.folded = append(s.folded, model.Fold(column.Name))
		s.squeezed = append(s.squeezed, squeeze(names[i]))
		s.profiles = append(s.profiles, profileOf(column))
	}
	s.readings = v.readings(names)
	for _, r := range s.readings {
		if r.affix.text == "" {
			s.whole[r.column] = r.words
		}
	}
	return s
}

// matcher compares the columns of two tables.
type matcher struct {
	*vocabulary
	source, target *side
	// holders lists, by a term's id, the source's readings that have it.
	holders     [][]int
	sourceTerms []*term
	// related lists, by the id of a term of the target, the source's terms that it may mean.
	related [][]relation
	// spelled lists the source's columns by their squeezed names.
	spelled map[string][]int
	// links has, for each word of the target's reading at hand, its difference from each term.
	links [longestName][]difference
}

type relation struct {
	term int
	difference
}

func newMatcher(source, target Table) *matcher {
	v := newVocabulary()
	m := &matcher{vocabulary: v, source: v.sideOf(source), target: v.sideOf(target), spelled: map[string][]int{}}
	m.holders = make([][]int, len(v.terms))
	m.related = make([][]relation, len(v.terms))
	for i, r := range m.source.readings {
		for _, w := range r.words {
			if m.holders[w.id] == nil {
				m.sourceTerms = append(m.sourceTerms, w.term)
			}
			m.holders[w.id] = append(m.holders[w.id], i)
		}
	}
	for column, squeezed := range m.source.squeezed {
		m.spelled[squeezed] = append(m.spelled[squeezed], column)
	}
	for i := range m.links {
		m.links[i] = slices.Repeat([]difference{unrelated}, len(v.terms))
	}
	return m
}

func (m *matcher) relatives(t *term) []relation {
	if m.related[t.id] == nil {
		m.related[t.id] = []relation{}
		for _, other := range m.sourceTerms {
			if d := m.relate(t, other); d != unrelated {
				m.related[t.id] = append(m.related[t.id], relation{other.id, d})
			}
		}
	}
	return m.related[t.id]
}

// link is a source column that may be a target column.
type link struct {
	source, target int
	difference
}

// eachNamesake gives, for each free column of the target, the free ones of the source whose names may mean the same.
// The links are valid only during the call.
func (m *matcher) eachNamesake(visit func([]link)) {
	readings := m.target.readings
	best := make([]difference, len(m.source.Columns))
	shared := make([]uint8, len(m.source.readings))
	var links []link
	for target, column := range m.target.Columns {
		own := 0
		for own < len(readings) && readings[own].column == target {
			own++
		}
		mine := readings[:own]
		readings = readings[own:]
		if column.Taken {
			continue
		}
		for source := range best {
			best[source] = unrelated
		}
		for _, r := range mine {
			m.compareWords(r, shared, best)
		}
		m.compareSpellings(target, best)
		links = links[:0]
		for source, d := range best {
			if d < unrelated && !m.source.Columns[source].Taken {
				links = append(links, link{source, target, d})
			}
		}
		visit(links)
	}
}

func (m *matcher) compareSpellings(target int, best []difference) {
	for _, source := range m.spelled[m.target.squeezed[target]] {
		switch {
		case m.source.Columns[source].Name == m.target.Columns[target].Name:
			best[source] = none
		case m.source.folded[source] == m.target.folded[target]:
			best[source] = letterCase
		case m.target.squeezed[target] != "":
			best[source] = separators
		}
	}
}

// compareWords lowers best for each source column that a reading of a target column is like.
// Counting the shared words first spares nearly all pairs the comparison.
func (m *matcher) compareWords(wanted reading, shared []uint8, best []difference) {
	clear(shared)
	for i, w := range wanted.words {
		for _, relative := range m.relatives(w.term) {
			m.links[i][relative.term] = relative.difference
			for _, holder := range m.holders[relative.term] {
				shared[holder] = min(shared[holder]+1, longestName)
			}
		}
	}
	for i := range m.source.readings {
		offered := &m.source.readings[i]
		var d difference
		switch {
		case offered.squeezed == wanted.squeezed:
			d = separators | m.leftOver(offered, &wanted, 0, 0)
		case int(shared[i]) >= min(len(offered.words), len(wanted.words)):
			d = m.align(offered, &wanted)
		default:
			continue
		}
		if d < unrelated && !converts(&m.source.profiles[offered.column], &m.target.profiles[wanted.column]) {
			d |= otherType
		}
		best[offered.column] = min(best[offered.column], d)
	}
	for i, w := range wanted.words {
		for _, relative := range m.relatives(w.term) {
			m.links[i][relative.term] = unrelated
		}
	}
}
