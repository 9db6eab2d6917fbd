// Package sqllog appends each statement that an engine is sent to the file that WEFT_LOG names.
package sqllog

import (
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"weft/sqlgen/dialect"
)

// Variable names the environment variable that turns the log on.
const Variable = "WEFT_LOG"

// Log is one session's log. It is nil when the variable is not set, and its methods then do nothing.
// It is safe for concurrent use, and since each entry is one appending write, sessions and programs can share a file.
type Log struct {
	file   *os.File
	logger *slog.Logger
}

var sessions atomic.Int64

// Open starts a session's log. place names the database, and must hold no user or password.
func Open(d *dialect.Dialect, place string) (*Log, error) {
	path := os.Getenv(Variable)
	if path == "" {
		return nil, nil
	}
	// Statements hold data, so the file is for its owner alone.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		// Not wrapped, or a missing folder would be taken for a missing source.
		return nil, fmt.Errorf("cannot write the log: %s. Set %s to a file that can be written, or unset it", err.Error(), Variable)
	}
	session := fmt.Sprintf("%d.%d", os.Getpid(), sessions.Add(1))
	return &Log{file, slog.New(slog.NewTextHandler(file, nil)).With("engine", d.ID, "db", place, "session", session)}, nil
}

// Start times a statement that is about to run. The entry is written when done is called with the outcome.
func (l *Log) Start(statement string) (done func(error)) { return l.start("run", statement) }

// StartDescribing is Start for a statement that is only asked for its columns.
func (l *Log) StartDescribing(statement string) (done func(error)) {
	return l.start("describe", statement)
}

func (l *Log) start(action, statement string) func(error) {
	if l == nil {
		return func(error) {}
	}
	began := time.Now()
	return func(err error) {
		duration := time.Since(began).Round(time.Microsecond)
		if err != nil {
			l.logger.Error(action, "duration", duration, "error", err.Error(), "sql", statement)
		} else {
			l.logger.Info(action, "duration", duration, "sql", statement)
		}
	}
}

// Close ends the session's log.
func (l *Log) Close() {
	if l != nil {
		l.file.Close()
	}
}
