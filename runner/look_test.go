package runner_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

func TestCheck(t *testing.T) {
	cases := []struct{ flow, codes string }{
		{`{source: orders.csv}`, ""},
		{`{source: absent.csv, target_columns: [{target: a, source: a}]}`, ""},
		{`{source: "{unset}.csv"}`, ""},
		{`{source: orders.csv, source_columns: [{source: id}], target_columns: [{target: a, source: region}]}`, "stale-column"},
		{`{source: orders.csv, source_columns: [{source: gone}]}`, "missing-source-column"},
		{`{source: orders.csv, source_where: "table.id >"}`, "syntax"},
		{`{source: orders.csv, source_where: table.idd > 1}`, "unknown-column"},
		{`{source: orders.csv, target_columns: [{target: a, source: id}, {target: A, source: id}]}`, "duplicate-target"},
		{`{source: orders.csv, target_columns: [{target: a}]}`, "no-value"},
		{`{source: orders.csv, aggregate: true, target_columns: [{target: a, source: note, agg: sum}]}`, "type"},
		{`{source: orders.csv, target: out.csv, write: upsert, keys: [id]}`, "invalid"},
		{`{kind: join, sources: [{source: orders.csv}, {source: dirty.csv, join_type: cross}], target_columns: [{target: a, source: id}]}`, "ambiguous-column"},
	}
	onEachEngine(t, shop, func(t *testing.T, s *site) {
		for _, c := range cases {
			report, err := s.Check(t.Context(), parse(t, c.flow))
			var codes []string
			for _, problem := range report.Problems {
				codes = append(codes, string(problem.Code))
			}
			if got := strings.Join(codes, " "); err != nil || got != c.codes {
				t.Errorf("%s gave %q (%v), want %q", c.flow, got, err, c.codes)
			}
		}
	})
}

func TestAnOutlineTracesEachColumn(t *testing.T) {
	s := newSite(t, "", shop)
	report, err := s.Check(t.Context(), parse(t, `{source: orders.csv, target: out.csv, target_columns: [
		{target: twice, expression: table.amount * 2, output: false}, {target: a, expression: result.twice + table.id, dtype: float}]}`))
	want := [][]runner.Origin{{{Table: "orders.csv", Column: "amount"}, {Table: "orders.csv", Column: "id"}}}
	if err != nil || !reflect.DeepEqual(report.Steps[0].Lineage, want) || !slices.Equal(report.Steps[0].Writes, []string{"out.csv"}) {
		t.Errorf("got %+v, %v", report.Steps, err)
	}
}

func TestPreviewPages(t *testing.T) {
	onEachEngine(t, shop, func(t *testing.T, s *site) {
		flow := parse(t, `{source: orders.csv, target: written, limit_target_start: 1, target_columns: [{target: id, source: id}]}`)
		for offset, want := range map[int]string{0: "id; 2; 3 true", 2: "id; 4; 5 false"} {
			result, err := s.Preview(t.Context(), flow, runner.PreviewRequest{Offset: offset, Limit: 2})
			if got := fmt.Sprint(spell(result), " ", result.More); err != nil || got != want {
				t.Errorf("from %d: %s, %v", offset, got, err)
			}
		}
		s.expect("written", "absent")
	})
}

func TestALenientPreviewLeavesOutWhatIsWrong(t *testing.T) {
	s := newSite(t, "", shop)
	flow := parse(t, `{source: quarters.csv, target: out.xls, target_columns: [{target: bad, expression: "1 +"}, {target: worse, expression: result.bad}, {target: shop, source: shop}]}`)
	result, err := s.Preview(t.Context(), flow, runner.PreviewRequest{Lenient: true})
	if err != nil || spell(result) != "shop; A; B" || !model.HasErrors(result.Problems) {
		t.Errorf("got %s, %v, %v", spell(result), result.Problems, err)
	}
}

func TestInspectingFilesTablesAndSteps(t *testing.T) {
	onEachEngine(t, shop, func(t *testing.T, s *site) {
		flow := `{name: first, source: quarters.csv, target: kept}`
		s.run(flow)
		for _, source := range []string{"quarters.csv", "kept", "first"} {
			found, err := s.Inspect(t.Context(), parse(t, flow), runner.InspectRequest{Step: 1, Input: model.Input{Source: source}})
			if got := fmt.Sprint(found.Columns, len(found.Samples)); err != nil || got != "[{shop text} {q1 bigint} {q2 bigint}] 2" {
				t.Errorf("%s: %s, %v", source, got, err)
			}
		}
		_, err := s.Inspect(t.Context(), model.Workflow{}, runner.InspectRequest{Input: model.Input{Source: "kpet"}})
		expectError(t, err, "Did you mean kept?")
	})
}

