package addresses_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"weft/engine/connect"
	"weft/model"
	"weft/runner/addresses"
)

func configWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, path string, environment []string, flags ...string) addresses.Book {
	t.Helper()
	book, err := addresses.Load(path, environment, flags)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestAFlagOverridesAVariableAndThatTheFile(t *testing.T) {
	path := configWith(t, `connections:
  Crm: {url: "postgres://file/crm", password_env: CRM_PASSWORD, read_only: true}
  local: data/local.duckdb
  shop:
    url: postgres://file/shop
    password_command: pass shop
  stock: postgres://file/stock
`)
	environment := []string{"HOME=/home", "WEFT_CONNECTION_CRM=postgres://env/crm", "WEFT_CONNECTION_STOCK=postgres://env/stock",
		"WEFT_CONNECTION_MORE=host=env dbname=more", "WEFT_CONNECTION_UNUSED="}
	book := load(t, path, environment, "crm=postgres://flag/crm?a=b", "SHOP")
	want := []connect.Connection{
		{Name: "Crm", Address: "postgres://flag/crm?a=b", ReadOnly: true},
		{Name: "local", Address: filepath.Join(filepath.Dir(path), "data/local.duckdb")},
		{Name: "more", Address: "host=env dbname=more"},
		{Name: "shop", Address: "postgres://file/shop", PasswordCommand: "pass shop"},
		{Name: "stock", Address: "postgres://env/stock"},
	}
	if got := book.Connections(); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := book.Named("Local"); !slices.Equal(got, []connect.Connection{want[0], want[1], want[3]}) {
		t.Errorf("a server would offer %+v", got)
	}
	if _, err := addresses.Load(path, []string{"WEFT_CONNECTION_SHOP="}, nil); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("an empty variable gives %v", err)
	}
}

func TestTheEditorsMistakesAreNotACommands(t *testing.T) {
	const shop = "connections:\n  shop: {url: shop.duckdb, read_only: yes}\n"
	for _, text := range []string{
		"keys: [\n" + shop, shop + "keys:\n  run: [f9\n", "theme: pink\nkey: 1\n" + shop, shop + "keys:\n  run: a\n  run: b\n",
		"keys:\n  connections: [f9\n" + shop, "\ufeff" + strings.ReplaceAll(shop, "\n", "\r\n"),
	} {
		if got := load(t, configWith(t, text), nil).Connections(); len(got) != 1 || !got[0].ReadOnly {
			t.Errorf("%q gives %+v", text, got)
		}
	}
	for _, text := range []string{"", "keys: [", "just words", "- a", "connections:\n", "theme: d\xe9j\xe0\n"} {
		if got := load(t, configWith(t, text), nil).Connections(); got != nil {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestMistakesAreNamedWithoutTheirPasswords(t *testing.T) {
	const url = "postgres://ann:hunter2@db/shop"
	for text, want := range map[string]string{
		"connections: " + url:                                     ":1: connections takes a line for each",
		"connections:\n  - " + url:                                "connections takes a line for each",
		"connections:\n  " + url + ": shop":                       ":2: a connection's name starts with a letter",
		"connections:\n  a: x.db\n  A: y.db":                      ":3: there is a connection A already",
		"connections:\n  a: x.db\n  read_only: true":              ":3: read_only is no name but a key",
		"connections:\n  a:":                                      "connection a has no url",
		"connections:\n  a: [" + url + "]":                        "connection a takes an address",
		"connections:\n  a: {" + url + "}":                        "connection a takes an address",
		"connections:\n  a: {url: postgres://ann:a,hunter2}":      "Put an address with commas in quotes",
		"connections:\n  a:\n    url: x.db\n    readonly: true":   ":4: connection a has no key readonly",
		"connections:\n  a: {url: x.db, password: hunter2}":       "has no key password",
		"connections:\n  a: {url: x.db, read_only: hunter2}":      "true or false",
		"connections:\n  a: {url: x.db, password_env: [hunter2]}": "one value in password_env",
		"connections:\n  a: \"" + url:                             "not valid YAML",

		"connections:\n  a: {url: x.db, password_env: A, password_command: b}": "Keep one",
	} {
		_, err := addresses.Load(configWith(t, text), nil, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestAChangeKeepsTheRestOfTheFile(t *testing.T) {
	path := configWith(t, "# Mine.\ntheme:   light\nconnections:\n  # The old one.\n  crm: crm.duckdb # local\nkeys: {run: f9}\n")
	book := load(t, path, nil)
	shop := model.ConnectionEntry{Name: "shop", URL: "postgres://ann@db/shop", PasswordCommand: `pass "a: b"`, ReadOnly: true}
	book, err := book.Save("", shop)
	if err != nil {
		t.Fatal(err)
	}
	const want = `# Mine.
theme:   light
connections:
  # The old one.
  crm: crm.duckdb # local
  shop:
    url: postgres://ann@db/shop
    password_command: 'pass "a: b"'
    read_only: true
keys: {run: f9}
`
	got, _ := os.ReadFile(path)
	if info, _ := os.Stat(path); string(got) != want || info.Mode().Perm() != 0o600 {
		t.Errorf("the file has mode %v and holds\n%s", info.Mode(), got)
	}
	if _, err := book.Save("crm", model.ConnectionEntry{Name: "SHOP", URL: "a.db"}); err == nil {
		t.Error("a name was taken twice")
	}
	for _, change := range []func() (addresses.Book, error){
		func() (addresses.Book, error) {
			return book.Save("crm", model.ConnectionEntry{Name: "crm", URL: "crm.duckdb", ReadOnly: true})
		},
		func() (addresses.Book, error) {
			return book.Save("crm", model.ConnectionEntry{Name: "people", URL: "a.db"})
		},
		func() (addresses.Book, error) { return book.Remove("people") },
		func() (addresses.Book, error) { return book.Remove("SHOP") },
		func() (addresses.Book, error) { return book.Save("", shop) },
	} {
		if book, err = change(); err != nil {
			t.Fatal(err)
		}
	}
	got, _ = os.ReadFile(path)
	if filed, _ := book.Filed("shop"); filed != shop || len(book.Entries()) != 1 || !strings.HasPrefix(string(got), "# Mine.\ntheme:   light\n") {
		t.Errorf("the file holds\n%s", got)
	}
}

func TestTheFirstConnectionMakesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "weft", "config.yaml")
	if _, err := load(t, path, nil).Save("", model.ConnectionEntry{Name: "a", URL: "/a.db"}); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 || len(load(t, path, nil).Entries()) != 1 {
		t.Errorf("the file has mode %v", info.Mode())
	}
}

func TestMasked(t *testing.T) {
	for address, want := range map[string]string{
		"mysql://ann:p@ss/é@db:3306/shop":        "mysql://ann:••••••@db:3306/shop",
		"mysql://ann:half":                       "mysql://ann:••••",
		"mysql://ann@db:3306/shop":               "mysql://ann@db:3306/shop",
		"postgres://db:5432/shop":                "postgres://db:5432/shop",
		"postgres://[::1]:5432/shop":             "postgres://[::1]:5432/shop",
		"postgres://db/shop?password=a b&user=c": "postgres://db/shop?password=•••&user=c",
		`host=db password = 'a \' b' user=ann`:   "host=db password = •••••••• user=ann",
		"data/a:b.sqlite":                        "data/a:b.sqlite",
	} {
		if got := addresses.Masked(address); got != want {
			t.Errorf("%s is shown as %s", address, got)
		}
	}
}
