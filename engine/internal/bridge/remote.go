// Package bridge serves the databases in which weft does not compute. It prints their rows for an engine.Reader,
// and makes an engine.Session of one and an embedded DuckDB.
package bridge
