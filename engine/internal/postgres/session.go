// Package postgres runs steps inside PostgreSQL.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Session is one connection.
type Session struct {
	link
	dialect *dialect.Dialect
	// settings start each transaction, and process is the server's number for the session.
	settings, process           string
	replica, hasTemporaryTables bool
	// working is true inside Transaction.
	working   bool
	scratches []string
	// typeNames remembers what the server said about each type.
	typeNames map[typeID]nativeType
}

// Open connects to the database that a URL or a key=value string names.
func Open(ctx context.Context, url string) (*Session, error) {
	l, err := dial(ctx, url, "--db")
	if err != nil {
		return nil, err
	}
	s := &Session{link: l, typeNames: map[typeID]nativeType{}}
	if err := s.meetServer(ctx); err != nil {
		return nil, errors.Join(err, l.hangUp())
	}
	return s, nil
}

// Close drops the scratch tables, which a pooler would hand to its next client, and ends the connection.
func (s *Session) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), cancelPatience)
	defer cancel()
	last := "ROLLBACK"
	if len(s.scratches) > 0 {
		last += "; BEGIN READ WRITE; DROP TABLE IF EXISTS " + strings.Join(s.scratches, ", ") + "; COMMIT"
	}
	// If this fails, the connection ends inside a transaction, and a pooler then closes its own.
	_ = s.send(ctx, last)
	return s.hangUp()
}

// Dialect returns that of the server's version and the database's encoding.
func (s *Session) Dialect() *dialect.Dialect { return s.dialect }

// Progress is unknown: PostgreSQL reports none for a query.
func (*Session) Progress() float64 { return -1 }

// Query calls each for every row. The extended protocol takes only one statement.
func (s *Session) Query(ctx context.Context, query string, each func(model.Row) error) error {
	done := s.log.Start(query)
	result := s.conn.ExecParams(ctx, query, nil, nil, nil, nil)
	var refused error
	for refused == nil && result.NextRow() {
		refused = each(rowOf(result.Values(), result.FieldDescriptions()))
	}
	_, err := result.Close()
	done(err)
	return cmp.Or(s.finish(ctx, err), refused)
}

// Exec runs a statement and returns the number of rows that it wrote.
func (s *Session) Exec(ctx context.Context, statement string) (int64, error) {
	done := s.log.Start(statement)
	tag, err := s.conn.ExecParams(ctx, statement, nil, nil, nil, nil).Close()
	done(err)
	return tag.RowsAffected(), s.finish(ctx, err)
}
