package runner_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"weft/model"
	"weft/runner"
)

var orders = files{
	"in.csv":       "id,sku,amount\n1,a,5\n2,b,-4\n3,zz,\n3,a,7\n5,,2\n",
	"products.csv": "code,floor\na,1\na,1\nb,1\n",
	"numbers.csv":  "code\n1\n2\n",
	"odd.csv":      "sku\n1\nx9\n",
	"empty.csv":    "id,sku,amount\n",
	"out.csv":      "old\n1\n",
}

// summarize spells findings as rule, outcome and count.
func summarize(findings []runner.Finding) string {
	var parts []string
	for _, f := range findings {
		parts = append(parts, fmt.Sprintf("%s/%s/%d", f.Rule, f.OnFail, f.Count))
	}
	return strings.Join(parts, "; ")
}

// expectFindings makes sure that a step's forecast and its run find the same, and returns the run's error.
func (s *site) expectFindings(flow, want string) error {
	s.t.Helper()
	forecast, err := s.Forecast(s.t.Context(), parse(s.t, flow), runner.ForecastRequest{})
	if got := summarize(forecast.Findings); err != nil || got != want {
		s.t.Errorf("the forecast finds %v\n  %s\nwant\n  %s", err, got, want)
	}
	report, err := s.tryRun(flow)
	var found []runner.Finding
	if report.Failed != nil {
		found = report.Failed.Findings
	} else if len(report.Steps) > 0 {
		found = report.Steps[len(report.Steps)-1].Findings
	}
	if got := summarize(found); got != want || (err != nil) != runner.Stops(found) {
		s.t.Errorf("the run finds %v\n  %s\nwant\n  %s", err, got, want)
	}
	return err
}

func TestEveryBrokenExpectationIsReportedAndNothingIsWritten(t *testing.T) {
	onEachEngine(t, orders, func(t *testing.T, s *site) {
		err := s.expectFindings(`{source: in.csv, target: out.csv, expect: [
			{unique: id}, {unique: [id, sku]}, {not_null: [sku, amount]}, {each: "result.amount >= 0", name: no refunds},
			{overall: "func.sum(result.amount) == 0"}, {min_rows: 6}, {max_rows: 5},
			{exists_in: {columns: sku, source: products.csv, keys: code}}]}`,
			"id is unique/stop/2; sku, amount are not NULL/stop/2; no refunds/stop/2; sku is in products.csv/stop/1; "+
				"func.sum(result.amount) == 0/stop/5; at least 6 rows/stop/5")
		for _, words := range []string{`amount = "-4", id = "2"`, `sku = "zz"`, "func.sum(result.amount) is 10", "the result has 5 rows"} {
			expectError(t, err, words)
		}
		s.expect("out.csv", "old; 1")
	})
}

func TestRejectedRowsGoToTheRejectTargetWithTheirReasons(t *testing.T) {
	onEachEngine(t, orders, func(t *testing.T, s *site) {
		const step = `{name: load, source: in.csv, target: out.csv, reject_target: bad.csv, expect: [
			{unique: id, on_fail: reject}, {not_null: [sku, amount], on_fail: reject},
			{exists_in: {columns: sku, source: products.csv, keys: code}, on_fail: reject, name: unknown product},
			{each: "result.amount >= 0", on_fail: warn}, {overall: "func.sum(result.amount) == 1"}]}`
		const rejects = "id,sku,amount,reject_reason; 3,zz,∅,id: is repeated; amount: is NULL; unknown product; 3,a,7,id: is repeated; 5,∅,2,sku: is NULL"
		const kept = "id,sku,amount; 1,a,5; 2,b,-4"
		for source, want := range map[string]string{"load": kept, "out.csv": kept, "bad.csv": rejects} {
			scenario{flow: "steps: [" + step + ", {source: " + source + "}]", rows: want}.play(t, s)
		}
		_ = s.expectFindings(step, "id is unique/reject/2; sku, amount are not NULL/reject/2; unknown product/reject/1; result.amount >= 0/warn/2")
		s.expect("out.csv", kept)
		s.expect("bad.csv", rejects)

		s.put("in.csv", "id,sku,amount\n1,a,1\n")
		s.run(step)
		s.expect("bad.csv", "id,sku,amount,reject_reason")
	})
}

