package plan

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// Sequence is a column that numbers the final rows.
type Sequence struct {
	// Name is the stored counter's, or empty.
	Name  string
	Start int64

	column         *targetColumn
	increment, end int64
	cycle          bool
	// ahead is true for currval, which is one increment past nextval.
	ahead bool
	// previewed is where the counter stood when a preview asked.
	previewed *int64
	// follows is the nextval column whose numbers a currval column of the same name shares.
	follows *Sequence
}

// bindSequence binds one column, in its turn among the others.
func bindSequence(m *mapper, c *targetColumn) {
	def := c.def.Numbering()
	at := c.at(model.KeySequence)
	s := &Sequence{
		column:    c,
		Start:     valueOr(def.Start, 1),
		increment: valueOr(def.Increment, 1),
		end:       valueOr(def.End, math.MaxInt64),
		cycle:     def.Cycle,
		ahead:     def.Port == "currval",
	}
	if s.increment < 0 {
		s.end = valueOr(def.End, math.MinInt64)
	}
	oneOf(m.binder, c.at(model.KeyPort), def.Port, []string{"nextval", "currval"})
	switch {
	case s.increment == 0:
		m.fail(at, model.Invalid, "a sequence's increment cannot be 0")
		s.increment = 1
	case s.remaining(s.Start).Sign() <= 0:
		m.fail(at, model.Invalid, "the sequence starts at %d, past its end at %d", s.Start, s.end)
	case def.Cycle && def.End == nil:
		m.fail(at, model.Invalid, "a sequence needs an end to cycle")
	}
	if def.Name != "" {
		s.bindCounter(m, def.Name)
	}
	c.inner = m.resultNames.add(c.name)
	c.dtype = model.Of(model.Bigint)
	c.natural = c.dtype
	c.sequence = s
}

func (s *Sequence) bindCounter(m *mapper, name string) {
	at := s.column.at(model.KeySequence)
	s.Name, _ = m.expand(name, at)
	if err := m.compiler.catalog.CheckCounters(); err != nil {
		m.fail(at, model.Invalid, "%v", err)
	}
	for _, other := range m.mapping.sequences() {
		if other.Name == s.Name && other.ahead != s.ahead && other.follows == nil {
			s.follows = other
		}
	}
	if m.mode != Preview {
		return
	}
	var err error
	s.previewed, err = m.compiler.catalog.NextNumber(s.Name)
	if err != nil {
		m.failAtRun(at, model.Invalid, "%v", err)
	}
}

func (m *mapping) sequences() (sequences []*Sequence) {
	for _, c := range m.columns {
		if c.sequence != nil {
			sequences = append(sequences, c.sequence)
		}
	}
	return sequences
}

// bindSequences is the stage that fills in all such columns. Only the routes and the strategy can read them.
func bindSequences(m *mapper) *stage {
	sequences := m.mapping.sequences()
	if len(sequences) == 0 {
		return nil
	}
	for _, s := range sequences {
		m.publish(s.column)
	}
	label := m.label
	build := func(w *writer, rows sorted) sorted {
		rows = w.numberDensely(label.of("rows"), rows)
		var items []sqltree.Item
		for _, s := range sequences {
			items = append(items, sqltree.As(s.value(w.dialect, s.first(w.options.Computed)), s.column.inner))
			rows.names = append(rows.names, s.column.inner)
		}
		rows.relation = w.extend(label.of("sequenced"), rows.relation, items...)
		return rows
	}
	// A run counts the stored rows before it takes their numbers.
	return &stage{orderNeed: orderNeed{needs: keptOrder}, givesOrder: true, afterStoring: true, build: build}
}

// Counters returns the sequences that need numbers from a stored counter before the rows are read.
func (s *BoundStep) Counters() []*Sequence {
	return slices.DeleteFunc(s.mapping.sequences(), func(sequence *Sequence) bool { return sequence.Name == "" || sequence.follows != nil })
}

// remaining counts the numbers from first up to the end.
func (s *Sequence) remaining(first int64) *big.Int {
	if s.increment > 0 && first > s.end || s.increment < 0 && first < s.end {
		return new(big.Int)
	}
	count := new(big.Int).Sub(big.NewInt(s.end), big.NewInt(first))
	count.Quo(count, big.NewInt(s.increment))
	return count.Add(count, big.NewInt(1))
}

func (s *Sequence) first(computed Computed) int64 {
	if s.follows != nil {
		return s.follows.first(computed)
	}
	if first, taken := computed.FirstNumbers[s]; taken {
		return first
	}
	return valueOr(s.previewed, s.Start)
}

func (s *Sequence) exhausted() string {
	return fmt.Sprintf("the sequence of %s would pass its end, %d. Raise the end, or set cycle: true", s.column.name, s.end)
}

// After returns where the numbers go on once count rows have had theirs, from first.
func (s *Sequence) After(first, count int64) (int64, error) {
	steps := big.NewInt(count)
	left := s.remaining(first)
	if s.cycle && steps.Cmp(left) >= 0 {
		first = s.Start
		steps.Sub(steps, left)
		steps.Mod(steps, s.remaining(s.Start))
	}
	next := new(big.Int).Mul(steps, big.NewInt(s.increment))
	next.Add(next, big.NewInt(first))
	if !s.cycle && steps.Cmp(left) > 0 || !next.IsInt64() {
		return 0, errors.New(s.exhausted())
	}
	return next.Int64(), nil
}

// value is the number of a row, where rows are numbered from 1 without gaps.
func (s *Sequence) value(d *dialect.Dialect, first int64) sqltree.Expr {
	position := d.Column(rowNumber)
	ahead := ""
	if s.ahead {
		ahead = fmt.Sprintf(" + (%d)", s.increment)
	}
	value := sqltree.Format("%d + (%s - 1) * (%d)%s", first, position, s.increment, ahead)
	// No table has as many rows as a sequence without an end has numbers.
	const endlessBits = 60
	if left := s.remaining(first); left.BitLen() < endlessBits {
		past := sqltree.Raw(d.StopAs(dialect.Literal(s.exhausted()), s.column.dtype))
		if s.cycle {
			past = sqltree.Format("%d + (%s - 1 - %s) %% %s * (%d)%s", s.Start, position, left, s.remaining(s.Start), s.increment, ahead)
		}
		value = sqltree.Format("CASE WHEN %s <= %s THEN %s ELSE %s END", position, left, value, past)
	}
	return d.CastValue(value, s.column.dtype)
}
