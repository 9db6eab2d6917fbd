package runner_test

import (
	"slices"
	"strings"
	"testing"

	"weft/model"
	"weft/runner"
)

// expectPreviewOfRun wants the last step's preview to hold the rows that a run then writes to out.csv.
func (s *site) expectPreviewOfRun(steps, want string) {
	s.t.Helper()
	flow := `steps: [` + steps + `, target: out.csv}]`
	before := s.belongings()
	result, err := s.Preview(s.t.Context(), parse(s.t, flow), runner.PreviewRequest{})
	rows := lines(result.Columns, result.Rows)
	slices.Sort(rows[1:])
	if got := strings.Join(rows, "; "); err != nil || got != want {
		s.t.Errorf("the preview of %s gave %v\n  %s\nwant\n  %s", steps, err, got, want)
	}
	if after := s.belongings(); !slices.Equal(after, before) {
		s.t.Errorf("the preview made %v of %v", after, before)
	}
	s.run(flow)
	written := strings.Split(s.holds("out.csv"), "; ")
	slices.Sort(written[1:])
	if got := strings.Join(written, "; "); got != want {
		s.t.Errorf("the run of %s wrote\n  %s", steps, got)
	}
}

func TestAPreviewReadsWhatEarlierStepsWouldWrite(t *testing.T) {
	const newStock = "qty,sku; 20,b; 40,d; 50,∅"
	for name, c := range map[string]struct{ steps, want string }{
		"a file":             {`{source: new.csv, target: old.csv}, {source: ./old.csv`, newStock},
		"an appended file":   {`{source: new.csv, target: old.csv, write: append}, {source: old.csv`, "sku,qty; a,1; b,2; b,20; c,3; d,40; ∅,50"},
		"a file's own types": {`{source: halves.csv, target: t.csv, target_columns: [{target: n, constant: "7"}]}, {source: t.csv, target_columns: [{target: n, expression: table.n + 1}]`, "n; 8"},
		"a pattern":          {`{source: old.csv, for_each: {n: [1, 2]}, source_where: "table.qty == {n}", target: "x{n}.parquet"}, {source: x*.parquet`, "sku,qty; a,1; b,2"},
		"a table":            {`{source: new.csv, target: stock}, {source: stock`, newStock},
		"an appended table":  {`{source: new.csv, target: stock, write: append}, {source: stock`, "sku,qty; a,1; b,2; b,20; c,3; d,40; ∅,50"},
		"an upsert":          {upsert + `, {source: stock`, "sku,qty; a,1; b,20; c,3; d,40"},
		"a strategy":         {strategy + `, {source: stock`, "sku,qty; a,10; c,3; d,40"},
		"the rejects":        {upsert + `, {source: rejects.csv`, "qty,sku,reject_reason; 50,∅,a key is NULL"},
		"a table in sql":     {`{source: new.csv, target: stock}, {kind: sql, sql: select qty from stock`, "qty; 20; 40; 50"},
	} {
		t.Run(name, func(t *testing.T) {
			onEachEngine(t, stock, func(_ *testing.T, s *site) {
				s.run(loadStock)
				s.expectPreviewOfRun(c.steps, c.want)
			})
		})
	}
}

func TestAPreviewReadsATableInItsOwnDefinition(t *testing.T) {
	onDatabases(t, people, func(_ *testing.T, s *site) {
		s.exec("CREATE TABLE p (cc varchar(3) DEFAULT 'x', name text, id decimal(5,1) PRIMARY KEY)", "INSERT INTO p VALUES ('o', 'old', 9)")
		s.expectPreviewOfRun(`{source: two.csv, target: p}, {source: p, source_where: table.cc == 'x'`, "cc,name,id; x,a,1.0; x,b,2.0")
	})
}

func TestAPreviewThroughAViewSaysThatItIsOld(t *testing.T) {
	onEachEngine(t, stock, func(t *testing.T, s *site) {
		s.run(`steps: [` + loadStock + `, {source: stock, target: seen, target_type: view}]`)
		result, err := s.Preview(t.Context(), parse(t, `steps: [{source: new.csv, target: stock, write: append}, {source: seen}]`), runner.PreviewRequest{})
		if err != nil || len(result.Notes) != 1 || !strings.Contains(result.Notes[0].Message, "reads stock as it is now") {
			t.Errorf("the preview has the notes %+v, %v", result.Notes, err)
		}
	})
}

func TestInspectingReadsWhatAnEarlierStepWouldWrite(t *testing.T) {
	s := newSite(t, "", stock)
	flow := parse(t, `steps: [{source: prices.csv, target: old.csv}]`)
	found, err := s.Inspect(t.Context(), flow, runner.InspectRequest{Step: 1, Input: model.Input{Source: "old.csv"}})
	if got := strings.Join(lines(found.Columns, found.Samples), "; "); err != nil || got != "price; 1.005; 99.995" {
		t.Errorf("the inspection gave %s, %v", got, err)
	}
}
