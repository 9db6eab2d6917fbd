package connect

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"weft/sqlgen/bind"
)

// Connection is a database that workflows know only by its name.
type Connection struct {
	Name string
	// Address is a URL or a file's path.
	Address string
	// PasswordEnv names an environment variable that holds the password, and PasswordCommand is a shell command that prints it.
	PasswordEnv, PasswordCommand string
	// ReadOnly refuses every write.
	ReadOnly bool
}

var sqliteEngine = engines[slices.IndexFunc(engines, func(e *Engine) bool { return e.Foreign == bind.SQLite })]

// bareLogin matches user:password@, which might otherwise pass for the start of a file's path.
var bareLogin = regexp.MustCompile(`^[^/]*:.*@`)

// Database reads the connection's address. No error repeats it, since it may hold a password.
func (c Connection) Database() (Database, error) {
	if c.Address == "" {
		return Database{}, errors.New("it has no address")
	}
	if strings.Contains(c.Address, "://") && !isKeywords(c.Address) && !isSoundURL(c.Address) {
		return Database{}, errors.New("its address is not a URL. In a password, write / as %2F, ? as %3F, # as %23 and % as %25")
	}
	if !strings.Contains(c.Address, "://") && !isKeywords(c.Address) && bareLogin.MatchString(c.Address) {
		return Database{}, errors.New("its address does not start with its kind. Write it as mysql://user@host/database or postgres://user@host/database")
	}
	if _, err := os.Stat(c.Address); hasExtension(c.Address, ".db") && !isKeywords(c.Address) && errors.Is(err, fs.ErrNotExist) {
		// Only --db takes a new .db for DuckDB's.
		return sqliteEngine.at(c.Address)
	}
	return Parse(c.Address, "")
}

// isSoundURL is false too where a mark in the password would make a part of it pass for the host.
func isSoundURL(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	return !strings.Contains(parsed.Path+parsed.Fragment, "@") && (parsed.Path != "" || !strings.Contains(parsed.RawQuery, "@"))
}

// Password asks the connection's variable or command. It is empty where there is neither.
func (c Connection) Password(ctx context.Context) (string, error) {
	if c.PasswordEnv != "" {
		password, isSet := os.LookupEnv(c.PasswordEnv)
		if !isSet {
			return "", fmt.Errorf("its password is to come from the environment variable %s, which is not set", c.PasswordEnv)
		}
		return password, nil
	}
	if c.PasswordCommand == "" {
		return "", nil
	}
	command := exec.CommandContext(ctx, "sh", "-c", c.PasswordCommand)
	// An agent that the command starts may keep its output open.
	command.WaitDelay = time.Second
	printed, err := command.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		// What it printed may be the secret.
		return "", fmt.Errorf("its password command failed (%w). Run it in a shell to see why", err)
	}
	line, _, _ := strings.Cut(string(printed), "\n")
	return strings.TrimSuffix(line, "\r"), nil
}

// WithPassword returns the database with a password in the place of any that its address has.
func (d Database) WithPassword(password string) Database {
	if password == "" || !d.Server {
		return d
	}
	if isKeywords(d.Address) {
		d.Address += " password='" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(password) + "'"
	} else if parsed, err := url.Parse(d.Address); err == nil {
		parsed.User = url.UserPassword(parsed.User.Username(), password)
		d.Address = parsed.String()
	}
	return d
}

// Login is the same for two addresses by which one user reaches one database.
func (d Database) Login() string {
	parsed, err := url.Parse(d.Address)
	if err != nil || parsed.Scheme == "" {
		return d.Address
	}
	return parsed.User.Username() + " " + d.Place() + "?" + parsed.RawQuery
}
