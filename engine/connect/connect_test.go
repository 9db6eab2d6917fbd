package connect_test

import (
	"testing"

	"weft/engine"
	"weft/engine/connect"
	"weft/engine/enginetest"
	"weft/sqlgen/dialect"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestParse(t *testing.T) {
	for _, c := range []struct {
		db    string
		want  *dialect.Dialect
		place string
	}{
		{"", dialect.DuckDB, "/flows/weft.duckdb"},
		{"/data/Shop.DB", dialect.DuckDB, "/data/Shop.DB"},
		{"postgresql://ann:secret@db:5433/shop?password=secret", dialect.Postgres, "postgresql://db:5433/shop"},
		{"host=db port=5433 password=secret dbname=shop.db", dialect.Postgres, "postgres://db:5433/shop.db"},
		{"trino://ann:secret@db:8443/lake/sales.db", dialect.Trino, "trino://db:8443/lake/sales.db"},
	} {
		database, err := connect.Parse(c.db, "/flows")
		if err != nil {
			t.Errorf("%q: %v", c.db, err)
		} else if database.Dialect != c.want || database.Place() != c.place {
			t.Errorf("%q is %s at %s, want %s at %s", c.db, database.Dialect.Title, database.Place(), c.want.Title, c.place)
		}
	}
}

func TestParseNamesTheChoices(t *testing.T) {
	const fix = ". Give a file.duckdb, postgres://user@host/database or trino://user@host:port/catalog/schema"
	for db, want := range map[string]string{
		"shop":                          "--db names no engine" + fix,
		"mysql://ann:secret@db/shop.db": "--db names an unknown engine, mysql" + fix,
	} {
		if _, err := connect.Parse(db, "/flows"); err == nil || err.Error() != want {
			t.Errorf("%q gives %v, want %s", db, err, want)
		}
	}
}

func TestRecordsAgreeWithTheirSessions(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		database, err := connect.Parse(url, t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		session := enginetest.Open(t, url)
		_, server := session.(engine.Server)
		_, checksRoles := session.(engine.RoleChecker)
		if server != database.Server || checksRoles != database.ChecksRoles {
			t.Errorf("the session is a server: %v, and checks roles: %v. Its record says otherwise", server, checksRoles)
		}
	})
}
