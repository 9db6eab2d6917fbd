package tui_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"weft/engine/datafile"
	"weft/runner"
	"weft/runner/history"
	"weft/tui/internal/story"
)

var reportFiles = story.Files{
	"s.csv": "shop,n\nnorth,1\nsouth,2\nnorth,3\n",
	"w.weft.yaml": `steps:
  - {name: sales, source: s.csv}
  - {name: every, source: sales}
  - {name: large, source: sales, source_where: table.n > 1}
`,
}

func TestTwoStepsBecomeTheSheetsOfAReport(t *testing.T) {
	s := story.Open(t, "w.weft.yaml", reportFiles).Resize(80, 24)
	s.Press("w g j enter 4 right enter").Enter("r.xlsx").Sees("→ r.xlsx[every]")
	s.Press("w j enter ctrl+e enter").Sees("Sheet of r.xlsx", "large new sheet", "every written by every")
	s.Press("enter").Sees("2 rows written to r.xlsx[large]").Press("esc")
	s.Press("R").Lacks("Replace").Sees("3 rows written to r.xlsx[every]").Press("esc")
	if sheets := datafile.SheetsOf(filepath.Join(s.Dir, "r.xlsx")); !slices.Equal(sheets, []string{"large", "every"}) {
		t.Errorf("the sheets are %q", sheets)
	}

	// Another workflow is asked for a sheet, and before it replaces one.
	s.Start("s.csv").Press("R").Enter("r.xlsx").Sees("Sheet of r.xlsx", "every its cells are replaced")
	s.Type("a/b").Sees("a sheet's name has none of").Press("ctrl+u").Enter("every").Sees("Replace the Target?", "r.xlsx[every]")
	s.Press("esc R").Sees("Replace the Target?").Press("esc u R").Enter("r.xlsx").Enter("more").Sees("3 rows written to r.xlsx[more]")
}

func TestTheEditorShowsWhenEachStepLastRan(t *testing.T) {
	s := story.Open(t, "w.weft.yaml", reportFiles).Resize(80, 24)
	s.Press("w G enter").Lacks("ran today").Press("R enter esc").Sees("ran today", "· 2 rows")
	s.Press("ctrl+s").Start("w.weft.yaml").Press("w").Sees("ran today", "· 2 rows").Press("G enter")

	// A command runs the workflow while the editor is open.
	failed := runner.RunReport{Failed: &runner.Failure{Step: "large"}}
	runs := history.Reported(s.Workflow(), failed, time.Now(), history.Failed)
	if err := history.Folder(s.Options.StateDir).Keep(filepath.Join(s.Dir, "w.weft.yaml"), runs); err != nil {
		t.Fatal(err)
	}
	s.Press("w k").Sees("failed today").Lacks("· 2 rows")
}
