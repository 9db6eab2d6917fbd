package tui_test

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/runner/addresses"
	"weft/tui/internal/story"
)

// connected is a story that has a configuration file, and is not started yet.
func connected(t *testing.T, config string, files story.Files) analyst {
	t.Helper()
	s := story.New(t, files)
	path := filepath.Join(t.TempDir(), "config.yaml")
	err := os.WriteFile(path, []byte(config), 0o644)
	if err == nil {
		s.Options.Addresses, err = addresses.Load(path, nil, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return analyst{s}
}

func (a analyst) start(path string) analyst {
	a.Helper()
	a.Start(path).Resize(80, 24)
	return a
}

func (a analyst) config() string {
	text, _ := os.ReadFile(a.Options.Addresses.Path)
	return string(text)
}

// twoShops has the connections east and west, each with other rows in a table orders.
func twoShops(t *testing.T, files story.Files) (a analyst, east string) {
	t.Helper()
	east, west := enginetest.SQLite(t), enginetest.SQLite(t)
	enginetest.Exec(t, east, "CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT)", "INSERT INTO orders VALUES (1, 'Tea'), (2, 'Cake')")
	enginetest.Exec(t, west, "CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT)", "INSERT INTO orders VALUES (1, 'Soup')")
	return connected(t, "connections:\n  east: "+east+"\n  west: "+west+"\n", files), east
}

func ratesWorkbook(t *testing.T) string {
	book := excelize.NewFile()
	for i, row := range [][]any{{"region", "rate"}, {"Süd", 0.075}, {"Nord", 0.19}} {
		cell, _ := excelize.CoordinatesToCellName(1, i+1)
		_ = book.SetSheetRow("Sheet1", cell, &row)
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestOneStepJoinsMySQLToSQLiteAndAWorkbookAndUpsertsIntoPostgreSQL(t *testing.T) {
	t.Parallel()
	const password = "p@ss/w0rd?"
	shop, warehouse, user := enginetest.MariaDB(t), enginetest.Postgres(t), engine.FreshName()
	address, _ := url.Parse(shop)
	address.User = url.User(user)
	enginetest.Exec(t, shop,
		"CREATE TABLE orders (order_id BIGINT UNSIGNED PRIMARY KEY, customer_id INT, amount DECIMAL(30,10), placed DATETIME(6), note TEXT)",
		`INSERT INTO orders VALUES (18446744073709551615, 1, 12345678901234567890.0123456789, '2026-03-01 14:05:00.000001', '🧵 "a", b'),
			(7, 2, -0.0000000001, NULL, ''), (8, 3, 1, NULL, 'no customer')`,
		"CREATE USER "+user+"@'%' IDENTIFIED BY '"+password+"'", "GRANT SELECT ON "+address.Path[1:]+".* TO "+user+"@'%'")
	enginetest.Exec(t, warehouse,
		`CREATE TABLE sales (order_id numeric(20) PRIMARY KEY, customer_id integer, amount numeric(30,10), placed timestamp, note text,
			name text, region text, rate numeric(4,3))`,
		"INSERT INTO sales (order_id, note) VALUES (7, 'old'), (9, 'kept')")
	a := connected(t, "# Mine.\n", story.Files{"rates.xlsx": ratesWorkbook(t)})
	enginetest.Exec(t, filepath.Join(a.Dir, "crm.sqlite"), "CREATE TABLE customers (customer_id INTEGER PRIMARY KEY, name TEXT, region TEXT)",
		"INSERT INTO customers VALUES (1, 'Zoë', 'Süd'), (2, '007', 'Nord')")

	a.start("").answer("Add a conn", "shop", address.String()).Type("wrong").Press("ctrl+t").Sees("✗ the connection shop")
	a.keys("ctrl+u").Type(password).Lacks(password).Press("ctrl+t").Sees("Connected. It has 1 table.")
	a.keys("ctrl+s").sees("Tables on shop", "18446744073709551615").answer("orders").sees("orders on shop")
	a.keys("A 1").sees("crm.sqlite database file").answer("crm.sq").keys("ctrl+s")
	a.sees("Zoë").answer("customers").sees("orders.customer_id = customer_id")
	a.keys("enter A").answer("rates.xlsx").sees("customers.region = region").keys("enter").sees("2 rows")
	a.keys("4 right").set("Write", "upsert", "Add a connection…", "warehouse", warehouse).keys("ctrl+s").sees("Tables on warehouse").answer("sales")
	a.sees("sales on warehouse").keys("R").sees("→ sales on warehouse", "1 inserted, 1 updated")
	a.keys("enter").sees("Run Finished", "2 rows written to sales on warehouse", "no values lost").keys("enter")

	got, err := engine.Texts(t.Context(), enginetest.Open(t, warehouse), "SELECT CAST(s AS text) FROM sales s ORDER BY order_id")
	want := []string{
		`(7,2,-0.0000000001,,"",007,Nord,0.190)`, `(9,,,,kept,,,)`,
		`(18446744073709551615,1,12345678901234567890.0123456789,"2026-03-01 14:05:00.000001","🧵 ""a"", b",Zoë,Süd,0.075)`,
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the table holds %q, %v", got, err)
	}
	// The draft of the unsaved edits is there until the save.
	wantNoSecret(t, a.Options.StateDir, "w0rd", user)
	a.keys("ctrl+s enter").saved("source: orders connection: shop", "source: customers connection: crm", "target_connection: warehouse write: upsert")
	wantSaved(a.Story, "orders.weft.yaml")
	wantNoSecret(t, a.Dir, "w0rd", user)
	wantNoSecret(t, a.Options.StateDir, "w0rd", user)
	if config := a.config(); !strings.HasPrefix(config, "# Mine.\n") || !strings.Contains(config, filepath.Join(a.Dir, "crm.sqlite")) {
		t.Errorf("the configuration is\n%s", config)
	}
	a.keys("@ down e").sees("Connection shop", "••••••••••").Lacks("w0rd")
}

func wantNoSecret(t *testing.T, dir string, secrets ...string) {
	t.Helper()
	files := 0
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files++
		content, err := os.ReadFile(path)
		if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(string(content), secret) }) {
			t.Errorf("%s holds %s", path, content)
		}
		return err
	})
	if err != nil || files == 0 {
		t.Errorf("%s has %d files, %v", dir, files, err)
	}
}

