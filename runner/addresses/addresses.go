// Package addresses gathers the user's connections from the command line, the environment and the configuration file.
package addresses

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"weft/engine/connect"
	"weft/model"
)

// Origin says where a connection's address comes from.
type Origin string

// The origins. Each overrides those before it.
const (
	FromFile        Origin = "file"
	FromEnvironment Origin = "environment"
	FromFlag        Origin = "flag"
)

// variablePrefix starts the name of an environment variable that holds a connection's address.
const variablePrefix = "WEFT_CONNECTION_"

// Entry is a connection as it is used.
type Entry struct {
	connect.Connection
	From Origin
}

// Book is all the user's connections. It is a value: a change gives a new one. The zero Book has none, and no file.
type Book struct {
	// Path is the configuration file.
	Path  string
	filed []model.ConnectionEntry
	// overrides are those of the environment, and then those of the flags.
	overrides []Entry
	// named are the names that the flags give, with or without an address.
	named []string
}

// FlagError is a mistake in a value of --connect.
type FlagError struct{ error }

// ConfigPath returns the user's configuration file, which need not exist.
func ConfigPath() string {
	home, err := os.UserHomeDir()
	if err != nil {
		home = os.TempDir()
	}
	folder := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	return cmp.Or(os.Getenv("WEFT_CONFIG"), filepath.Join(folder, "weft", "config.yaml"))
}

// Load reads a configuration file, the environment's NAME=VALUE pairs, and the values of --connect.
func Load(path string, environment, flags []string) (book Book, err error) {
	book.Path = path
	if book.filed, err = model.LoadConnections(path); err != nil {
		return Book{}, err
	}
	for _, pair := range slices.Sorted(slices.Values(environment)) {
		if err := book.addVariable(pair); err != nil {
			return Book{}, err
		}
	}
	for _, flag := range flags {
		if err := book.addFlag(flag); err != nil {
			return Book{}, FlagError{err}
		}
	}
	return book, nil
}

func (b *Book) addVariable(pair string) error {
	variable, address, _ := strings.Cut(pair, "=")
	name, isOurs := strings.CutPrefix(variable, variablePrefix)
	if !isOurs {
		return nil
	}
	if err := model.CheckConnectionName(name); err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	// A secret that a scheduler failed to fill in must not send the run to the file's database.
	if known, isKnown := b.Find(name); address == "" && isKnown {
		return fmt.Errorf("%s is empty. Give it an address, or unset it to use that of %s in %s", variable, known.Name, b.Path)
	}
	if address != "" {
		b.overrides = append(b.overrides, Entry{connect.Connection{Name: model.Fold(name), Address: address}, FromEnvironment})
	}
	return nil
}

func (b *Book) addFlag(flag string) error {
	name, address, hasAddress := strings.Cut(flag, "=")
	if err := model.CheckConnectionName(name); err != nil {
		return fmt.Errorf("--connect takes NAME=URL, as in --connect shop=mysql://user@host/shop, where %w", err)
	}
	_, isKnown := b.Find(name)
	switch {
	case hasAddress && address == "":
		return fmt.Errorf("--connect %s= has no address. Give a database's URL or file", name)
	case hasAddress:
		b.overrides = append(b.overrides, Entry{connect.Connection{Name: name, Address: address}, FromFlag})
	case !isKnown:
		return fmt.Errorf("there is no connection %s in %s or the environment. Give its address, as in --connect %[1]s=URL", name, b.Path)
	}
	b.named = append(b.named, name)
	return nil
}

func same(name, other string) bool { return model.Fold(name) == model.Fold(other) }

// Entries lists the connections by name. An address that overrides the file's stays read-only if that is,
// but does not get its password, which is for another server.
func (b Book) Entries() []Entry {
	var entries []Entry
	for _, filed := range b.filed {
		entries = append(entries, Entry{b.Resolve(filed), FromFile})
	}
	for _, override := range b.overrides {
		i := slices.IndexFunc(entries, func(e Entry) bool { return same(e.Name, override.Name) })
		if i < 0 {
			entries = append(entries, override)
			continue
		}
		override.Name, override.ReadOnly = entries[i].Name, entries[i].ReadOnly
		entries[i] = override
	}
	slices.SortFunc(entries, func(x, y Entry) int { return cmp.Compare(model.Fold(x.Name), model.Fold(y.Name)) })
	return entries
}

