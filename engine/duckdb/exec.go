package duckdb

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/duckdb/duckdb-go/v2/mapping"
)

// Exec runs a statement and returns the number of rows that it wrote.
// It does without the driver, which spins while another thread has a statement's only task, and so takes a core from weft's reader.
func (s *Session) Exec(ctx context.Context, statement string) (rows int64, err error) {
	done := s.log.Start(statement)
	defer func() { done(err) }()
	defer s.feeds.begin(ctx)()
	rows, message := s.execute(ctx, statement)
	if message != "" {
		return 0, cmp.Or(ctx.Err(), s.feeds.failed(), explainMessage(message))
	}
	return rows, nil
}

// execute returns DuckDB's message if the statement fails.
func (s *Session) execute(ctx context.Context, statement string) (rows int64, message string) {
	if err := cmp.Or(ctx.Err(), s.refuseClosed()); err != nil {
		return 0, err.Error()
	}
	var prepared mapping.PreparedStatement
	defer mapping.DestroyPrepare(&prepared)
	if mapping.Prepare(s.connection(), statement, &prepared) == mapping.StateError {
		return 0, mapping.PrepareError(prepared)
	}
	var pending mapping.PendingResult
	defer mapping.DestroyPending(&pending)
	if mapping.PendingPrepared(prepared, &pending) == mapping.StateError || !s.await(ctx, pending) {
		return 0, mapping.PendingError(pending)
	}
	var result mapping.Result
	defer mapping.DestroyResult(&result)
	if mapping.ExecutePending(pending, &result) == mapping.StateError {
		return 0, mapping.ResultError(&result)
	}
	return countIn(&result), ""
}

func (s *Session) refuseClosed() error {
	if s.closed {
		return errors.New("the DuckDB session is closed")
	}
	return nil
}

// await does a share of a statement's tasks, and reports whether all went well.
func (s *Session) await(ctx context.Context, pending mapping.PendingResult) bool {
	const pause = time.Millisecond
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		mapping.Interrupt(s.connection())
		close(interrupted)
	})
	defer func() {
		if !stop() {
			<-interrupted
		}
	}()
	for busy := time.Now(); ; {
		switch mapping.PendingExecuteTask(pending) {
		case mapping.PendingStateResultReady:
			return true
		case mapping.PendingStateError:
			return false
		case mapping.PendingStateResultNotReady:
			busy = time.Now()
		default:
			if time.Since(busy) > pause {
				time.Sleep(pause)
			}
		}
	}
}

// countIn reads the count that a write gives as its one row. DuckDB's own misses CREATE TABLE AS.
func countIn(result *mapping.Result) int64 {
	if mapping.ColumnCount(result) == 0 || mapping.ColumnType(result, 0) != mapping.TypeBigInt {
		return 0
	}
	chunk := mapping.FetchChunk(*result)
	if chunk.Ptr == nil {
		return 0
	}
	defer mapping.DestroyDataChunk(&chunk)
	return *(*int64)(mapping.VectorGetData(mapping.DataChunkGetVector(chunk, 0)))
}
