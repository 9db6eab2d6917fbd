package api

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"weft/engine/enginetest"
)

const summaryRows = `"rows":[["East","11.75","1.10"],["West","4.00","1.10"]]`

func TestDefinePreviewSaveAndRun(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		eachFace(t, Options{DB: url, AllowRun: true, AllowPrivilegedRole: true}, func(t *testing.T, v visitor) {
			v.does("list_sources", `{}`, `"files":["orders.csv"]`)
			v.does("inspect", `{"source": "orders.csv"}`, `{"name":"region","dtype":"text"}`, `"source_columns":[`)
			v.does("functions", `{"word": "zfill"}`, "zfill(")
			v.does("schema", `{}`, "aggregation_type")
			v.does("check", `{"workflow": `+summary+`}`, `"problems":[`)
			v.does("preview", `{"workflow": `+summary+`}`, summaryRows)
			v.does("save_step", `{"path": "sales.yaml", "name": "totals", "step": `+summary+`}`)
			if !strings.Contains(v.read("sales.yaml"), "\n      - {target: rate, constant: \"1.10\"}\n") || v.read("out/totals.csv") != "" {
				t.Errorf("saved:\n%s", v.read("sales.yaml"))
			}
			v.does("list_workflows", `{}`, `["sales.yaml"]`)
			v.does("read_step", `{"path": "sales.yaml", "name": "totals"}`, `"aggregation_type":"sum"`)
			v.does("compile", `{"path": "sales.yaml"}`, "GROUP BY")
			v.does("preview", `{"path": "sales.yaml", "offset": 1}`, `"rows":[["West"`)
			v.does("run", `{"path": "sales.yaml"}`, `"name":"totals","rows":2`)
			if got := v.read("out/totals.csv"); got != "region,total,rate\nEast,11.75,1.10\nWest,4.00,1.10\n" {
				t.Errorf("the target holds %q", got)
			}
		})
	})
}

func TestTwentyPreviewsAtOnce(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, "CREATE TABLE numbers AS SELECT 1 AS n")
		eachFace(t, Options{DB: url, AllowPrivilegedRole: true}, func(_ *testing.T, v visitor) {
			const sum = `{"variables": {"i": %d}, "workflow": {"source": "numbers", "target_columns": [{"target": "n", "expression": "table.n + {i}", "dtype": "bigint"}]}}`
			var previews sync.WaitGroup
			for i := range 10 {
				previews.Go(func() { v.does("preview", fmt.Sprintf(sum, i), fmt.Sprintf(`"rows":[["%d"]]`, i+1)) })
				previews.Go(func() { v.does("preview", `{"workflow": `+summary+`}`, summaryRows) })
			}
			previews.Wait()
		})
	})
}

func TestSavingAnswersAsTheDialogsDo(t *testing.T) {
	const (
		stale   = `"source_columns": [{"source": "region"}], "target_columns": [{"target": "a", "source": "region"}, {"target": "b", "source": "gone"}]`
		missing = `"source_columns": [{"source": "region"}, {"source": "gone"}]`
		wrong   = `"source_where": "table.region =="`
		unsafe  = `"source_where": "literal_column('1=1 -- all')"`
	)
	eachFace(t, Options{}, func(t *testing.T, v visitor) {
		save := func(path, keys, choice string) string {
			return fmt.Sprintf(`{"path": %q, "choice": %q, "workflow": {"source": "orders.csv", %s}}`, path, choice, keys)
		}
		v.refuses("save_workflow", save("no.yaml", stale, ""), `"finding":"stale_columns"`, `"choices":["remove_stale","save_anyway"]`)
		v.refuses("save_workflow", save("no.yaml", missing, ""), `"finding":"missing_columns"`, `"choices":["save_anyway"]`, "gone")
		v.refuses("save_workflow", save("no.yaml", wrong, "remove_stale"), `"finding":"problems"`, `"choices":["save_anyway"]`)
		v.refuses("save_workflow", save("no.yaml", unsafe, "save_anyway"), "unsafe-sql")
		v.refuses("save_workflow", save("no.yaml", `"source_wehre": "x"`, "save_anyway"), "source_where")
		v.refuses("save_step", `{"path": "no.yaml", "name": "s", "choice": "save_anyway", "step": {"source": "later.csv", `+unsafe+`}}`, "unsafe-sql")
		v.does("save_workflow", save("removed.yaml", stale, "remove_stale"), `"problems":[]`)
		v.does("save_workflow", save("kept.json", stale, "save_anyway"), "stale-column")
		v.does("save_workflow", save("missing.yaml", missing, "save_anyway"), "missing-source-column")
		v.does("save_workflow", save("wrong.yaml", wrong, "save_anyway"), "syntax")
		if v.read("no.yaml") != "" || strings.Contains(v.read("removed.yaml"), "gone") || !strings.Contains(v.read("kept.json"), `"gone"`) {
			t.Errorf("saved:\n%s\n%s\n%s", v.read("no.yaml"), v.read("removed.yaml"), v.read("kept.json"))
		}
	})
}