func TestProfile(t *testing.T) {
	onEachEngine(t, shop, func(t *testing.T, s *site) {
		p, err := s.Profile(t.Context(), parse(t, `{source: orders.csv}`), runner.PreviewRequest{}, "amount")
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(p.Rows, p.Nulls, p.Distinct, " ", p.Min.Text, "…", p.Max.Text, " ", p.Commonest[0].Value.Text)
		for _, bar := range p.Histogram {
			got += fmt.Sprintf(" %s:%d", bar.Value.Text, bar.Count)
		}
		if want := "5 0 4 5.25…20.00 20.00 4:1 6:1 8:0 10:1 12:0 14:0 16:0 18:0 20:2"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func TestMatchesAreCounted(t *testing.T) {
	onEachEngine(t, shop, func(t *testing.T, s *site) {
		got, err := s.Matches(t.Context(), parse(t, withCustomers("join", "join_type: left")), "")
		want := runner.Match{
			Table:       "customers.csv",
			MatchCounts: runner.MatchCounts{Matched: 2, Unmatched: 2, Multiplied: 1, UnmatchedKeys: []string{"Dee", "cy"}, MultipliedKeys: []string{"bob"}},
			Own:         runner.MatchCounts{Matched: 2, Unmatched: 1, Multiplied: 1, UnmatchedKeys: []string{"zed"}, MultipliedKeys: []string{"ann"}},
		}
		if err != nil || len(got) != 1 {
			t.Fatal(got, err)
		}
		if slices.Sort(got[0].UnmatchedKeys); !reflect.DeepEqual(got[0], want) {
			t.Errorf("got %+v", got[0])
		}
	})
}

func TestTryShowsInputsBesideTheResult(t *testing.T) {
	onEachEngine(t, shop, func(t *testing.T, s *site) {
		flow := parse(t, `{source: quarters.csv, target_columns: [{target: a, source: q1}, {target: b, source: q2}]}`)
		for key, c := range map[model.Setting]struct{ expression, want string }{
			"expression":   {"result.a + table.q2", "a,q2,value; 1,∅,∅; 3,4,7"},
			"source_where": {"table.q1 > 1", "q1,value; 1,false; 3,true"},
			"having":       {"result.b > 1", "b,value; ∅,∅; 4,true"},
		} {
			place := model.Place{Step: 1, Key: key}
			if key == "expression" {
				place.Row = 2
			}
			trial, err := s.Try(t.Context(), flow, runner.TryRequest{Place: place, Expression: c.expression, Limit: 5})
			if got := strings.Join(lines(trial.Columns, trial.Rows), "; "); err != nil || got != c.want {
				t.Errorf("%s: %s, %v, %v", key, got, trial.Problems, err)
			}
		}
	})
}

func TestTheShownSQLRunsInTheEngine(t *testing.T) {
	onEachEngine(t, shop, func(t *testing.T, s *site) {
		s.run(`{source: orders.csv, target: orders}`)
		sql, err := s.SQL(t.Context(), parse(t, `{name: "two\nlines", source: orders, source_where: table.id == 2, target_columns: [{target: who, source: customer}]}`), "")
		if err != nil || strings.Contains(sql, "WITH") {
			t.Fatalf("a plain extract gave %s, %v", sql, err)
		}
		session := enginetest.Open(t, s.url)
		if _, err := session.Table(t.Context(), "orders"); err != nil {
			t.Fatal(err)
		}
		if got, err := engine.Texts(t.Context(), session, strings.TrimSuffix(sql, ";\n")); err != nil || !slices.Equal(got, []string{"bob"}) {
			t.Errorf("%s gave %v, %v", sql, got, err)
		}
	})
}

func TestTheItemsOfAGroupsArrayAreCleanedAndConverted(t *testing.T) {
	onEachEngine(t, files{"a.csv": "k,v\n1,x\n"}, func(_ *testing.T, s *site) {
		s.expectPreview(`{source: a.csv, aggregate: true, target_columns: [
			{target: list, expression: "func.array_agg(table.v)", agg: dont_group, output: false},
			{target: keys, expression: "func.array_agg(table.k)", agg: dont_group, output: false},
			{target: loud, expression: func.unnest(result.list), agg: dont_group, clean: [upper]},
			{target: k, expression: func.unnest(result.keys), agg: dont_group, dtype: "numeric(25,1)"}]}`, "loud,k; X,1.0")
	})
}
