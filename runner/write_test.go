package runner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/runner"
)

var stock = files{
	"old.csv":     "sku,qty\na,1\nb,2\nc,3\n",
	"new.csv":     "qty,sku\n20,b\n40,d\n50,\n",
	"marks.csv":   "sku\na\n\\.\nb\n",
	"prices.csv":  "price\n1.005\n99.995\n",
	"twice.csv":   "sku,qty\nb,1\nb,2\n",
	"halves.csv":  "sku,qty\nz,2.5\n",
	"dirty.csv":   "sku,qty\na,1\nb,lots\n",
	"changes.csv": "sku,qty,act\na,10,1\nb,0,2\nc,30,0\nd,40,0\ne,50,1\nf,60,3\ng,70,9\n",
}

const (
	loadStock = `{source: old.csv, target: stock}`
	oldStock  = "sku,qty; a,1; b,2; c,3"
	upsert    = `{source: new.csv, target: stock, write: upsert, keys: [sku], reject_target: rejects.csv}`
	strategy  = `{source: changes.csv, target: stock, write: strategy, keys: [sku], strategy: result.act, reject_target: rejects.csv,
		target_columns: [{target: sku, source: sku}, {target: qty, source: qty}, {target: act, source: act, output: false}]}`
	retype = `source: dirty.csv, target_columns: [{target: sku, source: sku}, {target: qty, source: qty, dtype: integer}]`
)

func TestWrites(t *testing.T) {
	play(t, stock, []scenario{
		{name: "overwrite rebuilds the columns", before: loadStock, flow: `{source: new.csv, target: stock}`, holds: files{"stock": "qty,sku; 20,b; 40,d; 50,∅"}},
		{name: "no value ends the data", flow: `{source: marks.csv, target: stock}`, holds: files{"stock": `sku; \.; a; b`}},
		{name: "append goes by name", before: loadStock, flow: `{source: new.csv, target: stock, write: append}`, holds: files{"stock": "sku,qty; a,1; b,2; b,20; c,3; d,40; ∅,50"}},
		{name: "append to a file goes by name", flow: `{source: new.csv, target: old.csv, write: append}`, holds: files{"old.csv": oldStock + "; b,20; d,40; ∅,50"}},
		{name: "append does not round in silence", before: loadStock, flow: `{source: halves.csv, target: stock, write: append}`, fails: `cannot hold "2.5"`, holds: files{"stock": oldStock}},
		{name: "a table overwrites itself", before: loadStock, flow: `{source: stock, source_where: table.qty > 1, target: stock}`, holds: files{"stock": "sku,qty; b,2; c,3"}},
		{
			name:   "a view follows its table",
			before: `steps: [` + loadStock + `, {source: stock, source_where: table.qty > 2, target: plenty, target_type: view}]`,
			flow:   `{source: new.csv, source_where: table.sku == 'd', target: stock, write: append}`, holds: files{"plenty": "sku,qty; c,3; d,40"},
		},
		{name: "a view cannot read a file", flow: `{source: old.csv, target: v, target_type: view}`, fails: "old.csv is a file"},
		{
			name: "upsert rejects a NULL key", before: loadStock, flow: upsert,
			holds: files{"stock": "sku,qty; a,1; b,20; c,3; d,40", "rejects.csv": "qty,sku,reject_reason; 50,∅,a key is NULL"},
		},
		{name: "upsert makes a missing target", flow: upsert, holds: files{"stock": "qty,sku; 20,b; 40,d"}},
		{name: "upsert names a repeated key", before: loadStock, flow: `{source: twice.csv, target: stock, write: upsert, keys: [sku]}`, fails: "sku = b", holds: files{"stock": oldStock}},
		{
			name: "strategy", before: loadStock, flow: strategy,
			holds: files{
				"stock":       "sku,qty; a,10; c,3; d,40",
				"rejects.csv": "sku,qty,reject_reason; c,30,the key to insert already exists; f,60,the strategy gave DD_REJECT; g,70,the strategy gave NULL or an unknown value",
			},
		},
		{
			name: "a decimal that outgrows its type by rounding is lost", before: `{source: prices.csv, target: prices}`,
			flow:  `{source: prices, target: stock, target_columns: [{target: price, source: price, dtype: "numeric(4,2)"}]}`,
			holds: files{"stock": "price; 1.01; ∅"}, lost: map[string]int64{"price": 1},
		},
		{name: "a lost value is NULL and counted", flow: `{target: stock, ` + retype + `}`, holds: files{"stock": "sku,qty; a,1; b,∅"}, lost: map[string]int64{"qty": 1}},
		{
			name: "a value that a cleaner loses in a table is counted", before: `{source: dirty.csv, target: dirty}`,
			flow:  `{source: dirty, target: stock, target_columns: [{target: qty, source: qty, clean: [numericize], dtype: integer}]}`,
			holds: files{"stock": "qty; 1; ∅"}, lost: map[string]int64{"qty": 1},
		},
		{
			name:  "a value lost in reading is counted",
			flow:  `{source: dirty.csv, target: out.csv, source_columns: [{source: sku, dtype: text}, {source: qty, dtype: integer}]}`,
			holds: files{"out.csv": "sku,qty; a,1; b,∅"}, lost: map[string]int64{"qty": 1},
		},
		{name: "a step does not lose values of its own source", flow: `{target: dirty.csv, ` + retype + `}`, fails: "allow_loss", holds: files{"dirty.csv": "sku,qty; a,1; b,lots"}},
		{name: "unless it may", flow: `{target: dirty.csv, allow_loss: true, ` + retype + `}`, holds: files{"dirty.csv": "sku,qty; a,1; b,∅"}, lost: map[string]int64{"qty": 1}},
	})
}

