// Package connect picks the engine that a --db value names.
package connect

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"weft/engine"
	"weft/engine/duckdb"
	"weft/engine/postgres"
	"weft/engine/trino"
	"weft/sqlgen/dialect"
)

// Database is an engine and where it keeps its tables.
type Database struct {
	Dialect *dialect.Dialect
	// File is DuckDB's file of tables, and URL a server's address. Only one is set.
	File, URL string
}

// Parse reads a --db value. The empty one means weft.duckdb in dir.
func Parse(db, dir string) (Database, error) {
	scheme, _, isURL := strings.Cut(db, "://")
	switch {
	case isKeywords(db):
		return Database{Dialect: dialect.Postgres, URL: db}, nil
	case !isURL:
		if db == "" {
			db = filepath.Join(dir, "weft.duckdb")
		} else if extension := strings.ToLower(filepath.Ext(db)); extension != ".duckdb" && extension != ".ddb" && extension != ".db" {
			return Database{}, fmt.Errorf("--db names no engine. %s", forms)
		}
		file, err := filepath.Abs(db)
		return Database{Dialect: dialect.DuckDB, File: file}, err
	case scheme == "postgres", scheme == "postgresql":
		return Database{Dialect: dialect.Postgres, URL: db}, nil
	case scheme == "trino":
		return Database{Dialect: dialect.Trino, URL: db}, nil
	}
	return Database{}, fmt.Errorf("--db names an unknown engine, %s. %s", scheme, forms)
}

var (
	keyword       = regexp.MustCompile(`^\s*[a-z_]+\s*=`)
	serverKeyword = regexp.MustCompile(`(?:^|\s)(?:host|hostaddr|port|dbname|user|service)\s*=`)
)

// isKeywords reports whether a value is one of PostgreSQL's strings such as "host=db dbname=shop".
func isKeywords(db string) bool { return keyword.MatchString(db) && serverKeyword.MatchString(db) }

const forms = "Give a file.duckdb, postgres://user@host/database or trino://user@host:port/catalog/schema"

// Place names the database without its user or password.
func (d Database) Place() string {
	if isKeywords(d.URL) {
		return postgres.Place(d.URL)
	}
	address, err := url.Parse(d.URL)
	if err != nil || d.URL == "" {
		return d.File
	}
	return address.Scheme + "://" + address.Host + address.Path
}

// Open starts a session. The options apply to DuckDB only.
func (d Database) Open(ctx context.Context, options duckdb.Options) (engine.Session, error) {
	switch d.Dialect {
	case dialect.Postgres:
		return postgres.Open(ctx, d.URL)
	case dialect.Trino:
		return trino.Open(ctx, d.URL)
	}
	options.File = d.File
	return duckdb.Open(ctx, options)
}