func TestAnAddressThatIsTypedForATableBecomesAConnection(t *testing.T) {
	t.Parallel()
	const address = "postgres://ann:hunter2@127.0.0.1:1/shop"
	a := connected(t, "", shopFiles).start("sales.csv")
	a.keys("R").answer(address).sees("That is a database's address").Lacks("hunter2")
	a.keys("esc 4").set("Source").Type(address).Sees(":•••••••@", "as a connection").Lacks("hunter2")
	a.answer("", "").sees("New Connection", "Name › shop").keys("down down").Type("SHOP_PASSWORD").Lacks("hunter2")
	a.keys("ctrl+s").sees("clear the others").keys("backspace ctrl+s")
	a.sees("the connection shop", "SHOP_PASSWORD", "try again").keys("esc esc").saved("source: sales.csv")
	if config := a.config(); config != "connections:\n  shop:\n    url: postgres://ann@127.0.0.1:1/shop\n    password_env: SHOP_PASSWORD\n" {
		t.Errorf("the configuration is\n%s", config)
	}
}

func TestTablesOfOneNameAreToldApart(t *testing.T) {
	t.Parallel()
	a, east := twoShops(t, shopFiles)
	a.start("").answer("east").sees("Cake").keys("esc ctrl+u").answer("west", "").sees("orders on west", "Source on west", "Soup")
	a.keys("4").set("Source", "orders on EAST").sees("Cake").Lacks("Soup")
	a.keys("u").sees("Soup").keys("ctrl+r 1")
	enginetest.Exec(t, east, "ALTER TABLE orders RENAME item TO items")
	a.keys("ctrl+l").sees("⚠ item").keys("!").sees("orders on east").keys("esc")
	a.keys("4 g").set("Source", "sales.csv").sees("East")
	if step := a.Step(); step.Connection != "" {
		t.Errorf("a file is on %s", step.Connection)
	}
}

