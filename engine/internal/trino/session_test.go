package trino_test

import (
	"bytes"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/engine/internal/trino"
	"weft/model"
)

const passwordVariable = "WEFT_TRINO_PASSWORD"

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("error = %v, want one that says %q", err, words)
	}
}

func texts(t *testing.T, session engine.Session, query string) []string {
	t.Helper()
	found, err := engine.Texts(t.Context(), session, query)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAWrongAddressIsNamedWithoutItsPassword(t *testing.T) {
	stopped := httptest.NewServer(nil)
	stopped.Close()
	host := stopped.Listener.Addr().String()
	for address, words := range map[string]string{
		"trino://" + host + "/iceberg/weft":                       "trino://user@host:8080/catalog/schema",
		"trino://ann@" + host + "/iceberg":                        "trino://user@host:8080/catalog/schema",
		"trino://ann:hunter2@" + host + "x/iceberg/weft":          "trino://user@host:8080/catalog/schema",
		"trino://ann@" + host + "/iceberg/weft?ssl=true":          "option, ssl",
		"trino://ann:hunter2@" + host + "/iceberg/weft?tls=false": "only over TLS",
		"trino://ann:hunter2@" + host + "/iceberg/weft":           "cannot connect to Trino at " + host,
	} {
		_, err := trino.Open(t.Context(), address)
		if expectError(t, err, words); strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("the password is shown: %v", err)
		}
	}
}

func TestAnUnknownCatalogGetsTheNearest(t *testing.T) {
	_, err := trino.Open(t.Context(), strings.Replace(enginetest.Trino(t), "/iceberg/", "/iceburg/", 1))
	expectError(t, err, "Did you mean iceberg?")
}

// gateway stands before the cluster as a load balancer does: it speaks TLS and checks the password.
func gateway(t *testing.T, cluster *url.URL, password string) *httptest.Server {
	t.Helper()
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: cluster.Host})
	proxy.ModifyResponse = func(response *http.Response) error {
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		body = bytes.ReplaceAll(body, []byte(`"http://`), []byte(`"https://`))
		response.Body = io.NopCloser(bytes.NewReader(body))
		response.Header.Set("Content-Length", strconv.Itoa(len(body)))
		return err
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, given, _ := r.BasicAuth(); given != password {
			http.Error(w, "Invalid credentials", http.StatusUnauthorized)
			return
		}
		r.Header.Del("Authorization")
		r.Header.Del("Accept-Encoding")
		r.Header["X-Forwarded-For"] = nil
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server
}

func TestTLSAndAPasswordFromTheEnvironment(t *testing.T) {
	const password = "s3cret: /@%é"
	address, _ := url.Parse(enginetest.Trino(t))
	server := gateway(t, address, password)
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(passwordVariable, "wrong")
	_, err := trino.Open(t.Context(), address.String())
	expectError(t, err, "does not speak TLS")

	address.Host = server.Listener.Addr().String()
	_, err = trino.Open(t.Context(), address.String())
	expectError(t, err, "?ca=FILE")

	address.RawQuery = url.Values{"ca": {authority}}.Encode()
	_, err = trino.Open(t.Context(), address.String())
	expectError(t, err, "the password in "+passwordVariable)

	t.Setenv(passwordVariable, password)
	session := enginetest.Open(t, address.String())
	if got := texts(t, session, "SELECT current_user"); got[0] != address.User.Username() {
		t.Errorf("the user is %v", got)
	}
	server.Close()
	_, err = engine.Texts(t.Context(), session, "SELECT 1")
	expectError(t, err, "the connection to Trino was lost")
}

func TestTrinosOwnTypesAreReadAsWefts(t *testing.T) {
	session := enginetest.Open(t, enginetest.Trino(t))
	for _, c := range []struct{ sql, dtype, text string }{
		{"TINYINT '7'", "smallint", "7"},
		{"CAST('a' AS char(3))", "text", "a"},
		{"REAL '0.1'", "float", "0.1"},
		{"TIME '10:00:00.5'", "time", "10:00:00.5"},
		{"TIMESTAMP '2026-01-31 10:00:00'", "timestamp", "2026-01-31 10:00:00"},
		{"TIMESTAMP '2026-07-01 10:00:00 Europe/Berlin'", "timestamptz", "2026-07-01 08:00:00+00"},
		{"INTERVAL '1 02:00:00.5' DAY TO SECOND", "interval", "1 day 02:00:00.5"},
		{"INTERVAL '14' MONTH", "interval", "1 year 2 mons"},
		{`JSON '"a"'`, "json", `"a"`},
		{"ARRAY[REAL '0.1', NULL]", "float[]", "[0.1,null]"},
		{"ARRAY[1.50]", "numeric(3,2)[]", "[1.50]"},
		{"MAP(ARRAY['k'], ARRAY[1])", "map(varchar(1), integer)", `{"k":1}`},
	} {
		query := "SELECT " + c.sql + " AS x"
		fields, err := session.Fields(t.Context(), query)
		if err != nil {
			t.Fatal(err)
		}
		got := texts(t, session, "SELECT "+session.Dialect().Print(session.Dialect().Read(fields[0]).SQL, fields[0].Type)+" FROM ("+query+")")
		if fields[0].Type.String() != c.dtype || got[0] != c.text {
			t.Errorf("%s is the %s %s, want the %s %s", c.sql, fields[0].Type, got[0], c.dtype, c.text)
		}
	}
}