func TestChangesAreCountedBeforeAndByARun(t *testing.T) {
	onEachEngine(t, stock, func(t *testing.T, s *site) {
		s.run(loadStock)
		want := runner.Changes{Inserted: 1, Updated: 1, Deleted: 1, Rejected: 3, Unmatched: 1}
		if got, err := s.Forecast(t.Context(), parse(t, strategy), runner.ForecastRequest{}); err != nil || *got.Changes != want {
			t.Errorf("foreseen: %+v, %v", got, err)
		}
		s.expect("stock", oldStock)
		if got := *s.run(strategy).Steps[0].Changes; got != want {
			t.Errorf("reported: %+v", got)
		}
	})
}

func TestAStrictRunWritesNothingThatLosesAValue(t *testing.T) {
	onEachEngine(t, stock, func(t *testing.T, s *site) {
		s.run(loadStock)
		_, err := s.Run(t.Context(), parse(t, `{target: stock, `+retype+`}`), runner.RunRequest{Strict: true})
		expectError(t, err, `1 value of qty ("lots")`)
		s.expect("stock", oldStock)
	})
}

func TestOneStepRunsWithoutWritingThoseItReads(t *testing.T) {
	onEachEngine(t, stock, func(t *testing.T, s *site) {
		flow := parse(t, `steps: [{name: a, source: old.csv, target: a.csv}, {name: b, source: a, target: b.csv}, {name: broken, source: old.csv, source_where: "1 +"}]`)
		if _, err := s.Run(t.Context(), flow, runner.RunRequest{Step: "b"}); err != nil {
			t.Fatal(err)
		}
		s.expect("a.csv", "absent")
		s.expect("b.csv", oldStock)
	})
}

func TestAFileOnlyRunMakesNoDatabase(t *testing.T) {
	s := newSite(t, "", stock)
	s.run(`{source: old.csv, target: out.csv}`)
	if _, err := os.Stat(filepath.Join(s.dir, "weft.duckdb")); err == nil {
		t.Error("weft.duckdb was made")
	}
}

const numbered = `{source: old.csv, target: %s, target_columns: [{target: n, sequence: {name: ticket}}]}`

func TestANamedSequenceGoesOnAndAPreviewLeavesIt(t *testing.T) {
	onEachEngine(t, stock, func(t *testing.T, s *site) {
		flow := fmt.Sprintf(numbered, "out.csv")
		s.run(flow)
		if result, err := s.Preview(t.Context(), parse(t, flow), runner.PreviewRequest{}); err != nil || spell(result) != "n; 4; 5; 6" {
			t.Errorf("the preview gave %s, %v", spell(result), err)
		}
		s.run(flow)
		s.expect("out.csv", "n; 4; 5; 6")
	})
}

func TestRunsAtOnceNeverShareANumber(t *testing.T) {
	const runs = 6
	onEachEngine(t, stock, func(t *testing.T, s *site) {
		var running sync.WaitGroup
		for i := range runs {
			flow := parse(t, fmt.Sprintf(numbered, fmt.Sprintf("out%d.csv", i)))
			running.Go(func() {
				if _, err := s.Run(t.Context(), flow, runner.RunRequest{}); err != nil {
					t.Error(err)
				}
			})
		}
		running.Wait()
		given := strings.Split(s.holds("out*.csv"), "; ")[1:]
		if slices.Sort(given); len(slices.Compact(given)) != 3*runs {
			t.Errorf("the runs gave %v", given)
		}
	})
}

func TestOverwritingKeepsGrantsAndViews(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), stock)
	s.run(loadStock)
	enginetest.Exec(t, s.url, "GRANT SELECT ON stock TO PUBLIC", "CREATE VIEW skus AS SELECT sku FROM stock")
	s.run(`{source: new.csv, target: stock}`)
	s.expect("skus", "sku; b; d; ∅")
	granted, err := engine.Texts(t.Context(), enginetest.Open(t, s.url), "SELECT has_table_privilege('public', 'stock', 'SELECT')")
	if err != nil || granted[0] != "true" {
		t.Errorf("the grant is gone: %v, %v", granted, err)
	}
	_, err = s.tryRun(`{source: new.csv, target: stock, target_columns: [{target: qty, source: qty}]}`)
	expectError(t, err, "skus")
	s.expect("skus", "sku; b; d; ∅")
}

func TestAMissingSchemaIsMade(t *testing.T) {
	for _, url := range []string{enginetest.DuckDB(t), enginetest.Postgres(t)} {
		s := newSite(t, url, stock)
		s.run(`{source: old.csv, target: store.stock}`)
		s.expect("store.stock", oldStock)
	}
}
