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
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"weft/engine"
)

// Cluster is a throw-away PostgreSQL server on loopback.
type Cluster struct {
	bin, dir string
	port     int
	// memoryKB, unless 0, caps each of the server's processes.
	memoryKB int
	// owner is set under root, as which PostgreSQL refuses to run.
	owner *syscall.Credential
}

// ErrNoPostgres means that the server's programs are not installed.
var ErrNoPostgres = errors.New("PostgreSQL's server programs (initdb, pg_ctl) are not installed")

// testMemoryKB makes a runaway query fail before it takes the machine.
const testMemoryKB = 1 << 20

// OldPostgresVariable names the folder of the programs of a PostgreSQL that is too old to compute, such as 9.5.
const OldPostgresVariable = "WEFT_OLD_POSTGRES_BIN"

const testOptions = "-c fsync=off -c synchronous_commit=off -c full_page_writes=off -c autovacuum=off -c shared_buffers=32MB"

var (
	shared, old *Cluster
	startShared = sync.OnceValue(func() (err error) {
		shared, err = startPostgres(postgresPrograms(), testOptions, testMemoryKB)
		return err
	})
	startOld = sync.OnceValue(func() (err error) {
		old, err = startPostgres(os.Getenv(OldPostgresVariable), testOptions, testMemoryKB)
		return err
	})
)

func stopPostgres() {
	for _, cluster := range []*Cluster{shared, old} {
		if cluster != nil {
			cluster.Stop()
		}
	}
}

// Postgres returns the URL of a new, empty database. Its collation is English, as most servers' is.
func Postgres(t testing.TB) string {
	t.Helper()
	// Before version 15 a database cannot use ICU.
	return PostgresWith(t, "LOCALE_PROVIDER icu ICU_LOCALE 'en'", "")
}

// PostgresWith returns the URL of a new database, made with the first of some options that the server takes.
func PostgresWith(t testing.TB, options ...string) string {
	t.Helper()
	available(t, startShared())
	return shared.newDatabase(t, options...)
}

// PostgresMajor returns the version of the server on which Postgres makes its databases.
func PostgresMajor(t testing.TB) int {
	t.Helper()
	available(t, startShared())
	version, err := os.ReadFile(filepath.Join(shared.dir, "data", "PG_VERSION"))
	if err != nil {
		t.Fatal(err)
	}
	major, err := strconv.Atoi(strings.TrimSpace(string(version)))
	if err != nil {
		t.Fatal(err)
	}
	return major
}

// OldPostgres returns the URL of a new, empty database on a server that weft can only read. ExecPlain fills it.
func OldPostgres(t testing.TB) string {
	t.Helper()
	if os.Getenv(OldPostgresVariable) == "" {
		Unavailable(t, OldPostgresVariable+" does not name the programs of an old PostgreSQL")
	}
	available(t, startOld())
	return old.newDatabase(t, "")
}

// ExecPlain commits statements on a PostgreSQL of any version, without a session of weft's.
func ExecPlain(t testing.TB, url string, statements ...string) {
	t.Helper()
	conn, err := pgconn.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	for _, statement := range statements {
		if err := conn.Exec(t.Context(), statement).Close(); err != nil {
			t.Fatal(err)
		}
	}
}

func (c *Cluster) newDatabase(t testing.TB, options ...string) string {
	t.Helper()
	conn, err := pgconn.Connect(t.Context(), c.URL("postgres"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	name := engine.FreshName()
	for _, option := range options {
		if err = conn.Exec(t.Context(), "CREATE DATABASE "+name+" TEMPLATE template0 "+option).Close(); err == nil {
			t.Cleanup(func() { c.drop(name) })
			return c.URL(name)
		}
	}
	t.Fatal(err)
	return ""
}

// drop removes a test's database before it reaches the disk, and so that a Replica need not copy it. One that stays does no harm.
func (c *Cluster) drop(name string) {
	ctx := context.Background()
	conn, err := pgconn.Connect(ctx, c.URL("postgres"))
	if err != nil {
		return
	}
	defer conn.Close(ctx)
	_ = conn.Exec(ctx, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '"+name+"'").Close()
	_ = conn.Exec(ctx, "DROP DATABASE "+name).Close()
}

func available(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, ErrNoPostgres) || errors.Is(err, ErrNoMariaDB) {
		Unavailable(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
}

// StartPostgres makes and starts a cluster, passing options to the server.
func StartPostgres(options string) (*Cluster, error) {
	return startPostgres(postgresPrograms(), options, 0)
}

func startPostgres(bin, options string, memoryKB int) (*Cluster, error) {
	c, err := newCluster(bin)
	if err != nil {
		return nil, err
	}
	c.memoryKB = memoryKB
	if err = c.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N"); err == nil {
		err = c.start(options)
	}
	if err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

// newCluster finds a free port and makes a folder for a server.
func newCluster(bin string) (*Cluster, error) {
	c := &Cluster{bin: bin}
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
	return c, c.leaveRoot()
}

func (c *Cluster) start(options string) error {
	options = fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories='' %s", c.port, options)
	return c.run("pg_ctl", "-o", options, "-l", filepath.Join(c.dir, "log"), "-w", "start")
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

func (c *Cluster) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	if c.memoryKB > 0 {
		command = exec.Command("sh", append([]string{"-c", fmt.Sprintf(`ulimit -v %d; exec "$0" "$@"`, c.memoryKB), program}, args...)...)
	}
	command.Dir = c.dir
	command.SysProcAttr = &syscall.SysProcAttr{Credential: c.owner}
	return command
}

func (c *Cluster) run(program string, args ...string) error {
	command := c.command(filepath.Join(c.bin, program), append([]string{"-D", filepath.Join(c.dir, "data")}, args...)...)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// postgresPrograms finds initdb in WEFT_POSTGRES_BIN, on the path, or where Debian keeps it.
func postgresPrograms() string {
	if named := os.Getenv("WEFT_POSTGRES_BIN"); named != "" {
		return named
	}
	if initdb, err := exec.LookPath("initdb"); err == nil {
		// The other programs are beside the real one.
		initdb, _ = filepath.EvalSymlinks(initdb)
		return filepath.Dir(initdb)
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(found) == 0 {
		return ""
	}
	return filepath.Dir(found[len(found)-1])
}