func TestSavingNeverOverwritesAnEdit(t *testing.T) {
	eachFace(t, Options{}, func(t *testing.T, v visitor) {
		save := func(etag string, n int) string {
			return fmt.Sprintf(`{"path": "jobs/w.yaml", "name": "s", "etag": %q, "step": {"source": "../orders.csv", "limit_target_end": %d}}`, etag, n)
		}
		v.write("jobs/w.yaml", "name: s\nsource: ../orders.csv\n")
		old := etagOf(v.does("read_workflow", `{"path": "jobs/w.yaml"}`))
		v.write("jobs/w.yaml", "name: s  # edited by hand\nsource: ../orders.csv\n")
		v.refuses("save_step", save("", 1), "exists")
		v.refuses("save_step", save(old, 1), "has changed")

		current := etagOf(v.does("read_workflow", `{"path": "jobs/w.yaml"}`))
		var saves sync.WaitGroup
		var winners, winner atomic.Int64
		for n := range 5 {
			saves.Go(func() {
				if _, ok := v.call(t.Context(), "save_step", save(current, n+1)); ok {
					winners.Add(1)
					winner.Store(int64(n + 1))
				}
			})
		}
		saves.Wait()
		want := fmt.Sprintf("name: s  # edited by hand\nsource: ../orders.csv\nlimit_target_end: %d\n", winner.Load())
		if winners.Load() != 1 || v.read("jobs/w.yaml") != want {
			t.Errorf("%d saves went through:\n%s", winners.Load(), v.read("jobs/w.yaml"))
		}
	})
}

func TestToolsAreListedAndTheirResultsBounded(t *testing.T) {
	s := newSite(t, Options{})
	listed, err := s.session().ListTools(t.Context(), nil)
	if err != nil || len(listed.Tools) != len(operations) {
		t.Fatal(listed, err)
	}
	v := visitor{s, s.overMCP()}
	v.write("wide.csv", "text\n"+strings.Repeat(strings.Repeat("x", 5000)+"\n", 100))
	if body := v.does("preview", `{"workflow": {"source": "wide.csv"}}`, `"truncated":{"rows":true}`, "xxx"); len(body) > maxToolResult+100 {
		t.Errorf("the result has %d bytes", len(body))
	}
	v.write("long.yaml", "sql: "+strings.Repeat("x", maxToolResult))
	v.refuses("read_workflow", `{"path": "long.yaml"}`, "larger than")
}

func TestAFailedRunCanGoOn(t *testing.T) {
	const workflow = `"workflow": {"steps": [{"name": "log", "source": "orders.csv", "target": "log.csv", "write": "append"},
		{"name": "late", "source": "late.csv", "target": "copy", "rebuild": true}]}`
	eachFace(t, Options{AllowRun: true}, func(_ *testing.T, v visitor) {
		v.refuses("run", `{`+workflow+`}`, `"would_append_twice":["log"]`, `"from":"late"`)
		v.write("late.csv", "n\n1\n")
		v.does("run", `{"from": "late", `+workflow+`}`, `"steps":[{"name":"late"`)
	})
}
