package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"weft/engine/enginetest"
)

func TestFilesOutsideTheFolderAreOutOfReach(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		eachFace(t, Options{DB: url, AllowPrivilegedRole: true, AllowRun: true}, func(t *testing.T, v visitor) {
			for link, target := range map[string]string{"door": "", "link.csv": "secret.csv", "link.yaml": "secret.yaml", "dangling.yaml": "new.yaml"} {
				if err := os.Symlink(filepath.Join(v.outside, target), filepath.Join(v.dir, link)); err != nil {
					t.Fatal(err)
				}
			}
			v.does("list_workflows", `{}`, `"workflows":[]`)
			v.does("list_sources", `{}`, `"files":["orders.csv"]`)
			for _, path := range []string{"../outside/secret.yaml", v.outside + "/secret.yaml", "link.yaml", "door/secret.yaml", "door/new/w.yaml", "dangling.yaml"} {
				v.refuses("read_workflow", fmt.Sprintf(`{"path": %q}`, path), "outside")
				v.refuses("save_workflow", fmt.Sprintf(`{"path": %q, "workflow": {"name": "s"}}`, path), "outside")
				v.refuses("preview", fmt.Sprintf(`{"path": %q, "workflow": {"source": "secret.csv"}}`, path), "outside")
			}
			v.refuses("save_workflow", `{"path": "orders.csv", "workflow": {"name": "s"}}`, ".yaml")
			for _, source := range []string{"../outside/secret.csv", v.outside + "/secret.csv", "link.csv", "door/secret.csv", "l*.csv", "../*/secret.csv", "d*/*.csv"} {
				v.refuses("inspect", fmt.Sprintf(`{"source": %q}`, source))
				v.refuses("preview", fmt.Sprintf(`{"variables": {"f": %q}, "workflow": {"source": "{f}"}}`, source))
			}
			for _, target := range []string{"../outside/new.csv", "door/new.csv", "link.csv"} {
				v.refuses("run", fmt.Sprintf(`{"workflow": {"source": "orders.csv", "target": %q}}`, target))
			}
			for _, sql := range []string{"SELECT * FROM read_csv('%s/secret.csv')", "SELECT * FROM '%s/secret.csv'"} {
				v.refuses("preview", fmt.Sprintf(`{"workflow": {"kind": "sql", "sql": %q}}`, fmt.Sprintf(sql, v.outside)))
			}
			if files, _ := os.ReadDir(v.outside); len(files) != 2 || v.read("../outside/secret.csv") != secret {
				t.Errorf("the other folder now holds %v", files)
			}
		})
	})
}

// The test's database user may read the server's files, so only weft stands in the way.
func TestTheDatabaseServersFilesAreOutOfReach(t *testing.T) {
	eachFace(t, Options{DB: enginetest.Postgres(t), AllowPrivilegedRole: true, AllowRun: true}, func(_ *testing.T, v visitor) {
		for _, sql := range []string{
			`SELECT pg_read_file('PG_VERSION') AS t`, `SELECT * FROM pg_catalog."pg_ls_dir"('.')`, `SELECT U&"pg_read_fil\0065"('PG_VERSION') AS t`,
			`SELECT CAST(query_to_xml('SELECT pg_read' || '_file(''PG_VERSION'')', true, true, '') AS text) AS t`,
		} {
			v.refuses("preview", fmt.Sprintf(`{"workflow": {"kind": "sql", "sql": %q}}`, sql), "not allowed")
		}
		v.refuses("run", `{"variables": {"f": "pg_catalog.PG_READ_FILE"},
			"workflow": {"kind": "procedure", "procedure": "{f}", "arguments": ["'PG_VERSION'"], "target": "out.csv"}}`, "not allowed")
		v.does("preview", `{"workflow": {"kind": "sql", "sql": "SELECT upper('pg_read_file(') AS t"}}`, "PG_READ_FILE(")
	})
}

func TestRequestsCannotRunOrPickTheDatabase(t *testing.T) {
	eachFace(t, Options{}, func(t *testing.T, v visitor) {
		v.refuses("run", `{"workflow": `+summary+`}`, "--allow-run")
		v.refuses("preview", `{"db": "other.duckdb", "workflow": `+summary+`}`, "cannot choose the database")
		v.refuses("preview", `{"limt": 1, "workflow": `+summary+`}`, "Did you mean limit?")
		v.refuses("preview", `{"limit": 10001, "workflow": `+summary+`}`, "10000")
		if files, _ := os.ReadDir(v.dir); len(files) != 1 {
			t.Errorf("the folder now holds %v", files)
		}
	})
}

const endless = `{"workflow": {"kind": "sql", "sql":
	"WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n % 5 + 1 FROM endless) SELECT max(n) AS n FROM endless"}}`

func TestQueriesHaveATimeLimit(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		eachFace(t, Options{DB: url, AllowPrivilegedRole: true, Timeout: 200 * time.Millisecond}, func(_ *testing.T, v visitor) {
			v.refuses("preview", endless, "time limit")
		})
	})
}

