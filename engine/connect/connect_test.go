package connect_test

import (
	"os"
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
		{"mariadb://ann:secret@db/shop.sqlite?tls=true", dialect.DuckDB, "mariadb://db:3306/shop.sqlite"},
		{"mysql://ann:12/secret@db/shop", dialect.DuckDB, "mysql://"},
	} {
		database, err := connect.Parse(c.db, "/flows")
		if err != nil {
			t.Errorf("%q: %v", c.db, err)
		} else if database.Dialect != c.want || database.Place() != c.place {
			t.Errorf("%q is %s at %s, want %s at %s", c.db, database.Dialect.Title, database.Place(), c.want.Title, c.place)
		}
	}
}

func TestADbFileIsWhatItsHeaderSays(t *testing.T) {
	dir := t.TempDir()
	enginetest.Exec(t, dir+"/made.sqlite", "CREATE TABLE t (n)")
	enginetest.Exec(t, dir+"/duck.db", "CREATE TABLE t (n int)")
	if err := os.Rename(dir+"/made.sqlite", dir+"/lite.db"); err != nil {
		t.Fatal(err)
	}
	for name, computes := range map[string]bool{"duck.db": true, "missing.db": true, "lite.db": false, "missing.SQLITE3": false} {
		if database, err := connect.Parse(dir+"/"+name, dir); err != nil || database.Computes() != computes {
			t.Errorf("%s: %v, want Computes %v", name, err, computes)
		}
	}
}

func TestParseNamesTheChoices(t *testing.T) {
	const fix = ". Give a file.duckdb, a file.sqlite, postgres://user@host/database, " +
		"trino://user@host:port/catalog/schema or mysql://user@host/database"
	for db, want := range map[string]string{
		"shop":                           "--db names no engine" + fix,
		"oracle://ann:secret@db/shop.db": "--db names an unknown engine, oracle" + fix,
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

func TestTheSpellingsOfOneDatabaseHaveOneIdentity(t *testing.T) {
	databases := [][]string{
		{"postgres://a@db/shop", "postgresql://b@DB:5432/shop?sslmode=require", "host=db port=5432 dbname=shop"},
		{"postgres://db:5433/shop"},
		{"postgres://db/other"},
		{"mysql://a@localhost/shop", "mariadb://b@127.0.0.1:3306/shop", "mysql://a@[::1]/shop"},
		{"mysql://a@db:5432/shop"},
		{"mysql:///shop?socket=/run/a.sock", "mariadb:///shop?socket=/run/a.sock"},
		{"mysql:///shop?socket=/run/b.sock"},
	}
	seen := map[string]int{}
	for want, spellings := range databases {
		for i, spelling := range spellings {
			database, err := connect.Parse(spelling, "")
			if err != nil {
				t.Fatal(err)
			}
			if got, isKnown := seen[database.Identity()]; isKnown != (i > 0) || isKnown && got != want {
				t.Errorf("%s has the identity %q, among %v", spelling, database.Identity(), seen)
			}
			seen[database.Identity()] = want
		}
	}
}
