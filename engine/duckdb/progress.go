package duckdb

import (
	"math"

	"github.com/duckdb/duckdb-go/v2/mapping"
)

// Progress is how much of the running query is done.
func (s *Session) Progress() float64 {
	// DuckDB cannot tell how far weft's own reader has got.
	if done := math.Float64frombits(s.feeds.done.Load()); done > 0 {
		return done
	}
	s.closing.Lock()
	defer s.closing.Unlock()
	if s.closed {
		return -1
	}
	progress := mapping.QueryProgress(s.connection())
	percent, _, _ := mapping.QueryProgressTypeMembers(&progress)
	return percent / 100
}
