package store

import (
	"bytes"
	"slices"

	"weft/engine/feed"
	"weft/model"
	"weft/sqlgen/dialect"
)

// A bare numeric from PostgreSQL or MySQL may have any digits. Only PostgreSQL takes them all as they are.

// span is the digits that some numbers need, before and after the point.
type span struct{ whole, places int }

var bareSpan = span{whole: model.MaxPrecision - model.BareScale, places: model.BareScale}

func (s span) with(other span) span {
	return span{whole: max(s.whole, other.whole), places: max(s.places, other.places)}
}

// spanOf measures a printed number, or those of an array. No span holds NaN or Infinity.
func spanOf(printed []byte) (needed span) {
	if bytes.ContainsAny(printed, "NI") {
		return span{whole: model.MaxPrecision + 1}
	}
	for number := range bytes.FieldsFuncSeq(printed, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) {
		whole, fraction, _ := bytes.Cut(number, []byte("."))
		needed = needed.with(span{whole: len(bytes.TrimLeft(whole, "0")), places: len(bytes.TrimRight(fraction, "0"))})
	}
	return needed
}

// eachWideNumber visits the values that the database's own bare numeric does not hold, with the position of their column.
func (a *Access) eachWideNumber(r *arrival, visit func(column int, printed []byte)) error {
	var bare []int
	for position, i := range r.sent {
		if r.columns[i].Type.Element() == model.Of(model.Numeric) {
			bare = append(bare, position)
		}
	}
	if len(bare) == 0 || a.database.Dialect == dialect.Postgres {
		return nil
	}
	return r.rows.Read(a.ctx, bare, func(batch *feed.Batch) error {
		for n, position := range bare {
			for row := range batch.Rows {
				if printed := batch.Vectors[n].TextAt(row); spanOf(printed).with(bareSpan) != bareSpan {
					visit(r.sent[position], printed)
				}
			}
		}
		return nil
	})
}

// roundedIn counts the numbers that the engine rounds, or makes NULL.
func (a *Access) roundedIn(r *arrival) (losses []model.Loss, err error) {
	err = a.eachWideNumber(r, func(i int, printed []byte) {
		column := r.columns[i]
		losses = addLosses(losses, model.Loss{Column: column.Name, Type: column.Type, Count: 1, Examples: []string{string(printed)}})
	})
	return losses, err
}

// widenBareNumerics gives each a scale that holds its values or, where there is none, the type text.
func (a *Access) widenBareNumerics(r *arrival) error {
	var wide []int
	err := a.eachWideNumber(r, func(i int, _ []byte) {
		if !slices.Contains(wide, i) {
			wide = append(wide, i)
		}
	})
	if err != nil || len(wide) == 0 {
		return err
	}
	spans := make([]span, len(wide))
	// Every column of such rows is sent, in its own position.
	err = r.rows.Read(a.ctx, wide, func(batch *feed.Batch) error {
		for n := range wide {
			for row := range batch.Rows {
				spans[n] = spans[n].with(spanOf(batch.Vectors[n].TextAt(row)))
			}
		}
		return nil
	})
	for n, i := range wide {
		t := &r.columns[i].Type
		t.Precision = model.MaxPrecision
		t.Scale = spans[n].places
		if spans[n].whole+spans[n].places > model.MaxPrecision {
			*t = model.Of(model.Text)
		}
	}
	return err
}
