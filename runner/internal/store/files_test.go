package store

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
)

func TestAFileCanBeReadAsLongAsTheWorkThatOpenedItLasts(t *testing.T) {
	dir := t.TempDir()
	s, err := New(Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	access := s.Open(t.Context(), datafile.Exact)
	defer access.Close()
	var queries []string
	for n := range 40 {
		name := fmt.Sprint(n, ".jsonl")
		if err := os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, `{"n": %d}`, n), 0o600); err != nil {
			t.Fatal(err)
		}
		table, err := access.OpenFile(model.Input{Source: name}, FileChoice{})
		if err != nil {
			t.Fatal(err)
		}
		_, query := printed(table, stagedPicks([]int{0}, nil), false)
		queries = append(queries, dialect.DuckDB.SQL(query))
		runtime.GC()
	}
	if rows, err := access.Rows(queries[0]); err != nil || rows[0][0].Text != "0" {
		t.Errorf("the first file gave %v, %v", rows, err)
	}
}
