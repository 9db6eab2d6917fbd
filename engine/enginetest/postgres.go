package enginetest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"weft/engine"
	"weft/engine/postgres"
)

// Cluster is a throw-away PostgreSQL server on loopback.
type Cluster struct {
	bin, dir string
	port     int
	// owner is set under root, as which PostgreSQL refuses to run.
	owner *syscall.Credential
}

// ErrNoPostgres means that the server's programs are not installed.
var ErrNoPostgres = errors.New("PostgreSQL's server programs (initdb, pg_ctl) are not installed")

var (
	shared      *Cluster
	startShared = sync.OnceValue(func() (err error) {
		shared, err = StartPostgres("-c fsync=off -c synchronous_commit=off -c shared_buffers=32MB")
		return err
	})
)

func stopPostgres() {
	if shared != nil {
		shared.Stop()
	}
}

// Postgres returns the URL of a new, empty database. Its collation is English, as most servers' is.
func Postgres(t testing.TB) string {
	t.Helper()
	if err := startShared(); errors.Is(err, ErrNoPostgres) {
		Unavailable(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	session, err := postgres.Open(context.Background(), shared.URL("postgres"))
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	name := engine.FreshName()
	if _, err := session.Exec(t.Context(), "SET default_transaction_read_only = off"); err != nil {
		t.Fatal(err)
	}
	create := "CREATE DATABASE " + name + " TEMPLATE template0"
	if _, err := session.Exec(t.Context(), create+" LOCALE_PROVIDER icu ICU_LOCALE 'en'"); err != nil {
		// Before version 15 a database cannot use ICU.
		if _, err := session.Exec(t.Context(), create); err != nil {
			t.Fatal(err)
		}
	}
	return shared.URL(name)
}

// StartPostgres makes and starts a cluster, passing options to the server.
func StartPostgres(options string) (*Cluster, error) {
	c := &Cluster{bin: postgresPrograms()}
	if c.bin == "" {
		return nil, ErrNoPostgres
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	c.port = listener.Addr().(*net.TCPAddr).Port
	listener.Close()
	if c.dir, err = os.MkdirTemp("", "weft-postgres-"); err != nil {
		return nil, err
	}
	options = fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories='' %s", c.port, options)
	if err = c.leaveRoot(); err == nil {
		err = c.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
	}
	if err == nil {
		err = c.run("pg_ctl", "-o", options, "-l", filepath.Join(c.dir, "log"), "-w", "start")
	}
	if err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

// URL returns the --db value of one of the cluster's databases.
func (c *Cluster) URL(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", c.port, database)
}

// Stop ends the server and removes its data.
func (c *Cluster) Stop() {
	_ = c.run("pg_ctl", "-m", "immediate", "stop")
	os.RemoveAll(c.dir)
}

func (c *Cluster) leaveRoot() error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	c.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return os.Chown(c.dir, uid, gid)
}

func (c *Cluster) run(program string, args ...string) error {
	command := exec.Command(filepath.Join(c.bin, program), append([]string{"-D", filepath.Join(c.dir, "data")}, args...)...)
	command.Dir, command.SysProcAttr = c.dir, &syscall.SysProcAttr{Credential: c.owner}
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// postgresPrograms finds initdb on the path, or where Debian keeps it.
func postgresPrograms() string {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb)
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(found) == 0 {
		return ""
	}
	return filepath.Dir(found[len(found)-1])
}
