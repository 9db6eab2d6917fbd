package store

import (
	"io"
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/plan"
)

// Verbatim returns rows for a delimited file that are only a connection's own, and are printed already. No engine need see them.
// Like Load, it notes their columns as read.
func (a *Access) Verbatim(output plan.Output, options model.TargetOptions, rows plan.Rows) (printed datafile.Rows, possible bool, err error) {
	to := a.destinationOf(output, options)
	format, isKnown := datafile.FormatFor(to.Path, to.Options.Format)
	copied, isCopy := rows.AsFileCopy()
	t := a.remoteOf[copied.Source]
	if !isKnown || format.Delimiter == "" || !isCopy || t == nil || len(t.read) > 0 {
		return printed, false, nil
	}
	var read []int
	for i, pick := range copied.From {
		index, to := copied.Picks[pick].Index, rows.Columns[i].Type
		// An engine rounds a bare numeric, and may respell the other types.
		mayChange := to == model.Of(model.Numeric) || to.Array || to.Is(model.JSON, model.UUID, model.Interval)
		if mayChange || t.columns[index].Type != to || slices.Contains(read, index) {
			return printed, false, nil
		}
		read = append(read, index)
	}
	t.read = read
	s, err := a.streamFor(t, copied.Input)
	send := func(csv io.Writer) (int64, error) { return s.rows.CopyTo(a.ctx, csv) }
	return datafile.Rows{Columns: rows.Columns, CSV: send}, true, err
}
