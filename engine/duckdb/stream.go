package duckdb

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"weft/engine/feed"
	"weft/model"
)

// feeds is what a session knows of the sources that its statement reads.
type feeds struct {
	// mutex guards ctx and failure.
	mutex sync.Mutex
	// ctx ends with the statement.
	ctx context.Context
	// failure is why a source stopped it. DuckDB would keep only the text.
	failure error
	// done holds the bits of the last batch's Done, or 0.
	done atomic.Uint64
}

// begin starts a statement. end stops the reading that it leaves unfinished.
func (f *feeds) begin(ctx context.Context) (end func()) {
	ctx, cancel := context.WithCancel(ctx)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.ctx = ctx
	f.failure = nil
	return func() {
		cancel()
		f.done.Store(0)
	}
}

func (f *feeds) failed() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.failure
}

func (f *feeds) statement() context.Context {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.ctx
}

func (f *feeds) fail(err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.failure == nil {
		f.failure = err
	}
}

// request is some columns of a source.
type request struct {
	source  feed.Source
	columns []int
	types   []model.Type
}

// stream is one reading of a request, which starts when the first rows are wanted.
type stream struct {
	*request
	feeds *feeds

	// mutex guards all below. Copies of the source's batches go round through full and spare. err is set before full closes.
	mutex       sync.Mutex
	full, spare chan *feed.Batch
	err         error
	batch       *feed.Batch
	taken       int
}

func (s *stream) start() {
	// With some batches in hand, neither side waits for the other to be scheduled.
	const ahead = 8
	ctx := s.feeds.statement()
	s.full = make(chan *feed.Batch, ahead)
	s.spare = make(chan *feed.Batch, ahead)
	for range ahead {
		s.spare <- &feed.Batch{}
	}
	go func() {
		defer close(s.full)
		s.err = s.source.Read(ctx, s.columns, func(batch *feed.Batch) error {
			select {
			case copied := <-s.spare:
				batch.CopyTo(copied)
				s.full <- copied
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	}()
}

var chunkRows = int(mapping.VectorSize())

// fill gives DuckDB the next rows, which are none at the end.
func (s *stream) fill(chunk mapping.DataChunk) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.full == nil {
		s.start()
	}
	if s.batch == nil {
		s.batch = <-s.full
		s.taken = 0
	}
	if s.batch == nil {
		s.feeds.fail(s.err)
		return s.err
	}
	from := s.taken
	s.taken = min(from+chunkRows, s.batch.Rows)
	for i, t := range s.types {
		copyVector(mapping.DataChunkGetVector(chunk, mapping.IdxT(i)), &s.batch.Vectors[i], t, from, s.taken)
	}
	mapping.DataChunkSetSize(chunk, mapping.IdxT(s.taken-from))
	if s.taken == s.batch.Rows {
		s.feeds.done.Store(math.Float64bits(s.batch.Done))
		s.spare <- s.batch
		s.batch = nil
	}
	return nil
}