func TestRowsOfManyStatementsGoInAndComeOutUnchanged(t *testing.T) {
	session := enginetest.Open(t, enginetest.Trino(t)).(engine.Server)
	var sent, received strings.Builder
	for i := range 12_000 {
		fmt.Fprintf(&sent, "%d,%s\n", i, []string{``, `""`, "\"it's \"\"é\"\",\r\n😀\"", `\N`, strings.Repeat("'", 400)}[i%5])
	}
	columns := []model.Column{{Name: "n", Type: model.Of(model.Bigint)}, {Name: "note", Type: model.Of(model.Text)}}
	table, err := session.Load(t.Context(), columns, strings.NewReader(sent.String()))
	if err != nil {
		t.Fatal(err)
	}
	count, err := session.Unload(t.Context(), "SELECT CAST(n AS varchar), note FROM "+table+" ORDER BY n", &received)
	if err != nil || count != 12_000 || received.String() != sent.String() {
		t.Errorf("%d rows came back, %v, starting with %.200q", count, err, received.String())
	}
	_, err = session.Load(t.Context(), columns, strings.NewReader("1,"+strings.Repeat("x", 1<<20)+"\n"))
	expectError(t, err, "too long to send")
}

func TestScratchTablesAreHiddenAndDropped(t *testing.T) {
	address := enginetest.Trino(t)
	session, other := enginetest.Open(t, address), enginetest.Open(t, address)
	enginetest.Exec(t, address, "CREATE TABLE weft_scratch_00000000_1_1000000000_old AS SELECT 1 AS n")
	if _, _, err := session.Scratch(t.Context(), "SELECT 1 AS n"); err != nil {
		t.Fatal(err)
	}
	if err := other.Transaction(t.Context(), true, func() error { return nil }); err != nil {
		t.Fatal(err)
	}
	if all := texts(t, other, "SHOW TABLES"); len(all) != 1 || strings.HasSuffix(all[0], "_old") {
		t.Errorf("the sweeps should drop the abandoned table and spare the one in use, and leave %v", all)
	}
	if names, err := other.Tables(t.Context()); err != nil || len(names) > 0 {
		t.Errorf("tables = %v, %v", names, err)
	}
	session.Close()
	if all := texts(t, other, "SHOW TABLES"); len(all) > 0 {
		t.Errorf("left behind: %v", all)
	}
}

func TestChangesFailWhereAnotherRunGotThereFirst(t *testing.T) {
	address := enginetest.Trino(t)
	session := enginetest.Open(t, address)
	absent, _ := session.Table(t.Context(), "stock")
	enginetest.Exec(t, address, "CREATE TABLE stock AS SELECT 'a' AS sku, 1 AS qty")
	if _, err := session.Replace(t.Context(), absent, engine.Content{Query: "SELECT 'z' AS sku"}); !errors.Is(err, engine.ErrConflict) {
		t.Errorf("making the table again gave %v", err)
	}
	for sku, action := range map[string]int{"a": engine.Insert, "b": engine.Update} {
		err := session.Apply(t.Context(), absent, engine.Changes{
			Table:   fmt.Sprintf("(SELECT * FROM (VALUES ('%s', 9, %d), ('c', 9, %d)) AS t(sku, qty, act))", sku, action, engine.Insert),
			Columns: []string{"sku", "qty"}, Keys: []string{"sku"}, Action: "act",
		})
		if !errors.Is(err, engine.ErrConflict) {
			t.Errorf("action %d on %s gave %v", action, sku, err)
		}
	}
	if got := texts(t, session, "SELECT sku || CAST(qty AS varchar) FROM stock"); !slices.Equal(got, []string{"a1"}) {
		t.Errorf("the table holds %v", got)
	}
}
