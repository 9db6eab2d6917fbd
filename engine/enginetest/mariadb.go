package enginetest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"weft/engine"
)

// MariaDBServer is a throw-away MariaDB server on loopback. Its user root has no password.
type MariaDBServer struct {
	dir, address string
	process      *os.Process
	ended        chan struct{}
}

// ErrNoMariaDB means that the server's programs are not installed.
var ErrNoMariaDB = errors.New("MariaDB's server programs (mariadb-install-db, mariadbd) are not installed")

// MySQLVariable names an environment variable. A mysql://root@host:port in it takes the place of the shared MariaDB server.
const MySQLVariable = "WEFT_MYSQL"

var (
	sharedMariaDB *MariaDBServer
	// Its time zone and its lax mode are ones that weft must not depend on.
	startSharedMariaDB = sync.OnceValue(func() (err error) {
		sharedMariaDB, err = StartMariaDB("--innodb-flush-log-at-trx-commit=0", "--innodb-buffer-pool-size=32M", "--sql-mode=", "--default-time-zone=+05:30")
		return err
	})
)

func stopMariaDB() {
	if sharedMariaDB != nil {
		sharedMariaDB.Stop()
	}
}

// MariaDB returns the URL of a new, empty database. Its collation ignores case and accents, as most servers' does.
func MariaDB(t testing.TB) string {
	t.Helper()
	if server := os.Getenv(MySQLVariable); server != "" {
		return newMySQLDatabase(t, server)
	}
	available(t, startSharedMariaDB())
	return newMySQLDatabase(t, sharedMariaDB.URL(""))
}

// OwnMariaDB starts a server that the test may stop, and returns it with the URL of an empty database.
func OwnMariaDB(t testing.TB, options ...string) (*MariaDBServer, string) {
	t.Helper()
	server, err := StartMariaDB(options...)
	available(t, err)
	t.Cleanup(server.Stop)
	return server, newMySQLDatabase(t, server.URL(""))
}

func newMySQLDatabase(t testing.TB, server string) string {
	t.Helper()
	name := engine.FreshName()
	Exec(t, server, "CREATE DATABASE "+name+" CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci")
	return strings.TrimSuffix(server, "/") + "/" + name
}

// StartMariaDB makes and starts a server, passing options to it.
func StartMariaDB(options ...string) (*MariaDBServer, error) {
	install, _ := exec.LookPath("mariadb-install-db")
	onPath, _ := exec.LookPath("mariadbd")
	ofDebian, _ := exec.LookPath("/usr/sbin/mariadbd")
	if install == "" || onPath+ofDebian == "" {
		return nil, ErrNoMariaDB
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &MariaDBServer{address: listener.Addr().String(), ended: make(chan struct{})}
	defer listener.Close()
	if s.dir, err = os.MkdirTemp("", "weft-mariadb-"); err != nil {
		return nil, err
	}
	common := []string{"--no-defaults", "--datadir=" + filepath.Join(s.dir, "data"), "--tmpdir=" + s.dir}
	if os.Geteuid() == 0 {
		common = append(common, "--user=root")
	}
	output, err := exec.Command(install, append(common, "--auth-root-authentication-method=normal", "--skip-test-db")...).CombinedOutput()
	if err != nil {
		s.Stop()
		return nil, fmt.Errorf("mariadb-install-db: %w\n%s", err, output)
	}
	listener.Close()
	_, port, _ := net.SplitHostPort(s.address)
	common = append(common, "--bind-address=127.0.0.1", "--port="+port, "--socket="+s.Socket(), "--skip-name-resolve", "--log-error="+s.logPath())
	if err := s.start(exec.Command(cmp.Or(onPath, ofDebian), append(common, options...)...)); err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

func (s *MariaDBServer) logPath() string { return filepath.Join(s.dir, "log") }

func (s *MariaDBServer) start(command *exec.Cmd) error {
	if err := command.Start(); err != nil {
		return err
	}
	s.process = command.Process
	go func() {
		_ = command.Wait()
		close(s.ended)
	}()
	db, err := openNative(s.URL(""))
	if err != nil {
		return err
	}
	defer db.Close()
	for deadline := time.After(time.Minute); db.PingContext(context.Background()) != nil; {
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-s.ended:
		case <-deadline:
		}
		log, _ := os.ReadFile(s.logPath())
		return fmt.Errorf("mariadbd did not start:\n%s", log)
	}
	return nil
}

// URL returns the address of one of the server's databases.
func (s *MariaDBServer) URL(database string) string {
	return "mysql://root@" + s.address + "/" + database
}

// Socket returns the path of the server's socket.
func (s *MariaDBServer) Socket() string { return filepath.Join(s.dir, "socket") }

// Stop kills the server and removes its data.
func (s *MariaDBServer) Stop() {
	if s.process != nil {
		_ = s.process.Kill()
		<-s.ended
	}
	os.RemoveAll(s.dir)
}
