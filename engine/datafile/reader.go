package datafile

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"golang.org/x/sys/cpu"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/engine/feed"
	"weft/model"
)

// reader is the one way in which the rows of scanned files reach an engine. It splits, checks and converts them in one pass,
// and counts the values that it loses. After the source's own columns it has those of counterColumns.
type reader struct {
	*scan
	// mutex guards lost, which has an entry for each column that was read to the end, and for a counter once any was.
	mutex sync.Mutex
	lost  map[int]*infer.Tally
}

// The counters, by their position after the source's columns. Each is from 1.
const (
	// partCounter is the position of a row's file or sheet, and rowInPart that of the row within it.
	partCounter = iota
	rowInPart
	rowCounter
)

func (r *reader) counter(which int) int { return len(r.columns) + which }

// Types has the type of each column's vectors.
func (r *reader) Types(columns []int) []model.Type {
	types := make([]model.Type, len(columns))
	for i, index := range columns {
		types[i] = model.Of(model.Bigint)
		if index < len(r.columns) {
			types[i] = infer.StoredType(r.columns[index].reading.Type)
		}
	}
	return types
}

// Rows takes the rows that are not scanned to be of a usual size.
func (r *reader) Rows() (rows int64) {
	const usualCellBytes = 8
	for _, p := range r.parts {
		if r.isOnTrust(p) {
			rows += p.bytes / int64(usualCellBytes*len(p.columns))
		} else {
			rows += p.rows
		}
	}
	return rows
}

// Read fails with errUntrusted where the rest of a file is not what its start promised.
func (r *reader) Read(ctx context.Context, columns []int, each func(*feed.Batch) error) error {
	pass := r.newPass(columns, each)
	for i, p := range r.parts {
		if err := pass.read(ctx, i, p); err != nil {
			return cmp.Or(ctx.Err(), explain(p.shown, err))
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.lost[r.counter(rowCounter)] = &infer.Tally{}
	for i, index := range columns {
		r.lost[index] = &pass.lost[i]
	}
	return nil
}

// unread returns those of some columns that no pass has read to the end. For none it says whether the rows were.
func (r *reader) unread(columns []int) (unread []int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, index := range columns {
		// A scan has counted what a plain column loses.
		if r.lost[index] == nil && (r.trusts() || !r.columns[index].reading.Plain) {
			unread = append(unread, index)
		}
	}
	if rows := r.counter(rowCounter); len(unread) == 0 && r.trusts() && r.lost[rows] == nil {
		return []int{rows}
	}
	return unread
}

// finish reads some columns to the end, unless that has been done.
func (r *reader) finish(ctx context.Context, columns []int) error {
	if unread := r.unread(columns); len(unread) > 0 {
		return r.Read(ctx, unread, func(*feed.Batch) error { return nil })
	}
	return nil
}

// lostIn returns what a finished column loses.
func (r *reader) lostIn(column int) *infer.Tally {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return cmp.Or(r.lost[column], r.columns[column].reading.Markers)
}

// pass is one reading of some columns. Its takers use it only in their turn.
type pass struct {
	*reader
	picked []int
	each   func(*feed.Batch) error
	lost   []infer.Tally
	batch  feed.Batch
	// doubt is nil unless some files are taken on trust.
	doubt *doubt
	// part is the position of the one in hand.
	part                    int
	rows, partRows          int64
	bytesDone, bytesOfParts int64
}

func (r *reader) newPass(columns []int, each func(*feed.Batch) error) *pass {
	p := &pass{reader: r, picked: columns, each: each, lost: make([]infer.Tally, len(columns))}
	p.batch.Vectors = make([]feed.Vector, len(columns))
	if r.trusts() {
		p.doubt = newDoubt(r.scan, columns)
	}
	for _, part := range r.parts {
		p.bytesOfParts += part.bytes
	}
	return p
}

func (p *pass) read(ctx context.Context, position int, part *part) error {
	p.part = position
	p.partRows = 0
	onTrust := p.isOnTrust(part)
	newTaker := func() layout.Taker {
		t := &taker{scannedTo: part.lastLine, finish: p.deliver}
		for _, index := range p.picked {
			if index >= len(p.columns) {
				continue
			}
			var profile *infer.Profile
			if onTrust {
				profile = p.doubt.profiles[index]
			}
			c := p.columns[index]
			t.add(part.positionOf(c), infer.NewReader(&c.reading, profile, position, p.trims(part)))
		}
		return t
	}
	if !onTrust {
		return part.Reread(ctx, part.limit, newTaker)
	}
	if _, err := part.CheckedRead(ctx, newTaker); err != nil {
		// The cause may be the taker's own. A scan names any that is the file's.
		return fmt.Errorf("%w: %w", errUntrusted, err)
	}
	return nil
}

// deliver hands on a piece, once its values are known to be read as a scan of the file up to there would read them.
func (p *pass) deliver(t *taker, bytes int) error {
	const almost = 0.99
	p.bytesDone += int64(bytes)
	batch := &p.batch
	batch.Rows = t.rows
	batch.Done = min(float64(p.bytesDone)/float64(max(p.bytesOfParts, 1)), almost)
	readers := t.readers
	for i, index := range p.picked {
		switch vector := &batch.Vectors[i]; index {
		case p.counter(partCounter):
			vector.Count(t.rows, int64(p.part+1), 0)
		case p.counter(rowInPart):
			vector.Count(t.rows, p.partRows+1, 1)
		case p.counter(rowCounter):
			vector.Count(t.rows, p.rows+1, 1)
		default:
			*vector = readers[0].Finish(&p.lost[i])
			readers = readers[1:]
		}
	}
	p.rows += int64(t.rows)
	p.partRows += int64(t.rows)
	if p.doubt != nil && !p.doubt.confirms() {
		return errUntrusted
	}
	if t.rows == 0 {
		return nil
	}
	return p.each(batch)
}

// taker gives some cells of each row to their columns' readers.
type taker struct {
	readers []*infer.Reader
	// positions has the place in a row of each reader's cell, or -1 where the file lacks the column.
	positions []int
	// scannedTo is the last line that the profiles have already seen.
	scannedTo int64
	rows      int
	finish    func(t *taker, bytes int) error
	_         cpu.CacheLinePad
}

func (t *taker) add(position int, reader *infer.Reader) {
	t.positions = append(t.positions, position)
	t.readers = append(t.readers, reader)
}

func (t *taker) Positions() []int { return t.positions }

func (t *taker) Start() {
	t.rows = 0
	for _, reader := range t.readers {
		reader.Start()
	}
}

var absentCell grid.Cell

func (t *taker) Take(row *grid.Row) {
	t.rows++
	line := row.Line
	if line <= t.scannedTo {
		line = 0
	}
	for i, reader := range t.readers {
		cell := &absentCell
		if at := t.positions[i]; at >= 0 && at < len(row.Cells) {
			cell = &row.Cells[at]
		}
		reader.Read(cell, line)
	}
}

func (t *taker) Finish(bytes int) error { return t.finish(t, bytes) }
