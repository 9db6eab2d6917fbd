package tui_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/tui/internal/story"
)

func wantCuts(a analyst, want string) {
	a.Helper()
	var cuts []string
	for _, column := range a.Step().SourceColumns {
		cuts = append(cuts, fmt.Sprintf("%s %d+%d", column.Source, column.Start, column.Width))
	}
	if got := strings.Join(cuts, ", "); got != want {
		a.Fatalf("the cuts are %s, want %s\n%s", got, want, a.Screen())
	}
}

func TestTheRulerAddsMovesAndRemovesCuts(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "stock.dat", story.Files{"stock.dat": "Zoë  AB01250\nBo   CD00099\n"})}
	a.sees("How Is stock.dat Laid Out?").answer("Fixed").sees("Ruler", "│Zoë  │AB01250│")
	wantCuts(a, "column1 1+5, column2 6+7")
	a.keys("tab right space").sees("│A│B01250│").keys(">").sees("│AB│01250│")
	wantCuts(a, "column1 1+5, column2 6+2, column3 8+5")
	a.keys("r").answer("price").keys("enter").set("Implied decimals", "2").keys("esc").sees("12.50")
	a.keys("shift+tab space")
	wantCuts(a, "column1 1+7, price 8+5")
	a.keys("u")
	wantCuts(a, "column1 1+5, column2 6+2, price 8+5")
	a.keys("d home <").sees("The cut cannot move there").keys("esc")
	wantTargets(a.Story, "column1", "price")
	a.keys("I").saved("format: fixed", "{source: price, start: 8, width: 5, implied_decimals: 2")
}

func TestCutsKeepTheRowsThatWereMapped(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "w.yaml", story.Files{
		"in.dat": "ab12\n",
		"w.yaml": "{source: in.dat, source_options: {format: fixed}, source_columns: [{source: key, width: 4}], " +
			"target_columns: [{target: code, source: key}]}",
	})}
	a.keys("| right right space esc")
	wantCuts(a, "key 1+2, column2 3+2")
	wantTargets(a.Story, "code", "column2")
	a.keys("| tab space esc")
	wantTargets(a.Story, "code")
}

func TestAFixedWidthTargetGetsItsWidths(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "in.csv", story.Files{"in.csv": "name,n\nZoë,-7\nBo,12\n"})}
	a.keys("4 tab").set("Target", "out.dat").sees("5 characters in a line")
	a.set("Fields").keys("down enter").set("Width", "4").set("Pad", "zeros").keys("esc").sees("4 wide, at 4–7, padded with 0")
	a.keys("up enter").set("Align", "right").keys("esc esc R").wrote("out.dat", "Zoë-007\n Bo0012\n")
}

const claimsBook = `
       01  CLAIM.
           05  KIND      PIC X.
               88  IS-PAID  VALUE 'P'.
           05  PAID.
               10  AMT   PIC S9V9 OCCURS 2.
           05  REMARK REDEFINES PAID PIC X(4).
`

func TestACopybookBesideAFileIsOfferedAndItsBranchesAreTied(t *testing.T) {
	t.Parallel()
	// In EBCDIC: P, -1.2 and 3.4; then R and LATE.
	files := story.Files{"claims.cpy": claimsBook, "claims.bin": "\xd7\xf1\xd2\xf3\xc4\xd9\xd3\xc1\xe3\xc5"}
	a := analyst{story.Open(t, "claims.bin", files)}.sees("claims.cpy", "COBOL records").keys("enter")
	a.sees("The text is EBCDIC", "RLATE").keys("enter").sees("Record Fields", "S9V9", "F1 D2", "-1.2")
	a.keys("right").sees("Record 2", "⚠ lost")
	a.keys("enter").sees("can be tied").keys("down enter").answer("KIND").sees("1 record, IS-PAID").keys("space enter")
	a.sees("KIND is P").Lacks("⚠ lost")
	a.keys("end enter").answer("KIND").keys("down down space enter").answer("R, S").sees("KIND is R or S").keys("d").Lacks("KIND is R")
	a.keys("esc 4").set("Kind", "normalize").sees("2 occurrences").keys("enter")
	wantTargets(a.Story, "KIND", "REMARK", "AMT", "GCID_AMT", "GK_AMT")
	a.saved("copybook: claims.cpy", "encoding: ibm037", "{item: PAID, field: KIND, values: [P]}", "AMT: [AMT_1, AMT_2]")
}

func TestATextFileWithItsOwnCopybookCanStillBeReadAsItIs(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "claims.txt", story.Files{"claims.cpy": claimsBook, "claims.txt": "kind,n\nP,731\n"})}
	a.sees("claims.cpy").answer("Separated").sees("731").Lacks("Laid Out")
}

func TestDeletingASourceColumnMovesNoOther(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "w.yaml", story.Files{
		"in.dat": "ab12\n",
		"w.yaml": "{source: in.dat, source_options: {format: fixed}, source_columns: [{source: a, width: 2}, {source: n, width: 2}]}",
	})}
	a.keys("shift+tab d")
	wantCuts(a, "n 3+2")
}
