package tui_test

import (
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"weft/engine/enginetest"
	"weft/tui/internal/story"
)

const totalsCSV = "region,amount\nEast,43.75\nNorth,4.00\nWest,7.25\n"

func TestARunAsksForATargetAndOffersToSave(t *testing.T) {
	s := openOrders(t).Press("j space j space v S k s R").Sees("Write orders To", "orders_out.csv")
	s.Press("enter").Sees("Run Finished", "3 rows written to orders_out.csv", "no values lost")
	wantFile(s, "orders_out.csv", totalsCSV)
	wantSaved(s.Press("s"), "orders.weft.yaml")
	s.Start("orders.weft.yaml").Press("R").Sees("Run Finished").Lacks("Save orders")
}

func TestARunAsksBeforeReplacingAStrangersTarget(t *testing.T) {
	s := openStep(t, tidyStep+"target: out.csv\n").Write("out.csv", "mine\n")
	s.Press("R").Sees("Replace the Target?", "out.csv").Press("enter")
	wantFile(s, "out.csv", "mine\n")
	s.Press("R r").Sees("Run Finished").Press("enter R").Sees("Run Finished")
	wantFile(s, "out.csv", "region\nEast\nWest\nEast\nNorth\nEast\n")
}

func TestARunReportsLostValues(t *testing.T) {
	s := openStep(t, "source: orders.csv\ntarget: out.csv\ntarget_columns: [{target: rep, source: rep, dtype: date}]\n")
	s.Press("R").Sees("Run Finished", "rep: 4 values not date", "“Ann”")
}

func TestErrorsStopARun(t *testing.T) {
	s := openStep(t, brokenStep+"target: out.csv\n").Press("R").Sees("Problems Found", "regoin").Press("enter").Sees("▸ ✗")
	wantFile(s, "out.csv", "")
}

func TestAnUpsertShowsItsChangesFirst(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, "CREATE TABLE sales (order_id bigint, region varchar)", "INSERT INTO sales VALUES (1, 'Old'), (2, 'Old'), (9, 'Old')")
		s := story.New(t, story.Files{"orders.csv": ordersCSV, "w.yaml": `source: orders.csv
target: sales
write: upsert
keys: [order_id]
target_columns: [{target: order_id, source: order_id}, {target: region, source: region}]
`})
		s.Options.DB = url
		s.Start("w.yaml").Press("R").Sees("Changes to Make", "3 inserted, 2 updated, 0 deleted").Press("c")
		s.Start("sales").Sees("3 rows", "1 Old")
		s.Start("w.yaml").Press("R r").Sees("Run Finished", "3 inserted, 2 updated")
		s.Start("sales").Sees("6 rows", "1 East", "9 Old")
	})
}

func TestEscCancelsARun(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		s := story.New(t, story.Files{"w.yaml": `{name: slow, kind: sql, sql: "` + enginetest.Endless(url) + `", target: out.csv,
  target_columns: [{target: n, source: n, dtype: bigint}]}`})
		s.Options.DB, s.Held = url, true
		s.Start("w.yaml").Press("R").Until("writing out.csv").Sees("Running", "esc cancel").Press("esc").Until("Run Cancelled").Sees("Nothing was written")
		wantFile(s, "out.csv", "")
	})
}

func TestAnUnreachableDatabaseLeavesTheEditorUsable(t *testing.T) {
	s := story.New(t, story.Files{"w.yaml": "source: sales\ntarget: copy\ntarget_columns: [{target: n, source: n}]\n", "broken.duckdb": "not a database"})
	s.Options.DB = s.Dir + "/broken.duckdb"
	s.Start("w.yaml").Sees("cannot open the database").Press("r").Enter("m").Press("R").Sees("Run Failed", "Nothing was written").Press("enter ctrl+s")
	wantSaved(s, "w.yaml")
}

func TestARunAsksBeforeItRebuildsATable(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		s := story.New(t, story.Files{"orders.csv": ordersCSV, "w.yaml": tidyStep + "target: sales\n"})
		s.Options.DB = url
		const table = "CREATE TABLE sales (id bigint NOT NULL)"
		enginetest.Exec(t, url, table)
		s.Start("w.yaml").Press("R").Sees("Rebuild the Table?", "no column region", "NOT NULL on id").Press("enter").Lacks("Run Finished")
		if s.Press("R r").Sees("Run Finished", "5 rows written to sales").Step().Rebuild {
			t.Error("rebuilding once changed the step")
		}
		enginetest.Exec(t, url, "DROP TABLE sales", table)
		if !s.Press("enter R a").Sees("Run Finished").Step().Rebuild {
			t.Error("rebuilding always left the step as it was")
		}
		enginetest.Exec(t, url, "DROP TABLE sales", table)
		s.Press("enter R").Sees("Rebuild the Table?", "NOT NULL on id").Press("r").Sees("Run Finished")
	})
}

func TestAFailedRunOffersToGoOn(t *testing.T) {
	s := openStep(t, "steps: [{name: log, source: orders.csv, target: log.csv, write: append}, {name: late, source: late.csv, target: out.csv}]\n")
	s.Press("R").Sees("would append the rows of log").Write("late.csv", "n\n=1\n")
	s.Press("g").Sees("Run Finished", "' put before 1 text").Lacks("written to log.csv")
	wantFile(s, "log.csv", ordersCSV)
	wantFile(s, "out.csv", "n\n'=1\n")
}

func TestARunThatIsBeingPreparedSaysWhoseLockItWaitsFor(t *testing.T) {
	url := enginetest.Postgres(t)
	enginetest.Exec(t, url, "CREATE TABLE sales (region text DEFAULT 'East')")
	s := story.New(t, story.Files{"orders.csv": ordersCSV, "w.yaml": tidyStep + "target: sales\n"})
	s.Options.DB = url
	s.Start("w.yaml").Held = true
	other, err := pgconn.Connect(t.Context(), url+"&application_name=other")
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close(t.Context())
	if err := other.Exec(t.Context(), "BEGIN; LOCK TABLE sales").Close(); err != nil {
		t.Fatal(err)
	}
	s.Press("R").Until("waiting for a lock held by process").Sees("(postgres, other)").Press("esc").Sees("cancelled before it started")
}
