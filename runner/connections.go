package runner

import (
	"context"

	"weft/engine/connect"
	"weft/engine/datafile"
	"weft/runner/internal/store"
)

// Connection is a database that workflows know only by its name.
type Connection = connect.Connection

// ConnectionInfo describes a connection without its user or password.
type ConnectionInfo = store.ConnectionInfo

// Connections describes those that a workflow may name.
func (r *Runner) Connections() []ConnectionInfo { return r.store.Connections() }

// SetConnections replaces them for all later work. The database of --db stays as it is.
func (r *Runner) SetConnections(connections []Connection) { r.store.SetConnections(connections) }

// TestConnection connects, whether or not the runner has the connection, and counts its tables and views.
func (r *Runner) TestConnection(ctx context.Context, connection Connection) (int, error) {
	tables, err := read(ctx, r, datafile.Sample, func(access *store.Access) ([]string, error) { return access.Try(connection) })
	return len(tables), err
}

// Tables lists the tables and views on a connection, or without one those of --db.
func (r *Runner) Tables(ctx context.Context, connection string) ([]string, error) {
	return read(ctx, r, datafile.Sample, func(access *store.Access) ([]string, error) { return access.TablesOn(connection) })
}
