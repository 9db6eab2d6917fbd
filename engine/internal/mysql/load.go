package mysql

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	client "github.com/go-sql-driver/mysql"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/model"
	"weft/sqlgen/dialect"
)

// slot says how a printed value gets into its column.
type slot struct {
	// respell, if set, gives the text that the server takes.
	respell func(printed []byte) []byte
	// before and after are SQL around that text.
	before, after string
}

var zero, one, yearZero = []byte("0"), []byte("1"), []byte("0000")

func slotsOf(fields []dialect.Field) []slot {
	slots := make([]slot, len(fields))
	for i, field := range fields {
		s := &slots[i]
		switch t := field.Type; {
		case t.Is(model.Boolean):
			s.respell = func(printed []byte) []byte { return either(printed[0] == 't', one, zero) }
		case t.Is(model.Timestamptz):
			s.respell = func(printed []byte) []byte { return bytes.TrimSuffix(printed, []byte("+00")) }
		case t.Is(model.Binary):
			*s = slot{respell: func(printed []byte) []byte { return printed[len(`\x`):] }, before: "UNHEX(", after: ")"}
		case strings.HasPrefix(field.Native, "year"):
			// The server takes one 0 for 2000.
			s.respell = func(printed []byte) []byte { return either(bytes.Equal(printed, zero), yearZero, printed) }
		}
		if isBits(field) {
			s.before = "CAST("
			s.after = " AS UNSIGNED)"
		}
	}
	return slots
}

func either(first bool, a, b []byte) []byte {
	if first {
		return a
	}
	return b
}

// escapes has the letter that follows a backslash for each byte that needs one, in a file and in quotes.
var escapes = [256]byte{0: '0', '\t': 't', '\n': 'n', '\r': 'r', '\\': '\\', '\'': '\''}

func (s *slot) appendText(out, printed []byte) []byte {
	if s.respell != nil {
		printed = s.respell(printed)
	}
	start := 0
	for i, c := range printed {
		if escapes[c] != 0 {
			out = append(append(out, printed[start:i]...), '\\', escapes[c])
			start = i + 1
		}
	}
	return append(out, printed[start:]...)
}

// pieceBytes is about how much is sent at a time.
const pieceBytes = 256 << 10

// load adds rows to a table, each just as it is, or fails.
func (c *conn) load(ctx context.Context, table string, rows bridge.Rows) error {
	allowed, err := c.texts(ctx, "SELECT @@local_infile")
	if err != nil {
		return err
	}
	if allowed[0][0].Text == "1" {
		return c.loadData(ctx, table, rows)
	}
	insert := "INSERT INTO " + table + " (" + quoteNames(rows.Names()) + ") VALUES ("
	return eachPiece(rows, slotsOf(rows.Fields), 0, "),(", func(values []byte) error {
		if _, err := c.execLogged(ctx, insert+string(values)+")", insert+"…)"); err != nil {
			return err
		}
		return c.refuseWarnings(ctx)
	})
}

// eachPiece calls send with the SQL of some rows at a time, with a separator between them. With mostRows 0, only their size counts.
func eachPiece(rows bridge.Rows, slots []slot, mostRows int, separator string, send func(values []byte) error) error {
	var out []byte
	count := 0
	err := rows.Each(func(cells [][]byte) error {
		if count > 0 && (count == mostRows || len(out) >= pieceBytes) {
			if err := send(out); err != nil {
				return err
			}
			out = out[:0]
			count = 0
		} else if count > 0 {
			out = append(out, separator...)
		}
		count++
		for i, cell := range cells {
			if i > 0 {
				out = append(out, ',')
			}
			if out = append(out, slots[i].before...); cell == nil {
				out = append(out, "NULL"...)
			} else {
				out = append(slots[i].appendText(append(out, '\''), cell), '\'')
			}
			out = append(out, slots[i].after...)
		}
		return nil
	})
	if err != nil || count == 0 {
		return err
	}
	return send(out)
}

// loadData streams the rows under a name that only this statement knows. The driver gives the server no file.
func (c *conn) loadData(ctx context.Context, table string, rows bridge.Rows) error {
	slots := slotsOf(rows.Fields)
	name := engine.FreshName()
	var sent, stored int64
	var failure error
	send := func(to io.Writer) error {
		// At an error the driver would close the connection, so the rows just end, and are undone.
		sent, failure = writeLines(rows, slots, to)
		return nil
	}
	err := engine.Relay(send, func(lines io.Reader) (err error) {
		client.RegisterReaderHandler(name, func() io.Reader { return struct{ io.Reader }{lines} })
		defer client.DeregisterReaderHandler(name)
		stored, err = c.exec(ctx, loadStatement(name, table, rows.Names(), slots))
		return err
	})
	if err = cmp.Or(err, failure); err == nil {
		err = c.refuseWarnings(ctx)
	}
	if err == nil && stored != sent {
		return serverError{&client.MySQLError{Message: fmt.Sprintf("it took only %d of %d", stored, sent)}}
	}
	return err
}

func loadStatement(name, table string, columns []string, slots []slot) string {
	var targets, assignments []string
	for i, s := range slots {
		target := quoteName(columns[i])
		if s.before != "" {
			assignments = append(assignments, fmt.Sprintf("%s = %s@weft%d%s", target, s.before, i, s.after))
			target = fmt.Sprint("@weft", i)
		}
		targets = append(targets, target)
	}
	statement := fmt.Sprintf("LOAD DATA LOCAL INFILE 'Reader::%s' INTO TABLE %s CHARACTER SET utf8mb4 (%s)", name, table, strings.Join(targets, ", "))
	if len(assignments) > 0 {
		statement += " SET " + strings.Join(assignments, ", ")
	}
	return statement
}

func writeLines(rows bridge.Rows, slots []slot, to io.Writer) (count int64, err error) {
	var out []byte
	err = rows.Each(func(cells [][]byte) (err error) {
		for i, cell := range cells {
			if cell == nil {
				out = append(out, `\N`...)
			} else {
				out = slots[i].appendText(out, cell)
			}
			out = append(out, '\t')
		}
		out[len(out)-1] = '\n'
		count++
		if len(out) >= pieceBytes {
			_, err = to.Write(out)
			out = out[:0]
		}
		return err
	})
	if err == nil && len(out) > 0 {
		_, err = to.Write(out)
	}
	return count, err
}

// refuseWarnings fails if the last statement changed or skipped a value. LOAD DATA LOCAL only warns of that, and INSERT of some of it.
func (c *conn) refuseWarnings(ctx context.Context) error {
	const aboutReplication = "1592"
	counted, err := c.texts(ctx, "SHOW COUNT(*) WARNINGS")
	if err != nil || counted[0][0].Text == "0" {
		return err
	}
	warnings, err := c.texts(ctx, "SHOW WARNINGS")
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		if warning[1].Text != aboutReplication {
			return serverError{&client.MySQLError{Message: warning[2].Text}}
		}
	}
	if counted[0][0].Text != strconv.Itoa(len(warnings)) {
		return serverError{&client.MySQLError{Message: "the server has warnings about them, which its max_error_count hides"}}
	}
	return nil
}
