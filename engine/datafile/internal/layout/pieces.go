package layout

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sys/cpu"

	"weft/engine/datafile/internal/grid"
)

// PieceBytes is the size of the pieces that are read side by side. Smaller ones leave cores idle between turns.
var PieceBytes = 1 << 20

const (
	// spareWorkers keep the cores busy while others wait for their turn.
	spareWorkers = 2
	// mostWorkers bounds the memory of a reading on a large machine.
	mostWorkers = 16
)

// cutText is a text after its header, and the way to read its pieces.
type cutText struct {
	grid.PieceCutter
	io.Closer
	newReader func(habits *grid.Habits) grid.PieceReader
}

// readByPieces sets up a file whose pieces always hold whole rows, so that they also serve a reading from the start.
func (f *File) readByPieces(cut func(*File) (cutText, error)) {
	f.cut = cut
	f.open = func(f *File) (grid.Reader, io.Closer, error) {
		text, err := cut(f)
		if err != nil {
			return nil, nil, err
		}
		return grid.InTurn(text, text.newReader(nil)), text, nil
	}
}

// picker is a reader that can spare itself the cells which are not taken.
type picker interface{ Pick(positions []int) }

// Divides reports whether the rows read so far, and the end of the file at path, let the rest be tried in pieces.
func (f *File) Divides(path string) bool { return f.plain && f.cut != nil && !f.endsUnusually(path) }

// CheckedRead gives takers all the rows of a file that Divides, in pieces side by side. It fails with grid.ErrUnusual, or
// any other error, unless each row is one that EachDatum would surely pass on. It leaves the file as it is.
func (f *File) CheckedRead(ctx context.Context, newTaker func() Taker) (Account, error) {
	return f.inPieces(ctx, true, newTaker)
}

// Account is what a reading in pieces learnt of a file.
type Account struct {
	habits    grid.Habits
	hasBlanks bool
}

// Adopt completes the file's shape from a reading to its end.
func (f *File) Adopt(account Account) {
	f.readInPieces = true
	if f.Text != nil {
		f.Text.Habits = f.Text.With(account.habits)
		f.Text.irregular = f.Text.irregular || account.hasBlanks
	}
}

// pipeline reads pieces side by side, and finishes them in turn. Each is read as if a row started with it.
// Where the piece before shows that none did, it is read again from the start of that row.
type pipeline struct {
	file    *File
	checks  bool
	text    cutText
	ctx     context.Context
	fail    context.CancelCauseFunc
	cutting sync.Mutex
	// turn gets the last piece's unfinished row, once that piece is finished. cutting guards it, and the text.
	turn chan grid.Piece
	// These belong to the piece whose turn it is.
	account Account
	last    *grid.Row
}

func (f *File) inPieces(ctx context.Context, checks bool, newTaker func() Taker) (Account, error) {
	text, err := f.cut(f)
	if err != nil {
		return Account{}, err
	}
	defer text.Close()
	p := &pipeline{file: f, checks: checks && !f.allData, text: text, turn: make(chan grid.Piece, 1)}
	p.turn <- grid.Piece{}
	p.ctx, p.fail = context.WithCancelCause(ctx)
	defer p.fail(nil)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)+spareWorkers, mostWorkers) {
		w := p.newWorker(newTaker())
		workers.Go(func() {
			if err := w.work(); err != nil {
				p.fail(err)
			}
		})
	}
	workers.Wait()
	if err := context.Cause(p.ctx); err != nil {
		return Account{}, err
	}
	if checks && p.last != nil && !newRowCheck(f).mayEnd(p.last) {
		return Account{}, grid.ErrUnusual
	}
	return p.account, nil
}

// turn is a piece with its place in the queue. err is why there is no piece.
type turn struct {
	grid.Piece
	err           error
	before, after chan grid.Piece
}

func (p *pipeline) next(buffer []byte) turn {
	p.cutting.Lock()
	defer p.cutting.Unlock()
	t := turn{before: p.turn, after: make(chan grid.Piece, 1)}
	p.turn = t.after
	t.Piece, t.err = p.text.Next(buffer, PieceBytes)
	return t
}

type worker struct {
	*pipeline
	taker  Taker
	reader grid.PieceReader
	check  *rowCheck
	// found and lastStart are of the piece in hand. lastStart is its last data row with all that follows.
	found     Account
	lastStart grid.Piece
	// Workers that wrote to one line of the cache would hold each other up. The same goes for all that they own.
	_ cpu.CacheLinePad
}

func (p *pipeline) newWorker(taker Taker) *worker {
	w := &worker{pipeline: p, taker: taker, check: newRowCheck(p.file)}
	w.reader = p.text.newReader(&w.found.habits)
	if reader, picks := w.reader.(picker); picks {
		reader.Pick(taker.Positions())
	}
	return w
}

func (w *worker) work() error {
	var buffer []byte
	for {
		t := w.next(buffer)
		buffer = t.Data
		if errors.Is(t.err, io.EOF) {
			return nil
		}
		err := t.err
		if err == nil {
			err = w.read(t.Piece)
		}
		select {
		case <-w.ctx.Done():
			return nil
		case unfinished := <-t.before:
			if len(unfinished.Data) > 0 && t.err == nil {
				err = w.read(unfinished.Then(t.Piece))
			}
		}
		if err != nil {
			return err
		}
		if err := w.finish(t); err != nil {
			return err
		}
	}
}

func (w *worker) read(piece grid.Piece) error {
	w.found = Account{}
	w.lastStart = grid.Piece{}
	w.reader.Start(piece)
	w.taker.Start()
	w.check.start()
	for {
		unread := w.reader.Unread()
		row, err := w.reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case w.file.isGap(row):
			w.found.hasBlanks = true
			w.check.parted = true
		case w.file.givesUnits(row):
		case w.checks && !w.check.passes(row):
			return grid.ErrUnusual
		default:
			w.lastStart.Data = piece.Data[len(piece.Data)-unread:]
			w.lastStart.Lines = row.Line - 1
			w.taker.Take(row)
		}
	}
}

func (w *worker) finish(t turn) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	if err := w.taker.Finish(len(t.Data)); err != nil {
		return err
	}
	w.account = Account{w.account.habits.With(w.found.habits), w.account.hasBlanks || w.found.hasBlanks}
	rest := w.reader.Rest()
	rest.Data = bytes.Clone(rest.Data)
	if w.checks && w.lastStart.Data != nil {
		w.lastStart.Last = true
		w.reader.Start(w.lastStart)
		if row, err := w.reader.Next(); err == nil {
			w.last = new(row.Clone())
		}
	}
	t.after <- rest
	return nil
}
