package trino

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Trino has no bulk load, so rows travel inside statements, which by default have at most a million characters.
const (
	statementBytes = 950_000
	// A file of up to inlineBytes becomes part of the queries that read it, so that a preview writes nothing.
	inlineBytes = 100_000
	// inlineBudget bounds all such files of a session, since one query may read them all.
	inlineBudget = 500_000
)

// Load returns a table, or a query with an alias, that holds the rows.
func (s *Session) Load(ctx context.Context, columns []model.Column, csv io.Reader) (string, error) {
	items := make([]string, len(columns))
	for i, column := range columns {
		if column.Type.Kind == model.Geometry {
			return "", errors.New("geometry is not available on Trino. Give the column the dtype text in source_columns")
		}
		items[i] = dialect.TrinoUnprint(fmt.Sprintf("cells[%d]", i+1), column.Type) + " AS " + quoteName(column.Name)
	}
	head := "SELECT " + strings.Join(items, ", ") + " FROM UNNEST(CAST(json_parse("
	const tail = ") AS array(array(varchar)))) AS sent(cells)"
	rows := batcher{in: bufio.NewReader(csv), limit: statementBytes - len(head)}
	table := ""
	for !rows.done {
		batch, err := rows.next()
		if err != nil {
			return "", err
		}
		switch query := head + dialect.Literal(batch) + tail; {
		case table != "":
			_, err = s.Exec(ctx, "INSERT INTO "+table+" "+query)
		case rows.done && len(query) <= min(inlineBytes, inlineBudget-s.inlined):
			s.inlined += len(query)
			return "(" + query + ") AS loaded", nil
		default:
			table, _, err = s.Scratch(ctx, query)
		}
		if err != nil {
			return "", err
		}
	}
	return table, nil
}

// batcher turns CSV into JSON arrays of rows that each fit in a statement.
type batcher struct {
	in    *bufio.Reader
	limit int
	// held is a row that did not fit in the last batch.
	held string
	done bool
}

func (b *batcher) next() (string, error) {
	var rows []string
	for size := 0; ; b.held = "" {
		if b.held == "" {
			cells, err := engine.ReadRecord(b.in)
			b.done = errors.Is(err, io.EOF)
			if b.done {
				break
			} else if err != nil {
				return "", err
			}
			// Strings always encode.
			encoded, _ := json.Marshal(cells)
			b.held = string(encoded)
		}
		size += len(b.held) + strings.Count(b.held, "'") + 1
		if size > b.limit {
			if len(rows) == 0 {
				return "", fmt.Errorf("a row of %d bytes is too long to send to Trino, which takes about %d", size, b.limit)
			}
			break
		}
		rows = append(rows, b.held)
	}
	return "[" + strings.Join(rows, ",") + "]", nil
}

// Unload streams a query's rows out.
func (s *Session) Unload(ctx context.Context, query string, csv io.Writer) (count int64, err error) {
	out := bufio.NewWriter(csv)
	err = s.Query(ctx, query, func(row model.Row) error {
		values := make([][]byte, len(row))
		for i, cell := range row {
			if !cell.Null {
				values[i] = []byte(cell.Text)
			}
		}
		count++
		_, err := out.Write(engine.AppendRecord(nil, values))
		return err
	})
	if err != nil {
		return 0, err
	}
	return count, out.Flush()
}
