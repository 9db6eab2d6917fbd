package tui_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile"
	"weft/tui/internal/story"
)

// workbookOf has a sheet for each name, with the header and one row of its own.
func workbookOf(t *testing.T, header []any, sheets []string, rows ...[]any) string {
	t.Helper()
	book := excelize.NewFile()
	_ = book.SetSheetName("Sheet1", sheets[0])
	for i, sheet := range sheets {
		_, _ = book.NewSheet(sheet)
		_ = book.SetSheetRow(sheet, "A1", &header)
		_ = book.SetSheetRow(sheet, "A2", &rows[i])
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func monthlyLedgers(t *testing.T) story.Files {
	return story.Files{
		"ledgers/ledger_2026-01.csv":  "January\n\naccount,amount\nRent,\"$1,200.10\"\nPay,$7.00\nTotal,\"$1,207.10\"\n",
		"ledgers/ledger_2026-02.xlsx": workbookOf(t, []any{"account", "amount"}, []string{"Feb"}, []any{"Tax", 980.25}),
		"rates.csv":                   "rate\n1\n",
	}
}

func TestFilesThatAreAlikeAreStackedAndARenamedColumnIsRepaired(t *testing.T) {
	t.Parallel()
	s := story.Open(t, "", monthlyLedgers(t)).Type("ledger_2026-02").Sees("ledgers/ledger_*", "all 2 files like ledger_2026-01.csv")
	s.Press("down enter").Sees("3 rows", "1200.10", "980.25").Lacks("Total")
	s.Press("ctrl+s enter").Sees("Saved ledger.weft.yaml")
	if saved := s.Read("ledger.weft.yaml"); !strings.Contains(saved, "ledgers/ledger_*") || strings.Contains(saved, "source_options") {
		t.Errorf("the workflow is\n%s", saved)
	}
	s.Write("ledgers/ledger_2026-03.xlsx", workbookOf(t, []any{"account", "net"}, []string{"Mar"}, []any{"Fuel", 55.5}))
	s.Start("ledger.weft.yaml").Press("down").Sees("amount is not in ledgers/ledger_2026-03.xlsx")
	s.Press("=").Sees("Also named net").Press("enter").Sees("4 rows", "55.50")
}

func TestAnOpenFileIsWidenedToThoseLikeIt(t *testing.T) {
	t.Parallel()
	s := story.Open(t, "ledgers/ledger_2026-01.csv", monthlyLedgers(t)).Lacks("980.25")
	s.Press(":").Enter("combine files").Sees("3 rows", "980.25")
	s.Press("u").Sees("2 rows")
	s.Start("rates.csv").Press(":").Enter("combine files").Sees("No other file is named like rates.csv")
	s.Start("ledgers/*").Sees("3 rows", "980.25")
}

func TestAllSheetsAreOneChoice(t *testing.T) {
	t.Parallel()
	book := workbookOf(t, []any{"town", "sold"}, []string{"North", "South"}, []any{"Hull", 731}, []any{"Bath", 852})
	a := analyst{story.Open(t, "shops.xlsx", story.Files{"shops.xlsx": book}).Lacks("Bath")}
	a.keys("T").set("Sheet", "all sheets").keys("esc").sees("Hull", "Bath").saved(`sheet: "*"`)
}

func TestPipedRowsAreEditedButNotRunToAPipe(t *testing.T) {
	t.Parallel()
	s := story.New(t, nil)
	s.Options.Confine = ""
	s.Options.Input = datafile.NewSpool(strings.NewReader(`{"town": "Hull"}` + "\n" + `{"town": "Bath", "sold": 852}`))
	t.Cleanup(s.Options.Input.Close)
	a := analyst{s.Start("-")}
	a.sees("is not CSV").keys("esc T")
	a.set("Format", "jsonl").keys("esc").sees("2 rows", "Bath", "852")
	s.Press(":").Enter("Run").Press("ctrl+u").Enter("-").Sees("only the command weft run")
	a.keys("esc").saved(`source: "-"`, "format: jsonl", `target: "-"`)
}
