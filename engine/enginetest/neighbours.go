package enginetest

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"weft/engine"
)

// Replica returns the URL of a database on a read replica, made of the tests' server as it is now.
func Replica(t testing.TB, primary string) string {
	t.Helper()
	replica, err := newCluster(postgresPrograms())
	available(t, err)
	t.Cleanup(replica.Stop)
	if err := replica.run("pg_basebackup", "-d", primary, "-R", "--checkpoint=fast", "--no-sync"); err != nil {
		t.Fatal(err)
	}
	if err := replica.start(""); err != nil {
		t.Fatal(err)
	}
	return withPort(primary, replica.port)
}

// Pooler returns the URL of a database through PgBouncer in transaction mode, with two connections to the server.
func Pooler(t testing.TB, direct string) string {
	t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/pgbouncer"); err != nil {
			Unavailable(t, "PgBouncer is not installed")
		}
	}
	place, err := newCluster(postgresPrograms())
	available(t, err)
	t.Cleanup(func() { os.RemoveAll(place.dir) })
	settings := filepath.Join(place.dir, "pgbouncer.ini")
	err = os.WriteFile(settings, fmt.Appendf(nil, `[databases]
* = host=127.0.0.1 port=%d user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
`, shared.port, place.port), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	command := place.command(program, settings)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	awaitPort(t, place.port)
	return withPort(direct, place.port)
}

func awaitPort(t testing.TB, port int) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		conn, err := net.Dial("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
		if err == nil {
			conn.Close()
			return
		}
		if time.Since(start) > time.Minute {
			t.Fatal(err)
		}
	}
}

func withPort(address string, port int) string {
	parsed, _ := url.Parse(address)
	parsed.Host = net.JoinHostPort(parsed.Hostname(), strconv.Itoa(port))
	return parsed.String()
}

// Role makes a PostgreSQL role that can log in and has no other rights, and returns its name and its URL for a database.
func Role(t testing.TB, database string) (name, address string) {
	t.Helper()
	name = engine.FreshName()
	Exec(t, database, "CREATE ROLE "+name+" LOGIN")
	parsed, _ := url.Parse(database)
	parsed.User = url.User(name)
	return name, parsed.String()
}