// Resolve gives an entry of the file as it is used. A database file's path starts from that file's folder, or from ~.
func (b Book) Resolve(filed model.ConnectionEntry) connect.Connection {
	address := filed.URL
	if IsFile(address) && !filepath.IsAbs(address) {
		folder := filepath.Dir(b.Path)
		if rest, atHome := strings.CutPrefix(address, "~/"); atHome {
			folder, _ = os.UserHomeDir()
			address = rest
		}
		address = filepath.Join(folder, address)
	}
	return connect.Connection{
		Name: filed.Name, Address: address, PasswordEnv: filed.PasswordEnv, PasswordCommand: filed.PasswordCommand, ReadOnly: filed.ReadOnly,
	}
}

// IsFile reports whether an address is the path of a database file.
func IsFile(address string) bool {
	database, err := connect.Parse(address, "")
	return err == nil && address != "" && !database.Server
}

// Find returns the connection of a name, in any letter case.
func (b Book) Find(name string) (Entry, bool) {
	for _, entry := range b.Entries() {
		if same(entry.Name, name) {
			return entry, true
		}
	}
	return Entry{}, false
}

// Filed returns a connection as the file has it.
func (b Book) Filed(name string) (model.ConnectionEntry, bool) {
	if i := position(b.filed, name); i >= 0 {
		return b.filed[i], true
	}
	return model.ConnectionEntry{}, false
}

func position(entries []model.ConnectionEntry, name string) int {
	return slices.IndexFunc(entries, func(e model.ConnectionEntry) bool { return same(e.Name, name) })
}

// Connections lists them all, for a runner.
func (b Book) Connections() []connect.Connection {
	var connections []connect.Connection
	for _, entry := range b.Entries() {
		connections = append(connections, entry.Connection)
	}
	return connections
}

// Names lists all their names.
func (b Book) Names() (names []string) {
	for _, entry := range b.Entries() {
		names = append(names, entry.Name)
	}
	return names
}

// Named lists only those that --connect names, or that a value of --db does.
func (b Book) Named(db string) []connect.Connection {
	return slices.DeleteFunc(b.Connections(), func(c connect.Connection) bool {
		return !same(c.Name, db) && !slices.ContainsFunc(b.named, func(name string) bool { return same(c.Name, name) })
	})
}

// Save puts a connection in the file, in place of the one of an old name. That is empty for a new one.
func (b Book) Save(old string, entry model.ConnectionEntry) (Book, error) {
	return b.change(func(entries []model.ConnectionEntry) ([]model.ConnectionEntry, error) {
		at := position(entries, old)
		if taken := position(entries, entry.Name); taken >= 0 && taken != at {
			return nil, fmt.Errorf("there is a connection %s already. Choose another name", entries[taken].Name)
		}
		if at < 0 {
			return append(entries, entry), nil
		}
		entries[at] = entry
		return entries, nil
	})
}

// Remove takes a connection out of the file.
func (b Book) Remove(name string) (Book, error) {
	return b.change(func(entries []model.ConnectionEntry) ([]model.ConnectionEntry, error) {
		return slices.DeleteFunc(entries, func(e model.ConnectionEntry) bool { return same(e.Name, name) }), nil
	})
}

func (b Book) change(change func([]model.ConnectionEntry) ([]model.ConnectionEntry, error)) (_ Book, err error) {
	if b.Path == "" {
		return b, errors.New("there is no configuration file to save connections in")
	}
	if err := model.ChangeConnections(b.Path, change); err != nil {
		return b, err
	}
	b.filed, err = model.LoadConnections(b.Path)
	return b, err
}
