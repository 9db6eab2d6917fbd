package store

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"weft/engine/connect"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// database is the engine's own, or that of a connection.
type database struct {
	connect.Database
	// connection has no name for an address that --db gives.
	connection connect.Connection
	// key is the same for the databases that can share a session.
	key string
	// fault says why it cannot be reached whatever the server does. The Database is then a stand-in.
	fault error
	// learnt is the dialect of the last session.
	learnt atomic.Pointer[dialect.Dialect]

	// asking guards password, which is nil until it is known.
	asking   sync.Mutex
	password *string
}

func newDatabase(at connect.Database, connection connect.Connection) *database {
	d := &database{Database: at, connection: connection, key: at.Login()}
	if !at.Server {
		d.key = resolved(at.Address)
	}
	return d
}

func faultyDatabase(connection connect.Connection, fault error) *database {
	return &database{Database: connect.InMemory(), connection: connection, key: "faulty " + connection.Name, fault: fault}
}

func databaseOf(connection connect.Connection) *database {
	at, err := connection.Database()
	if err != nil {
		d := faultyDatabase(connection, err)
		d.fault = d.explain(err)
		return d
	}
	if !at.Server {
		at.Address = resolved(at.Address)
	}
	return newDatabase(at, connection)
}

// withPassword returns the address to open. A password's command runs once.
func (d *database) withPassword(ctx context.Context) (connect.Database, error) {
	if d.fault != nil {
		return d.Database, d.fault
	}
	d.asking.Lock()
	defer d.asking.Unlock()
	if d.password == nil {
		password, err := d.connection.Password(ctx)
		if err != nil {
			return d.Database, d.explain(err)
		}
		d.password = &password
	}
	return d.WithPassword(*d.password), nil
}

// connectionError is a failure of a named connection.
type connectionError struct {
	name  string
	cause error
}

func (e *connectionError) Error() string {
	return "the connection " + e.name + ": " + strings.ReplaceAll(e.cause.Error(), "--db", "its address")
}

func (e *connectionError) Unwrap() error { return e.cause }

// explain says whose failure it is.
func (d *database) explain(err error) error {
	if err == nil || d.connection.Name == "" {
		return err
	}
	return &connectionError{name: d.connection.Name, cause: err}
}

// isDuckDBFile is true for the one kind of database that a writer has to itself, even within weft.
func (d *database) isDuckDBFile() bool { return d.Computes() && !d.Server }

// chooseEngine settles what computes, and where a table without a connection is.
func (s *Store) chooseEngine(db string) error {
	s.home = s.named(db)
	if s.home == nil {
		at, err := connect.Parse(db, s.dir)
		if err != nil && len(s.names()) > 0 {
			return fmt.Errorf("%w, or a connection's name: %s", err, model.EitherOf(s.names()))
		} else if err != nil {
			return err
		}
		s.home = newDatabase(at, connect.Connection{})
	}
	s.engine = s.home
	if !s.home.Computes() {
		s.engine = newDatabase(connect.InMemory(), connect.Connection{})
	}
	return s.home.fault
}

// SetConnections replaces those that workflows may name. The database of --db stays as it is.
func (s *Store) SetConnections(connections []connect.Connection) {
	before := s.databases()
	databases := make([]*database, len(connections))
	for i, connection := range connections {
		if same := slices.IndexFunc(before, func(d *database) bool { return d.connection == connection }); same >= 0 {
			databases[i] = before[same]
		} else {
			databases[i] = databaseOf(connection)
		}
	}
	s.connections.Store(&databases)
}

func (s *Store) databases() []*database {
	if all := s.connections.Load(); all != nil {
		return *all
	}
	return nil
}

func (s *Store) names() (names []string) {
	for _, d := range s.databases() {
		names = append(names, d.connection.Name)
	}
	return names
}

func (s *Store) named(name string) *database {
	for _, d := range s.databases() {
		if model.Fold(d.connection.Name) == model.Fold(name) {
			return d
		}
	}
	return nil
}

// databaseAt returns the database of a connection's name. For an unknown one, that has a fault.
func (s *Store) databaseAt(connection string) *database {
	if connection == "" {
		return s.home
	}
	if d := s.named(connection); d != nil {
		return d
	}
	advice := fmt.Sprintf("Give its address with --connect %s=URL, or under connections in the configuration file", connection)
	switch nearest := model.Nearest(connection, s.names()); {
	case nearest != "":
		advice = "Did you mean " + nearest + "?"
	case s.confine != "":
		advice = "weft offers only those that were named when it was started"
	}
	fault := &plan.UnknownConnectionError{Message: fmt.Sprintf("there is no connection named %s. %s", connection, advice)}
	return faultyDatabase(connect.Connection{Name: connection}, fault)
}

// ConnectionInfo describes a connection without its user or password.
type ConnectionInfo struct {
	Name string `json:"name"`
	// Kind is a title, such as PostgreSQL. Both it and Place are empty where the address cannot be read.
	Kind     string `json:"kind"`
	Place    string `json:"place"`
	ReadOnly bool   `json:"read_only"`
}

// Connections describes those that workflows may name.
func (s *Store) Connections() []ConnectionInfo {
	infos := []ConnectionInfo{}
	for _, d := range s.databases() {
		info := ConnectionInfo{Name: d.connection.Name, ReadOnly: d.connection.ReadOnly}
		if d.fault == nil {
			info.Kind = d.Title
			info.Place = d.Place()
		}
		infos = append(infos, info)
	}
	return infos
}

// Try connects, and lists the tables.
func (a *Access) Try(connection connect.Connection) ([]string, error) {
	d := databaseOf(connection)
	if _, err := os.Stat(d.Address); d.fault == nil && !d.Server && err != nil {
		// Elsewhere it is an empty database, which would hide a slip in the path.
		return nil, d.explain(fmt.Errorf("there is no file %s. Check the path, unless a run is to make it", d.Address))
	}
	tried := a.store.open(a.ctx, d)
	defer tried.Close()
	return tried.readableTables()
}