func TestEveryPlaceForATableTakesAConnection(t *testing.T) {
	t.Parallel()
	a, _ := twoShops(t, nil)
	a.start("").answer("New empty", "Compare", "east", "", "west", "").tick("id").sees("Tea Soup")
	a.keys("n").answer("SQL").keys("3").answer("west").sees("as west spells it").answer("SELECT typeof(id) AS t, item FROM orders")
	a.sees("sql on west", "integer Soup").keys("4").set("Runs on", "east").sees("integer Cake")
	a.keys("n").answer("SQL").keys("1").answer("west", "", "").sees("Soup").saved("tables: {orders: orders_extract}")
	a.keys("4").goTo("+ Declare").answer("", "east", "").saved("name: orders_extract_2 source: orders connection: east", "orders_2: orders_extract_2")
	a.keys("u")
	if steps := len(a.Workflow().Steps); steps != 4 {
		t.Errorf("an undo leaves %d steps", steps)
	}
	a.keys("w g").sees("orders on east", "orders on west", "sql on east").keys("esc")
}

func TestTargetsOnConnections(t *testing.T) {
	t.Parallel()
	a, _ := twoShops(t, story.Files{"new.csv": "ID,Item\n5,Jam\n", "w.yaml": "source: new.csv\nroutes: [{name: big, where: result.ID > 1}]"})
	a.start("w.yaml").keys("4 right").set("Target", "east", "orders").sees("orders on east").set("Rejects", "east", "refused")
	a.keys("g").set("Target", "west", "orders").sees("also writes refused on east").keys("enter").sees("orders on east")
	a.set("Target", "west", "orders").keys("m").saved("target: orders target_connection: west", "reject_target: refused")
	a.set("Target", "copy.csv on east").sees("only a table is on a connection").saved("target: orders")
	a.keys("2 right").set("Target", "east", "big").saved("target: big, target_connection: east")
	a.keys("@ r").sees("east SQLite read-only").keys("esc !").sees("the connection east is read-only").keys("esc")
	a.keys("enter").answer("east").sees("this connection is read-only").keys("esc d").saved("target_connection: west")
	if a.Step().Routes[0].TargetConnection != "" || !strings.Contains(a.config(), "read_only: true") {
		t.Errorf("the route is %+v, and the configuration\n%s", a.Step().Routes[0], a.config())
	}
}

func TestAWorkflowOffersToAddTheConnectionThatItLacks(t *testing.T) {
	t.Parallel()
	a, east := twoShops(t, story.Files{"w.yaml": "source: orders\nconnection: depot"})
	a.start("w.yaml").sees("Add the Connection?").keys("esc").sees("Press @ to add it")
	a.keys("@ G").sees("depot ✗ missing").answer("", east).keys("ctrl+s t").sees("It has 1 table").keys("esc").sees("Cake")
	a.keys("@ d r").sees("depot ✗ missing")
	if strings.Contains(a.config(), "depot") {
		t.Errorf("the configuration is\n%s", a.config())
	}
}

func TestTheEditorStartsAmongADatabasesTables(t *testing.T) {
	t.Parallel()
	a := connected(t, "", nil)
	a.Options.DB, a.Options.Browse = enginetest.SQLite(t), true
	enginetest.Exec(t, a.Options.DB, "CREATE TABLE items (name TEXT)", "INSERT INTO items VALUES ('Tea')")
	a.start("").sees("Tables on test.sqlite", "Tea").keys("enter").sees("test.sqlite · duckdb", "Tea").saved("source: items")
}

func TestASchemaNarrowsTheTablesAndNoKeyWaitsForThem(t *testing.T) {
	t.Parallel()
	address := enginetest.Postgres(t)
	enginetest.Exec(t, address, "CREATE TABLE plain (a int)", "CREATE SCHEMA sales", "CREATE TABLE sales.orders AS SELECT 'Tea' AS item")
	a := connected(t, "connections: {shop: '"+address+"'}", nil).start("")
	a.Held = true
	a.answer("shop").sees("Connecting…").Type("sal").Settle().Sees("▸ sales.")
	a.Held = false
	a.keys("enter").sees("▸ sales.orders", "Tea").Lacks("plain").Press("enter")
	a.saved("source: sales.orders connection: shop")
}
