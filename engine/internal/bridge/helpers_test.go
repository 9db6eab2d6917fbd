package bridge_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/connect"
	"weft/engine/duckdb"
	"weft/engine/enginetest"
	"weft/model"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// onBoth runs a test with the address of an empty database of each kind.
func onBoth(t *testing.T, test func(t *testing.T, url string)) {
	t.Run("mariadb", func(t *testing.T) { test(t, enginetest.MariaDB(t)) })
	t.Run("sqlite", func(t *testing.T) { test(t, enginetest.SQLite(t)) })
}

func isMySQL(url string) bool { return strings.HasPrefix(url, "mysql://") }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openReader(t *testing.T, url string) engine.Reader {
	t.Helper()
	reader := must(must(connect.Parse(url, "")).OpenReader(t.Context(), duckdb.Options{}))
	t.Cleanup(func() { reader.Close() })
	return reader
}

func allColumns(selection engine.Selection) engine.Selection {
	for i := range selection.Fields {
		selection.Columns = append(selection.Columns, i)
	}
	return selection
}

func wholeTable(t *testing.T, reader engine.Reader, name string) engine.Selection {
	table := must(reader.Table(t.Context(), name))
	return allColumns(engine.Selection{Table: table.SQL, Fields: table.Fields})
}

func wholeQuery(t *testing.T, reader engine.Reader, query string) engine.Selection {
	return allColumns(engine.Selection{Query: query, Fields: must(reader.Fields(t.Context(), query))})
}

// stream returns the lines with " / " between them, and then what was lost.
func stream(t *testing.T, reader engine.Reader, rows engine.Selection) string {
	t.Helper()
	var csv strings.Builder
	losses, err := reader.Stream(t.Context(), rows, &csv)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(strings.TrimSuffix(csv.String(), "\n"), "\n", " / ")
	for _, loss := range losses {
		text += fmt.Sprintf("; lost %d: %s", loss.Count, strings.Join(loss.Examples, ", "))
	}
	return text
}

func types(rows engine.Selection) string {
	var names []string
	for _, field := range rows.Fields {
		names = append(names, field.Type.String())
	}
	return strings.Join(names, " ")
}

func test(column int, operator model.Operator, values ...string) []model.ColumnTest {
	return []model.ColumnTest{{Column: column, Operator: operator, Values: values}}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}
