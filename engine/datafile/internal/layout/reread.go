package layout

import (
	"context"
	"slices"

	"weft/engine/datafile/internal/grid"
)

// Taker takes a file's data rows, a piece at a time. Several may work side by side.
type Taker interface {
	// Positions are those of the cells that it looks at, or -1.
	Positions() []int
	// Start begins a piece, and forgets any that was not finished.
	Start()
	Take(*grid.Row)
	// Finish ends a piece of some bytes, which are 0 where that is not known. It is called in the pieces' order, for one at a time.
	Finish(bytes int) error
}

// Reread gives a taker the rows that EachDatum gave with the same limit. It leaves the file as it is, so that several may do this at once.
func (f *File) Reread(ctx context.Context, limit int64, newTaker func() Taker) error {
	if f.plain && (f.Text != nil || f.readInPieces || f.allData) && limit == 0 {
		_, err := f.inPieces(ctx, false, newTaker)
		return err
	}
	const mostRows, mostBytes = 2048, 4 << 20
	own := f.clone()
	taker := newTaker()
	taker.Start()
	rows, bytes := 0, 0
	_, err := own.EachDatum(ctx, limit, func(row *grid.Row) error {
		taker.Take(row)
		rows++
		for _, cell := range row.Cells {
			bytes += len(cell.Text)
		}
		if rows < mostRows && bytes < mostBytes {
			return nil
		}
		defer taker.Start()
		rows, bytes = 0, 0
		return taker.Finish(0)
	})
	if err != nil {
		return err
	}
	return taker.Finish(0)
}

func (f *File) clone() *File {
	own := *f
	own.Names = slices.Clone(f.Names)
	if f.Text != nil {
		own.Text = new(*f.Text)
	}
	return &own
}
