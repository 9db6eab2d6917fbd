package datafile

import (
	"context"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
)

// scanRest profiles the rows after a part's first ones, on every core.
func (s *scan) scanRest(ctx context.Context, p *part) error {
	if !p.Divides(p.path) {
		return errUntrusted
	}
	p.rows = 0
	account, err := p.CheckedRead(ctx, func() layout.Taker {
		t := &taker{scannedTo: p.lastLine, finish: p.addProfiled}
		s.profileWith(t, p)
		return t
	})
	if err != nil {
		return errUntrusted
	}
	p.Adopt(account)
	return nil
}

func (p *part) addProfiled(t *taker, _ int) error {
	p.rows += int64(t.rows)
	t.addEvidence()
	return nil
}

// takeEvidence profiles one of those rows where they must be scanned in turn.
func (s *scan) takeEvidence(t *taker, p *part, row *grid.Row) {
	const mostRows = 4096
	s.profileWith(t, p)
	t.Take(row)
	if t.rows == mostRows {
		t.addEvidence()
		t.Start()
	}
}

// profileWith gives a taker a reader for each column that it lacks. A JSON key may first come in any row.
func (s *scan) profileWith(t *taker, p *part) {
	for position := len(t.readers); position < len(p.columns); position++ {
		t.add(position, infer.NewReader(nil, p.columns[position].profile, len(s.parts), false))
	}
}

func (t *taker) addEvidence() {
	for _, reader := range t.readers {
		reader.Finish(nil)
	}
}
