package enginetest

import (
	"database/sql"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	_ "github.com/mattn/go-sqlite3" // It registers the driver sqlite3.

	"weft/engine/connect"
)

// SQLite returns the path of a SQLite file that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "test.sqlite") }

// speaksForItself reports whether a database has SQL of its own, which weft's sessions do not take.
func speaksForItself(address string) bool {
	database, err := connect.Parse(address, "")
	return err == nil && !database.Computes()
}

func openNative(address string) (*sql.DB, error) {
	if !strings.Contains(address, "://") {
		return sql.Open("sqlite3", address)
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	config := mysql.NewConfig()
	config.Net = "tcp"
	config.Addr = parsed.Host
	config.User = parsed.User.Username()
	config.Passwd, _ = parsed.User.Password()
	config.DBName = strings.TrimPrefix(parsed.Path, "/")
	config.Params = map[string]string{"time_zone": "'+00:00'"}
	config.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// Native is another program's connection to MySQL, in UTC, or to a SQLite file, which it makes. It ends with the test.
func Native(t testing.TB, address string) *sql.DB {
	t.Helper()
	db, err := openNative(address)
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { db.Close() })
	return db
}

func execNative(t testing.TB, address string, statements []string) {
	t.Helper()
	db := Native(t, address)
	defer db.Close()
	for _, statement := range statements {
		if _, err := db.Exec(statement); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
}

// NativeRows runs a query in MySQL's or SQLite's own SQL. It returns each row's values joined by |, with NULL as that word.
func NativeRows(t testing.TB, address, query string) []string {
	t.Helper()
	db := Native(t, address)
	defer db.Close()
	rows, err := db.Query(query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	defer rows.Close()
	names, _ := rows.Columns()
	cells := make([]any, len(names))
	var lines []string
	for rows.Next() {
		for i := range cells {
			cells[i] = new(sql.NullString)
		}
		if err := rows.Scan(cells...); err != nil {
			t.Fatal(err)
		}
		texts := make([]string, len(cells))
		for i, cell := range cells {
			texts[i] = "NULL"
			if cell := cell.(*sql.NullString); cell.Valid {
				texts[i] = cell.String
			}
		}
		lines = append(lines, strings.Join(texts, "|"))
	}
	if err := rows.Err(); err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return lines
}
