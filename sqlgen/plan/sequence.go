package plan

import (
	"fmt"
	"math"
	"math/big"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Sequence is a column that numbers the final rows.
type Sequence struct {
	// Name is the stored counter's, or empty.
	Name string
	// Next is where the numbers go on. Nil means at the start.
	Next *int64

	row                   *row
	start, increment, end int64
	cycle, ahead          bool
	// follows is the nextval column whose numbers a currval column of the same name shares.
	follows *Sequence
}

func (p *Pass) bindSequence(r *row) {
	def, at := r.def.Numbering(), r.at("sequence")
	s := &Sequence{row: r, start: valueOr(def.Start, 1), increment: valueOr(def.Increment, 1), cycle: def.Cycle, ahead: def.Port == "currval"}
	s.end = valueOr(def.End, math.MaxInt64)
	if s.increment < 0 {
		s.end = valueOr(def.End, math.MinInt64)
	}
	oneOf(p, r.at("port"), def.Port, []string{"nextval", "currval"})
	switch {
	case s.increment == 0:
		p.fail(at, model.Invalid, "a sequence's increment cannot be 0")
		s.increment = 1
	case s.remaining(s.start).Sign() <= 0:
		p.fail(at, model.Invalid, "the sequence starts at %d, past its end at %d", s.start, s.end)
	case def.Cycle && def.End == nil:
		p.fail(at, model.Invalid, "a sequence needs an end to cycle")
	}
	r.inner, r.dtype, r.natural = p.resultNames.add(r.name), model.Of(model.Bigint), model.Of(model.Bigint)
	p.sequences = append(p.sequences, s)
	if def.Name == "" {
		return
	}
	s.Name, _ = p.expand(def.Name, at)
	if err := p.compiler.catalog.CheckCounters(); err != nil {
		p.fail(at, model.Invalid, "%v", err)
	}
	for _, other := range p.sequences[:len(p.sequences)-1] {
		if other.Name == s.Name && other.ahead != s.ahead && other.follows == nil {
			s.follows = other
		}
	}
	if p.compiler.mode == Preview {
		var err error
		if s.Next, err = p.compiler.catalog.NextNumber(s.Name); err != nil {
			p.block(at, model.Invalid, "%v", err)
		}
	}
}

// Counters returns the sequences that need numbers from a stored counter before the rows are read.
func (p *Pass) Counters() []*Sequence {
	var counters []*Sequence
	for _, s := range p.sequences {
		if s.Name != "" && s.follows == nil {
			counters = append(counters, s)
		}
	}
	return counters
}

// Numbers reports whether the pass has a sequence.
func (p *Pass) Numbers() bool { return len(p.sequences) > 0 }

// remaining counts the numbers from first up to the end.
func (s *Sequence) remaining(first int64) *big.Int {
	if s.increment > 0 && first > s.end || s.increment < 0 && first < s.end {
		return new(big.Int)
	}
	count := new(big.Int).Sub(big.NewInt(s.end), big.NewInt(first))
	return count.Add(count.Quo(count, big.NewInt(s.increment)), big.NewInt(1))
}

func (s *Sequence) first() int64 {
	if s.follows != nil {
		return s.follows.first()
	}
	return valueOr(s.Next, s.start)
}

func (s *Sequence) exhausted() string {
	return fmt.Sprintf("the sequence of %s would pass its end, %d. Raise the end, or set cycle: true", s.row.name, s.end)
}

// After returns where the numbers go on once count rows have had theirs.
func (s *Sequence) After(count int64) (int64, error) {
	from, steps, left := s.first(), big.NewInt(count), s.remaining(s.first())
	if s.cycle && steps.Cmp(left) >= 0 {
		from, steps = s.start, steps.Mod(steps.Sub(steps, left), s.remaining(s.start))
	}
	next := new(big.Int).Mul(steps, big.NewInt(s.increment))
	if next.Add(next, big.NewInt(from)); !s.cycle && steps.Cmp(left) > 0 || !next.IsInt64() {
		return 0, fmt.Errorf("%s", s.exhausted())
	}
	return next.Int64(), nil
}

// buildSequences adds the sequence columns to rows that are numbered from 1 without gaps.
func (p *Pass) buildSequences(b *builder, from relation) relation {
	items, position := make([]string, len(p.sequences)), dialect.Name(rowNumber)
	for i, s := range p.sequences {
		ahead := ""
		if s.ahead {
			ahead = fmt.Sprintf(" + (%d)", s.increment)
		}
		value := fmt.Sprintf("%d + (%s - 1) * (%d)%s", s.first(), position, s.increment, ahead)
		// No table has as many rows as a sequence without an end has numbers.
		if left := s.remaining(s.first()); left.BitLen() < 60 {
			past := p.dialect.StopAs(dialect.Literal(s.exhausted()), s.row.dtype)
			if s.cycle {
				past = fmt.Sprintf("%d + (%s - 1 - %s) %% %s * (%d)%s", s.start, position, left, s.remaining(s.start), s.increment, ahead)
			}
			value = fmt.Sprintf("CASE WHEN %s <= %s THEN %s ELSE %s END", position, left, value, past)
		}
		items[i] = as(p.dialect.Cast(value, s.row.dtype), s.row.inner)
	}
	return b.extend(p.label("sequenced"), from, items...)
}