func TestExpectationScenarios(t *testing.T) {
	const refunds = `{each: "result.amount >= 0", on_fail: reject}`
	play(t, orders, []scenario{
		{name: "a step without a target", flow: `{source: in.csv, expect: [{unique: id}]}`, fails: "id is unique"},
		{
			name: "a step that is only read", fails: "first: expectation failed: id is unique", holds: files{"out.csv": "old; 1"},
			flow: `steps: [{name: first, source: in.csv, expect: [{unique: id}]}, {source: first, target: out.csv, limit_target_end: 1}]`,
		},
		{name: "a header alone", flow: `{source: empty.csv, target: out.csv, expect: [{each: "result.amount > 0"}, {min_rows: 1}]}`, fails: "has 0 rows"},
		{name: "a NULL summary", flow: `{source: empty.csv, expect: [{overall: "func.sum(result.amount) == 0"}]}`, fails: "is NULL"},
		{
			name: "the rows that are left", fails: "has 3 rows, without the rejected rows", holds: files{"bad.csv": "absent"},
			flow: `{source: in.csv, target: out.csv, reject_target: bad.csv, expect: [{min_rows: 4}, ` + refunds + `]}`,
		},
		{
			name: "after the sort, the slice and the sequence, and before the routes",
			flow: `{source: in.csv, reject_target: bad.csv, limit_target_start: 1, expect: [` + refunds + `, {unique: n}],
				routes: [{name: big, where: "result.amount > 2", target: big.csv}], default_target: small.csv, target_columns: [
				{target: n, sequence: {}}, {target: id, source: id}, {target: amount, source: amount, sort: desc, output: false}]}`,
			holds: files{"big.csv": "n,id; 1,3; 2,1", "small.csv": "n,id; 3,5", "bad.csv": "n,id,reject_reason; 4,2,fails result.amount >= 0"},
		},
		{
			name: "declared tables",
			flow: `{source: in.csv, target: out.csv, reject_target: bad.csv, tables: {p: products.csv}, expect: [
				{each: "result.amount > select(func.max(p.floor)).scalar_subquery()", on_fail: reject},
				{overall: "func.count() == select(func.count(p.code)).scalar_subquery()"}]}`,
			holds: files{"out.csv": "id,sku,amount; 1,a,5; 3,a,7; 5,∅,2"},
		},
		{name: "text among numbers", flow: `{source: odd.csv, expect: [{exists_in: {columns: sku, source: numbers.csv, keys: code}}]}`, fails: `(1 row)` + "\n" + `  sku = "x9"`},
		{
			name: "in an earlier step", fails: "id is in known (1 row)",
			flow: `steps: [{name: known, source: in.csv, source_where: "table.id < 5"}, {source: in.csv, expect: [{exists_in: {columns: id, source: known}}]}]`,
		},
		{
			name: "in its own target", before: `{source: in.csv, source_where: "table.id == 1", target: t}`,
			flow: `{source: in.csv, target: t, write: append, reject_target: bad.csv, tables: {old: t}, limit_target_end: 2,
				expect: [{each: "result.id not in select(old.id)", on_fail: reject, name: known}]}`,
			holds: files{"t": "id,sku,amount; 1,a,5; 2,b,-4", "bad.csv": "id,sku,amount,reject_reason; 1,a,5,known"},
		},
		{
			name: "for each value",
			flow: `{source: in.csv, for_each: {k: [2, 3]}, source_where: "table.id == {k}", target: t, write: append, reject_target: bad.csv,
				expect: [` + refunds + `]}`,
			holds: files{"t": "id,sku,amount; 3,a,7", "bad.csv": "id,sku,amount,reject_reason; 2,b,-4,fails result.amount >= 0; 3,zz,∅,fails result.amount >= 0"},
		},
		{
			name: "before an upsert", holds: files{"t": "id,sku,amount; 1,a,5; 3,a,7; 5,∅,2"},
			flow: `{source: in.csv, target: t, write: upsert, keys: id, reject_target: bad.csv, expect: [` + refunds + `]}`,
		},
		{
			name: "before a view", before: `{source: in.csv, target: t}`, fails: "id is unique", holds: files{"v": "absent"},
			flow: `{source: t, target: v, target_type: view, expect: [{unique: id}]}`,
		},
	})
}

func TestAStrictRunStopsAtAWarning(t *testing.T) {
	s := newSite(t, "", orders)
	flow := parse(t, `{source: in.csv, target: out.csv, expect: [{unique: id, on_fail: warn}]}`)
	_, err := s.Run(t.Context(), flow, runner.RunRequest{Strict: true})
	expectError(t, err, "id is unique")
	s.expect("out.csv", "old; 1")
}

func TestWrongExpectationsAreCheckErrors(t *testing.T) {
	s := newSite(t, "", orders)
	for entry, words := range map[string]string{
		`{name: x}`:                      "tests nothing",
		`{unique: id, min_rows: 1}`:      "both unique and min_rows",
		`{unique: idd}`:                  "Did you mean id?",
		`{each: result.amount}`:          "true or false",
		`{overall: "result.amount > 0"}`: "inside a summary",
		`{min_rows: -1}`:                 "below 0",
		`{min_rows: 1, on_fail: reject}`: "no rows to reject",
		`{unique: id, on_fail: reject}`:  "needs a reject_target",
		`{unique: id, on_fail: skip}`:    "on_fail cannot be",
		`{exists_in: {columns: [id, sku], source: products.csv, keys: code}}`: "as many keys",
		`{exists_in: {columns: sku, source: products.csv}}`:                   "has no column sku",
	} {
		report, err := s.Check(t.Context(), parse(t, `{source: in.csv, expect: [`+entry+`]}`))
		says := func(p model.Problem) bool {
			return p.Severity == model.Error && p.Place.Row == 1 && strings.Contains(p.Message, words)
		}
		if err != nil || !slices.ContainsFunc(report.Problems, says) {
			t.Errorf("%s gives %v %v, want an error that says %q", entry, err, report.Problems, words)
		}
	}
}

func TestUniqueFindsRepeatsInAnyOrder(t *testing.T) {
	onDatabases(t, nil, findRepeats)
}

func findRepeats(_ *testing.T, s *site) {
	random := rand.New(rand.NewPCG(1, 0))
	for round := range 40 {
		rows := make([]string, 1+random.IntN(6))
		seen := map[string]int{}
		for i := range rows {
			rows[i] = []string{"", "1", "2", "3"}[random.IntN(4)] + "," + []string{"", "a", "b", "B"}[random.IntN(4)]
			seen[rows[i]]++
		}
		if round%2 == 0 {
			slices.Sort(rows)
		}
		repeated := 0
		for row, count := range seen {
			if count > 1 && len(row) == len("1,a") {
				repeated += count
			}
		}
		want := ""
		if repeated > 0 {
			want = fmt.Sprint("n, k is unique/warn/", repeated)
		}
		s.put("in.csv", "n,k,x\n"+strings.Join(rows, ",0\n")+",0\n")
		_ = s.expectFindings(`{source: in.csv, source_options: {header: true, totals: keep}, expect: [{unique: [n, k], on_fail: warn}]}`, want)
	}
}
