package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// Lock makes other writers of a table wait until the transaction ends. Readers never wait.
func (s *Session) Lock(ctx context.Context, table engine.Table, everyone bool) error {
	// An advisory lock also covers a table that two runs are about to create.
	_, err := s.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtextextended("+dialect.Literal("weft "+table.SQL)+", 0))")
	if err != nil || !everyone {
		return err
	}
	// The table may have come or gone during the wait.
	lockable, err := engine.Texts(ctx, s, "SELECT 1 FROM pg_class WHERE relkind IN ('r', 'p') AND oid = to_regclass("+dialect.Literal(table.SQL)+")")
	if err == nil && len(lockable) > 0 {
		_, err = s.Exec(ctx, "LOCK TABLE "+table.SQL+" IN EXCLUSIVE MODE")
	}
	return err
}

// lockPatience is how often a session that is still at work is asked about.
const lockPatience = time.Second

// WatchLocks asks through a second connection, since the session's own says nothing while it waits.
// A server that refuses one leaves the waits unreported.
func (s *Session) WatchLocks(ctx context.Context, report func(holder string)) {
	query := `SELECT concat('process ', blocker, ' (' || nullif(concat_ws(', ', a.usename, nullif(a.application_name, '')), '') || ')')
		FROM unnest(pg_blocking_pids(` + s.process + `)) AS blocker LEFT JOIN pg_stat_activity a ON a.pid = blocker LIMIT 1`
	var watcher *pgconn.PgConn
	for tick := time.Tick(lockPatience); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if watcher == nil {
			var err error
			if watcher, err = pgconn.ConnectConfig(ctx, s.config); err != nil {
				return
			}
			defer func() { _ = link{conn: watcher}.hangUp() }()
		}
		done := s.log.Start(query)
		result := watcher.ExecParams(ctx, query, nil, nil, nil, nil).Read()
		done(result.Err)
		holder := ""
		if len(result.Rows) > 0 {
			holder = string(result.Rows[0][0])
		}
		report(holder)
	}
}
