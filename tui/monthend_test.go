package tui_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/tui/internal/story"
)

func demoFiles(t *testing.T) story.Files {
	demo, files := os.DirFS(filepath.Join("..", "cli", "demo")), story.Files{}
	err := fs.WalkDir(demo, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(demo, name)
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// wantRow checks the row of the report's sheet that has a text, cell by cell as they are stored.
func wantRow(s *story.Story, sheet, text, want string) {
	s.Helper()
	book, err := excelize.OpenFile(filepath.Join(s.Dir, "report.xlsx"))
	if err != nil {
		s.Fatal(err)
	}
	defer book.Close()
	if sheets := strings.Join(book.GetSheetList(), ", "); sheets != "lines, by month" {
		s.Errorf("the report has the sheets %s", sheets)
	}
	rows, _ := book.GetRows(sheet, excelize.Options{RawCellValue: true})
	for _, row := range rows {
		if got := strings.Join(row, "|"); strings.Contains(got, text) {
			if got != want {
				s.Errorf("%s has %s, want %s", sheet, got, want)
			}
			return
		}
	}
	s.Errorf("%s has no row with %s: %v", sheet, text, rows)
}

func TestTheMonthEndTutorial(t *testing.T) {
	t.Parallel()
	page := projectFile(t, "docs/month-end.md")
	making, mending, _ := strings.Cut(page, "## April arrives")
	s := story.Open(t, "", demoFiles(t)).Resize(80, 24)
	keys := replay(s, making)
	wantRow(s, "by month", "Wholesale", "Revenue|Wholesale beans|10987.65|12517.15|10898.15")
	wantRow(s, "lines", "-226.25", "46065|Shop|6200|Grinder service|-226.25|Repairs|Overheads")

	s.Write("ledgers/2026-04.csv", s.Read("late/2026-04.csv")).Start("ledgers.weft.yaml")
	keys += replay(s, mending)
	wantRow(s, "by month", "Wholesale", "Revenue|Wholesale beans|10987.65|12517.15|10898.15|10967.65")
	if keys >= 80 || !strings.Contains(page, fmt.Sprintf("That is %d keys", keys)) {
		t.Errorf("the month took %d keys", keys)
	}
}
