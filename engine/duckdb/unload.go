package duckdb

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// Unload writes a query's rows as an engine.Server does, through a named pipe.
func (s *Session) Unload(ctx context.Context, query string, csv io.Writer) (rows int64, err error) {
	querying, cancel := context.WithCancel(ctx)
	defer cancel()
	failed, uncopied := engine.ThroughPipe(s.tempDir, func(path string) (err error) {
		rows, err = s.Exec(querying, fmt.Sprintf("COPY (%s) TO %s (FORMAT csv, HEADER false, USE_TMP_FILE false)", query, dialect.Literal(path)))
		return err
	}, func(pipe io.Reader) error {
		_, err := io.Copy(csv, pipe)
		if err != nil {
			cancel()
		}
		return err
	})
	return rows, cmp.Or(uncopied, failed)
}
