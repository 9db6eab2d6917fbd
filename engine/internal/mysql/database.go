// Package mysql reads and writes MySQL and MariaDB.
package mysql

import (
	"context"
	"encoding/hex"
	"strings"
	"sync"

	"weft/engine/internal/sqllog"
	"weft/sqlgen/dialect"
)

// Database is a bridge.Remote. Reading needs nothing of the server but SELECT and information_schema.
type Database struct {
	main *conn
	// schema is the address's database, or empty.
	schema string
	// isMariaDB is as the server's version says. inUTC is false where it took no time zone.
	isMariaDB, inUTC bool

	// locks are the names of those that the transaction holds, and held the tables that it has to itself.
	// hasWritten is true once it has changed rows.
	locks, held []string
	hasWritten  bool
	// engines has the storage engine of each table that was looked up, by its SQL.
	engines map[string]string
	// padding has, for each collation that was asked about, whether it ignores trailing spaces.
	padding map[string]bool

	// sideMutex guards side, a second connection that is made when it is needed, and staged, which has tables by their SQL.
	sideMutex sync.Mutex
	side      *conn
	staged    map[string]staging
}

// readingSettings keep the server from cutting a result short. One that it does not know cannot do that either.
var readingSettings = []string{
	"SET sql_select_limit = 9223372036854775807", "SET group_concat_max_len = 1073741824", "SET wait_timeout = 604800", "SET autocommit = 1",
}

// Open connects to the database of a mysql:// or mariadb:// address.
func Open(ctx context.Context, address string) (*Database, error) {
	config, err := configOf(address)
	if err != nil {
		return nil, err
	}
	log, err := sqllog.Open(&dialect.Dialect{ID: "mysql"}, Place(address))
	if err != nil {
		return nil, err
	}
	d := &Database{schema: config.DBName, engines: map[string]string{}, padding: map[string]bool{}, staged: map[string]staging{}}
	if d.main, err = connect(ctx, config, log); err != nil {
		log.Close()
		return nil, err
	}
	if err := d.meetServer(ctx); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Database) meetServer(ctx context.Context) error {
	found, err := d.main.texts(ctx, "SELECT VERSION()")
	if err != nil {
		return err
	}
	d.isMariaDB = strings.Contains(found[0][0].Text, "MariaDB")
	for _, setting := range readingSettings {
		if _, err := d.main.try(ctx, setting); err != nil {
			return err
		}
	}
	d.inUTC, err = d.main.try(ctx, "SET time_zone = '+00:00'")
	return err
}

// Close ends the connections, which undoes what was not committed.
func (d *Database) Close() error {
	d.side.close()
	d.main.close()
	d.main.log.Close()
	return nil
}

func quoteName(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// literal spells a text so that it means the same in every sql_mode.
func literal(text string) string {
	if text == "" || strings.ContainsAny(text, "\\\x00") {
		return "_utf8mb4 X'" + hex.EncodeToString([]byte(text)) + "'"
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
