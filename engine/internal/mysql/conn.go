package mysql

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	client "github.com/go-sql-driver/mysql"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/engine/internal/sqllog"
	"weft/model"
)

const (
	connectPatience = 10 * time.Second
	// cancelPatience is how long the server has to end a query before the socket is closed.
	cancelPatience = 3 * time.Second
)

// The server's error numbers.
const (
	errNoSuchDatabase  = 1049
	errSyntax          = 1064
	errNoSuchTable     = 1146
	errLockWaitTimeout = 1205
	errDeadlock        = 1213
)

var (
	errsOfAccess   = []uint16{1044, 1045, 1698}
	errsOfShutdown = []uint16{1053, 1927, 4031}
)

// errLost is wrapped by the error for a connection that has ended.
var errLost = errors.New("the connection to the server was lost")

type driverConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
	driver.ConnPrepareContext
}

// conn is one connection. It runs one statement at a time, and others wait.
type conn struct {
	config *client.Config
	log    *sqllog.Log
	// id is the server's number for it. Without one, a query is ended by closing the socket.
	id string

	// mutex is held for the length of a statement.
	mutex  sync.Mutex
	driver driverConn
}

func dialServer(ctx context.Context, config *client.Config) (driverConn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectPatience)
	defer cancel()
	connector, err := client.NewConnector(config)
	if err != nil {
		return nil, err
	}
	opened, err := connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return opened.(driverConn), nil
}

func connect(ctx context.Context, config *client.Config, log *sqllog.Log) (*conn, error) {
	opened, err := dialServer(ctx, config)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), explainConnecting(config, err))
	}
	c := &conn{config: config, log: log, driver: opened}
	found, err := c.texts(ctx, "SELECT CONNECTION_ID()")
	if err == nil {
		c.id = found[0][0].Text
	} else if !isServerError(err) {
		c.close()
		return nil, err
	}
	return c, nil
}

func explainConnecting(config *client.Config, err error) error {
	fix := "Check the address, and that the server is running"
	switch {
	case isServerError(err, errsOfAccess...):
		fix = "Check the user and the password"
	case isServerError(err, errNoSuchDatabase):
		fix = "Check the database's name"
	case strings.Contains(strings.ToLower(err.Error()), "tls"):
		fix = "Check tls and tls-ca in the address"
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("no answer in %s", connectPatience)
	}
	// Not wrapped, or a missing socket would be taken for a missing source.
	return fmt.Errorf("cannot connect to MySQL at %s. %s: %s", config.Addr, fix, plain(err).Error())
}

func (c *conn) close() {
	if c == nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.driver.Close()
}

// run calls work, which sends a statement. When ctx ends or work calls stop, the server is told to end that.
// work gets a context that ends only if the server then does not, since the driver would just close the socket.
func (c *conn) run(ctx context.Context, statement string, work func(ctx context.Context, stop func()) error) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	done := c.log.Start(statement)
	patient, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	wanted, stop := context.WithCancel(ctx)
	defer stop()
	killed := make(chan struct{})
	spare := context.AfterFunc(wanted, func() {
		defer close(killed)
		time.AfterFunc(cancelPatience, giveUp)
		if c.kill() != nil {
			giveUp()
		}
	})
	err := work(patient, stop)
	if !spare() {
		// A kill that came late must not hit the next statement.
		<-killed
	}
	if err != nil {
		err = cmp.Or(ctx.Err(), c.explain(err))
	}
	done(err)
	return err
}

func (c *conn) kill() error {
	ctx, cancel := context.WithTimeout(context.Background(), cancelPatience)
	defer cancel()
	other, err := dialServer(ctx, c.config)
	if err != nil {
		return err
	}
	defer other.Close()
	_, err = other.ExecContext(ctx, "KILL QUERY "+c.id, nil)
	return err
}

// exec returns the number of rows that a statement wrote.
func (c *conn) exec(ctx context.Context, statement string) (int64, error) {
	return c.execLogged(ctx, statement, statement)
}

// execLogged is exec with another text for the log.
func (c *conn) execLogged(ctx context.Context, statement, logged string) (count int64, err error) {
	err = c.run(ctx, logged, func(ctx context.Context, _ func()) error {
		result, err := c.driver.ExecContext(ctx, statement, nil)
		if err == nil {
			count, err = result.RowsAffected()
		}
		return err
	})
	return count, err
}

func (c *conn) execAll(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := c.exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// tidy runs statements that clear up. They have a little time even after ctx has ended.
func (c *conn) tidy(ctx context.Context, statements ...string) error {
	lenient, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(cancelPatience, cancel) })()
	return c.execAll(lenient, statements...)
}

// try runs a statement that not every server of this protocol knows, and reports whether this one did.
func (c *conn) try(ctx context.Context, statement string) (bool, error) {
	_, err := c.exec(ctx, statement)
	if isServerError(err) {
		return false, nil
	}
	return err == nil, err
}

// query hands a query's rows to use, which may end with bridge.ErrEnough. A prepared one's values come in binary.
func (c *conn) query(ctx context.Context, query string, prepared bool, use func(driver.Rows) error) error {
	return c.run(ctx, query, func(ctx context.Context, stop func()) error {
		start := func(ctx context.Context, _ []driver.NamedValue) (driver.Rows, error) {
			return c.driver.QueryContext(ctx, query, nil)
		}
		if prepared {
			statement, err := c.driver.PrepareContext(ctx, query)
			if err != nil {
				return err
			}
			defer statement.Close()
			start = statement.(driver.StmtQueryContext).QueryContext
		}
		rows, err := start(ctx, nil)
		if err != nil {
			return err
		}
		defer rows.Close()
		if err = use(rows); err != nil && !isServerError(err) {
			stop()
			// Close would read the rest too, but deaf to the context.
			for rest := make([]driver.Value, len(rows.Columns())); rows.Next(rest) == nil; {
				continue
			}
		}
		if errors.Is(err, bridge.ErrEnough) {
			return nil
		}
		return err
	})
}

func (c *conn) texts(ctx context.Context, query string) (all []model.Row, err error) {
	err = c.query(ctx, query, false, func(rows driver.Rows) error {
		all, err = bridge.Texts(rows)
		return err
	})
	return all, err
}

// serverError is the server's refusal, without the codes in its text.
type serverError struct{ *client.MySQLError }

func (e serverError) Error() string { return e.Message }
func (e serverError) Unwrap() error { return e.MySQLError }

func plain(err error) error {
	if refusal, is := errors.AsType[*client.MySQLError](err); is {
		return serverError{refusal}
	}
	return err
}

// isServerError reports whether the server refused something with one of some numbers, or with any if none is given.
func isServerError(err error, numbers ...uint16) bool {
	refusal, is := errors.AsType[*client.MySQLError](err)
	return is && (len(numbers) == 0 || slices.Contains(numbers, refusal.Number))
}

func (c *conn) explain(err error) error {
	_, ofNetwork := errors.AsType[*net.OpError](err)
	switch {
	case ofNetwork, errors.Is(err, client.ErrInvalidConn), errors.Is(err, driver.ErrBadConn), isServerError(err, errsOfShutdown...):
		return fmt.Errorf("%w. Check that MySQL at %s is running, and try again", errLost, c.config.Addr)
	case isServerError(err, errNoSuchTable):
		return &engine.AbsentError{Err: plain(err)}
	case isServerError(err, errDeadlock):
		return engine.ErrConflict
	}
	return plain(err)
}
