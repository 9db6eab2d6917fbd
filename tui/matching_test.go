package tui_test

import (
	"slices"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/tui"
	"weft/tui/internal/story"
)

const (
	supplierCSV    = "CUST_NO,CUST_NM,zip,start_date,junk\n1,ann,LS1,2024-01-31,x\n2,bo,YO1,2024-02-29,y\n"
	customersTable = `CREATE TABLE customers (customer_id integer PRIMARY KEY, customer_name text NOT NULL, postal_code text,
		end_date date, feed text NOT NULL, tier text NOT NULL DEFAULT 'basic')`
)

// matching returns a story that has the supplier's file.
func matching(t testing.TB, files story.Files) *story.Story {
	return story.New(t, files).Write("supplier.csv", supplierCSV)
}

func TestAFileIsLoadedIntoSomeoneElsesTable(t *testing.T) {
	enginetest.EachWithKeys(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, customersTable)
		s := matching(t, nil)
		s.Options.DB, s.Options.Target = url, "customers"
		s.Start("supplier.csv").Sees("2 matched 1 doubtful 1 required 2 unfilled 2 not read",
			"? customer_id* CUST_NO similar words", "✓ postal_code zip synonym", "· end_date no match")
		s.Press("enter").Sees("✓ customer_id CUST_NO accepted").Press("enter").Sees("Fill feed").Enter("acme")
		s.Sees("4 matched").Press("esc").Sees("integer* key", "· NULL end_date date", "· default tier text = 'basic'").Lacks("required to fill")
		wantTargets(s, "customer_name", "postal_code", "customer_id", "feed")
		s.Press("R").Sees("Run Finished")
		s.Options.Target = ""
		s.Start("customers").Sees("2 bo YO1 ∅ acme basic")
	})
}

func TestUnfilledColumnsAreFilledInTheGrid(t *testing.T) {
	url := enginetest.DuckDB(t)
	enginetest.Exec(t, url, customersTable)
	s := matching(t, story.Files{"w.yaml": "source: supplier.csv\ntarget: customers\ntarget_columns: [{target: zip, source: zip}]\n"})
	s.Options.DB = url
	s.Start("w.yaml").Sees("3 required to fill", "zip zip not there", "✗ required customer_id", "customers has no column zip")
	s.Press("r").Type("post").Sees("postal_code text").Press("tab enter").Lacks("not there")
	s.Press("j d").Sees("nothing fills this column yet").Press("enter").Sees("▸ CUST_NO bigint · similar words").Press("enter")
	s.Sees("Nothing fills customer_name").Press("e esc").Sees("2 required to fill").Press("e").Enter("func.upper(table.CUST_NM) ")
	s.Sees("1 required to fill", "LS1 1 ANN").Press("g ctrl+a d").Sees("3 required to fill").Press("u")
	wantTargets(s, "postal_code", "customer_id", "customer_name")
}

func TestMatchingIsOneEditThatKeepsBuiltRows(t *testing.T) {
	s := matching(t, story.Files{"out.csv": "postal_code,customer_name,end_date\n", "w.yaml": `steps:
  - name: load
    source: supplier.csv
    write: append
    having: result.zip != 'YO1' and result.start_date != None
    target_columns:
      - {target: CUST_NM, source: CUST_NM, clean: [upper]}
      - {target: zip, source: zip}
      - {target: start_date, source: start_date}
      - {target: junk, source: junk}
      - {target: twice, expression: table.CUST_NO * 2, dtype: bigint}
  - {name: later, source: load, target_columns: [{target: z, source: zip}]}
`}).Start("w.yaml")
	s.Press("&").Sees("the step has no target").Press("4 tab enter").Enter("out.csv")
	s.Sees("out.csv exists, with 3 columns that nothing fills. Press & to match them.")
	before := s.Workflow()
	s.Press("&").Sees("✓ customer_name CUST_NM abbreviation").Press("esc").Sees("ANN LS1 2024-01-31 2")
	wantTargets(s, "customer_name", "postal_code", "start_date", "twice")
	if source := s.Workflow().Steps[1].TargetColumns[0].Source; source != "postal_code" {
		t.Errorf("the later step reads %s", source)
	}
	if !s.Press("u").Workflow().Equal(before) {
		t.Error("one undo did not take the matching back")
	}
}

