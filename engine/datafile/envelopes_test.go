package datafile_test

import (
	"strings"
	"testing"

	"weft/engine/datafile"
)

func inJSON(name, content string, want reading) reading {
	want.name = name
	want.file = "in.json"
	want.content = content
	return want
}

func TestRecordsInAnObject(t *testing.T) {
	const two = `{"x": [{"n": 1}], "y": {"x": 0, "z": [{"n": 2}]}}`
	at := func(path string) string { return `source_options: {path: "` + path + `"}` }
	checkReadings(t, []reading{
		inJSON("deep", `{"ok": 1e999, "tags": ["]"], "a": {"b": [{"n": 1, "c": [{}]}, {"n": 2}], "errors": []}, "z": "\""}`, reading{rows: "1|[{}] / 2|∅", note: "a.b"}),
		inJSON("several", two, reading{refusal: "path & x, y.z"}),
		inJSON("picked", two, reading{step: at("y.z"), rows: "2"}),
		inJSON("wrong path", two, reading{step: at("y.x"), refusal: "y.x & x, y.z"}),
		inJSON("path in an array", `[{"n": 1}]`, reading{step: at("x"), refusal: "Clear path"}),
		inJSON("dotted key", `{"a.b": [{"n": 1}]}`, reading{rows: "1"}),
		inJSON("whole", `{"id": 1, "x": [{"n": 1}]}`, reading{step: at("."), rows: `1|[{"n":1}]`}),
		inJSON("lone", `{"id": 1, "tags": []}`, reading{rows: "1|[]"}),
		inJSON("lines", "{\"x\": [{\"n\": 1}]}\n{\"x\": []}\n", reading{rows: `[{"n":1}] / []`}),
		inJSON("pages", "{\"x\": [{\"n\": 1}]}\n{\"x\": []}\n{\"x\": [{\"n\": 2}]}", reading{step: at("x"), rows: "1 / 2"}),
		inJSON("a page without it", "{\"x\": [{\"n\": 1}]}\n{\"error\": 1}", reading{step: at("x"), refusal: "no array of records"}),
		inJSON("no rows", `{"count": 0, "data": []}`, reading{step: "source_columns: [{source: n, dtype: date}]", columns: "n date"}),
		inJSON("errors for rows", `{"data": [], "errors": [{"code": 1}]}`, reading{refusal: "data, errors"}),
		inJSON("rows as arrays", `{"fields": [{"id": "n"}], "rows": [[1]]}`, reading{refusal: "fields, rows"}),
		inJSON("cut short", `{"x": [{"n": 1}]`, reading{refusal: "cut short"}),
		inJSON("broken after", "{\"x\": [{\"n\": 1}],\n\"y\": oops}", reading{refusal: "line 2"}),
		inJSON("like a workflow", `{"source": "web"}`, reading{step: at("."), rows: "web"}),
		{name: "one line", file: "in.jsonl", content: `{"id": 1, "x": [{"n": 1}]}`, rows: `1|[{"n":1}]`},
		{name: "compressed", file: "in.json.gz", content: gzipped(`{"x": [{"n": 1}]}`), rows: "1"},
	})
}

func TestPatternOfReplies(t *testing.T) {
	d := newDesk(t)
	d.put("1.json", `{"sales": [{"n": 1}]}`)
	d.put("2.json", `{"sales": [], "page": 2}`)
	d.check("*.json", reading{refusal: "1.json & 2.json & path"})
	d.check("*.json", reading{step: "source_options: {path: sales}, source_columns: [n]", rows: "1"})
	d.put("3.json", `{"x": [{}], "y": {"z": [{}]}}`)
	d.equal("paths", strings.Join(datafile.Glance(d.source("3.json", "")).Paths, " "), "x y.z")
}

func TestKeysInAnotherCase(t *testing.T) {
	checkReadings(t, []reading{
		inJSON("between records", `[{"Sum": 1}, {"sum": 2}, {"SUM": 3}]`, reading{columns: "Sum bigint", rows: "1 / 2 / 3"}),
		inJSON("within one", `[{"e": 1}, {"E": 2}, {"E": 3, "e": 4}]`, reading{columns: "e bigint, E (#2) bigint", rows: "1|∅ / ∅|2 / 4|3"}),
	})
}

func TestWhichJSONIsAWorkflow(t *testing.T) {
	d := newDesk(t)
	for want, contents := range map[bool][]string{
		true: {
			`{}`,
			`{"version": 1}`,
			`{"version": 1, "steps": [{"name": "new"}]}`,
			`{"version": 9, "steps": [{"source": "orders"}], "owner": "Ann"}`,
			`{"source": "orders"}`,
			`{"sql": "select 1", "x-team": 4}`,
			`{"source": "orders", "filter": "table.n > 1"}`,
			`{"source": "a.csv", "limit": 5}`,
			`{"sorce": "a.csv"}`,
			`{"stepz": [{"source": "a.csv"}]}`,
			`{"steps": {"source": "a.csv"}}`,
			`{"kind": "union", "sources": [{"source": "a"}, {"source": "b"}]}`,
			`{"source": "a.csv", "columns": [{"target": "x", "source": "y"}]}`,
			`{"count": 1, "data": [{"id": 1}], "version": 1, "steps": [{"name": "a", "source": "a.csv"}]}`,
			`{"steps": [{"source": "a.csv",}`,
			"{\"steps\": [{\"name\": \"a,\n\"source\": \"a.csv\"}]}",
			`{source: 'a.csv'}`,
			`{"source" "a.csv"}`,
		},
		false: {
			`[{"source": "a.csv"}]`,
			"{\"source\": \"a.csv\"}\n{\"source\": \"b.csv\"}",
			`{"name": "Ann"}`,
			`{"name": "Ann", "steps": 9000}`,
			`{"name": "left-pad", "version": "1.3.0"}`,
			`{"id": 1, "name": "Ann", "source": "web"}`,
			`{"source": "export.csv", "version": 1, "rows": [{"id": 1, "name": "Ann"}]}`,
			`{"version": 1, "data": [{"source": "web", "name": "Ann"}]}`,
			`{"name": "tea", "steps": [{"name": "boil", "minutes": 3}]}`,
			`{"name": "tea", "steps": ["boil", "pour"]}`,
			`{"steps": [{"source": "phone", "count": 9000}]}`,
			`{"sources": [{"id": 1, "url": "x"}]}`,
			`{"data": [{"id": 1},`,
		},
	} {
		for _, content := range contents {
			d.put("a.json", content)
			d.equal(content, datafile.IsWorkflow(d.path("a.json")), want)
		}
	}
}

func TestAnObjectIsNeverReplaced(t *testing.T) {
	d := newDesk(t)
	const reply = `{"count": 1, "data": [{"n": 1}]}`
	d.put("reply.json", reply)
	d.put("reply.json.gz", gzipped(reply))
	d.put("lines.json", "{\"n\": 1}\n{\"n\": 2}\n")
	for _, appending := range []bool{false, true} {
		check := func(name string) error {
			return datafile.CheckDestination(datafile.Destination{Path: d.path(name), Shown: name, Append: appending})
		}
		d.refused(check("reply.json"), "one JSON object")
		d.refused(check("reply.json.gz"), "one JSON object")
		d.must(check("lines.json"))
	}
}
