// Package datafile reads and writes CSV, fixed-width, COBOL, Parquet, JSON and workbook files, through the embedded DuckDB.
//
// A file reads as its author meant it, or a message names the cause and the option that mends it.
// A scan in Go settles the layout and the types. DuckDB then reads a regular file where it stands,
// and any other from a temporary copy in the standard spelling.
package datafile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Files are read and written by DuckDB.
var quoteName = dialect.DuckDB.Name

// IsFile reports whether a table name has the extension of a data file, or is a pattern or a pipe.
func IsFile(name string) bool {
	_, known := FormatOf(name)
	return known || IsPattern(name)
}

// IsPattern reports whether a name stands for all the files that match it.
func IsPattern(name string) bool { return strings.Contains(name, "*") }

// missingError is fs.ErrNotExist with a message for people.
type missingError string

func (e missingError) Error() string { return string(e) }
func (missingError) Unwrap() error   { return fs.ErrNotExist }

// suggestFile names the data file beside a missing one that was most likely meant.
func suggestFile(missing string) string {
	entries, _ := os.ReadDir(filepath.Dir(missing))
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); IsFile(name) && name != filepath.Base(missing) {
			names = append(names, name)
		}
	}
	// The shared extension makes any two short names look alike, so the distance is held low as well.
	nearest := model.Nearest(filepath.Base(missing), names)
	if nearest != "" && model.Distance(filepath.Base(missing), nearest) <= 2 {
		return fmt.Sprintf(". Did you mean %s?", nearest)
	}
	return ""
}

// explain puts the file's name before an error, in place of the system's path.
func explain(shown string, err error) error {
	var system *fs.PathError
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return missingError(fmt.Sprintf("%s: there is no such file", shown))
	case errors.As(err, &system):
		err = system.Err
	}
	return fmt.Errorf("%s: %w", shown, err)
}

var globEscapes = strings.NewReplacer("[", "[[]", "?", "[?]", "*", "[*]")

// pathsSQL names files to DuckDB's readers, which take every path for a pattern.
func pathsSQL(paths ...string) string {
	literals := make([]string, len(paths))
	for i, path := range paths {
		literals[i] = dialect.Literal(globEscapes.Replace(path))
	}
	if len(literals) == 1 {
		return literals[0]
	}
	return "[" + strings.Join(literals, ", ") + "]"
}