func TestAnOverwrittenFileKeepsTheOtherRows(t *testing.T) {
	s := matching(t, story.Files{"out.csv": "postal_code,other\n", "w.yaml": "source: supplier.csv\ntarget: out.csv\n"}).Start("w.yaml")
	s.Sees("Press & to match them to out.csv").Press("& esc").Sees("· dropped other").Lacks("⚠")
	wantTargets(s, "postal_code", "CUST_NO", "CUST_NM", "start_date", "junk")
}

func TestATargetFileIsFoundFromTheWorkingFolder(t *testing.T) {
	s := matching(t, story.Files{"in/a.csv": supplierCSV, "out.csv": "postal_code\n"})
	s.Options.Target = "out.csv"
	s.Start("in/a.csv").Sees("1 matched").Press("esc R").Sees("Run Finished")
	wantFile(s, "out.csv", "postal_code\nLS1\nYO1\n")
	s.Options.Target = "new.csv"
	s.Start("supplier.csv").Sees("A run would create it")
}

func TestAUnionsTableIsMatchedToTheOthers(t *testing.T) {
	s := matching(t, story.Files{
		"old.csv": "customer_name,postal_code,end_date\ncy,HU1,2020-01-31\n",
		"w.yaml":  "kind: union\nsources: [{source: old.csv}, {source: supplier.csv}]\n",
	}).Start("w.yaml")
	s.Press(") &").Sees("Columns Matched to the other tables", "2 matched").Press("esc").Sees("ann LS1 ∅ 1 2024-01-31")
	isStart := func(row model.TargetColumn) bool { return row.Target == "start_date" }
	if rows := s.Step().Sources[1].TargetColumns; len(rows) != 5 || !slices.ContainsFunc(rows, isStart) {
		t.Errorf("the table's rows are %+v", rows)
	}
}

func TestRandomInputOnAnExistingTarget(t *testing.T) {
	for seed := range *seeds {
		s := matching(t, story.Files{"out.csv": "customer_id,customer_name,postal_code,end_date,feed\n"})
		s.Options.Target = "out.csv"
		s.Options.Overrides = tui.Keys{"match-columns": {"&"}, "quit": nil, "open": nil, "palette": nil, "new-step": nil}
		m := newMonkey(seed, tui.DefaultKeys)
		m.keys = append(m.keys, "&", "&", "&", "1", "1", "1", "G", "G", "G", "G")
		s.Start("supplier.csv").Held = true
		for range 200 {
			s.Send(m.next())
			if m.IntN(3) == 0 {
				s.Settle()
			}
			wantWithinTerminal(s, m.width, m.height)
		}
	}
}

func TestMatchingWaitsForAnOpenDialog(t *testing.T) {
	s := matching(t, story.Files{"out.csv": "postal_code\n"})
	s.Options.Target = "out.csv"
	s.Start("supplier.csv").Press("esc P").Held = true
	s.Press("& G r").Settle().Held = false
	s.Lacks("Columns Matched").Enter("mine").Sees("Columns Matched")
	wantTargets(s, "postal_code", "mine")
}

func TestAStaleRowIsMendedOnlyByASureName(t *testing.T) {
	s := matching(t, story.Files{"w.yaml": `source: supplier.csv
source_columns: [{source: end_date, dtype: date}, {source: postal_code, dtype: text}]
target_columns: [{target: a, source: end_date}, {target: b, source: postal_code}]
`}).Start("w.yaml")
	s.Sees("no longer has end_date. Press = to pick another").Press("=").Sees("Read in Place of end_date").Press("esc j =")
	wantSources(s, "end_date", "zip")
}