func TestAClientThatLeavesCancelsItsQuery(t *testing.T) {
	const running = "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%endless%' AND pid <> pg_backend_pid() AND now() - query_start > '50 ms'"
	url := enginetest.Postgres(t)
	watcher := enginetest.Open(t, url)
	eachFace(t, Options{DB: url, AllowPrivilegedRole: true}, func(t *testing.T, v visitor) {
		ctx, leave := context.WithCancel(t.Context())
		go v.call(ctx, "preview", endless)
		enginetest.Await(t, watcher, running, "1")
		leave()
		enginetest.Await(t, watcher, running, "0")
	})
}

func TestHTTPStatuses(t *testing.T) {
	s := newSite(t, Options{})
	s.write("w.yaml", "name: s\nsource: orders.csv\n")
	s.write("newer.yaml", "version: 3\n")
	address := s.listen() + "/v1"
	etag := send(t.Context(), "GET", address+"/workflows/w.yaml", "").header.Get("ETag")
	const step = `{"step": {"source": "orders.csv", "distinct": true}}`
	for _, c := range []struct {
		request, body string
		headers       []string
		want          int
	}{
		{"GET /workflows", "", []string{"Authorization", ""}, http.StatusUnauthorized},
		{"GET /openapi.json", "", []string{"Authorization", "Bearer wrong"}, http.StatusUnauthorized},
		{"GET /workflows/absent.yaml", "", nil, http.StatusNotFound},
		{"GET /workflows/..%2Foutside%2Fsecret.yaml", "", nil, http.StatusForbidden},
		{"GET /functions?word=upper", "", nil, http.StatusOK},
		{"DELETE /workflows/w.yaml", "", nil, http.StatusNotFound},
		{"POST /preview?db=other.duckdb", `{"path": "w.yaml"}`, nil, http.StatusBadRequest},
		{"POST /preview", `{"path": `, nil, http.StatusBadRequest},
		{"POST /preview", `[]`, nil, http.StatusBadRequest},
		{"POST /preview", `null`, nil, http.StatusBadRequest},
		{"POST /preview", strings.Repeat(" ", maxRequest+1), nil, http.StatusRequestEntityTooLarge},
		{"POST /preview", `{"workflow": {"source": "orders.csv", "having": "("}}`, nil, http.StatusUnprocessableEntity},
		{"POST /run", `{"path": "w.yaml"}`, nil, http.StatusForbidden},
		{"PUT /workflows/newer.yaml/steps/s", step, nil, http.StatusUnprocessableEntity},
		{"PUT /workflows/w.yaml/steps/s", step, nil, http.StatusPreconditionRequired},
		{"PUT /workflows/w.yaml/steps/s", step, []string{"If-Match", etag}, http.StatusOK},
		{"PUT /workflows/w.yaml/steps/s", step, []string{"If-Match", etag}, http.StatusPreconditionFailed},
	} {
		method, route, _ := strings.Cut(c.request, " ")
		if got := send(t.Context(), method, address+route, c.body, c.headers...); got.status != c.want || !json.Valid([]byte(got.body)) {
			t.Errorf("%s: %d %s, want %d", c.request, got.status, got.body, c.want)
		}
	}
}

func TestOpenAPIDescribesEveryOperation(t *testing.T) {
	body := send(t.Context(), "GET", newSite(t, Options{}).listen()+"/v1/openapi.json", "").body
	var document struct {
		Paths      map[string]map[string]endpoint
		Components struct{ Schemas map[string]json.RawMessage }
	}
	if err := json.Unmarshal([]byte(body), &document); err != nil {
		t.Fatal(err)
	}
	for _, o := range operations {
		if e := document.Paths[o.route][strings.ToLower(o.method)]; e.ID != o.name || len(e.Parameters) < strings.Count(o.route, "{") {
			t.Errorf("%s is described as %+v", o.name, e)
		}
	}
	for _, rest := range strings.Split(body, components)[1:] {
		if name, _, _ := strings.Cut(rest, `"`); document.Components.Schemas[name] == nil {
			t.Errorf("%s is referred to, but not defined", name)
		}
	}
}

func TestARoleThatReachesTheServersFilesIsRefused(t *testing.T) {
	admin := enginetest.Postgres(t)
	for grant, refusal := range map[string]string{
		"":                                "",
		"GRANT pg_read_server_files":      "pg_read_server_files",
		"GRANT pg_execute_server_program": "pg_execute_server_program",
		"GRANT postgres":                  "member of",
		"GRANT EXECUTE ON FUNCTION pg_read_file(text)": "may call pg_read_file",
	} {
		role, url := enginetest.Role(t, admin)
		if grant != "" {
			enginetest.Exec(t, admin, grant+" TO "+role)
		}
		err := newSite(t, Options{DB: url}).CheckRole(t.Context())
		if (err == nil) != (refusal == "") || !strings.Contains(fmt.Sprint(err), refusal) {
			t.Errorf("after %q the check gave %v", grant, err)
		}
	}
	eachFace(t, Options{DB: admin}, func(_ *testing.T, v visitor) { v.refuses("list_sources", `{}`, "superuser", "--allow-privileged-role") })
}
