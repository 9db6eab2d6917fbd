package tui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"weft/tui/internal/story"
)

func projectFile(t *testing.T, name string) string {
	content, err := os.ReadFile(filepath.Join("..", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

var (
	tutorialRow = regexp.MustCompile("(?m)^\\| [^|]+ \\| ([`\"].+) \\| `(.+)` \\|$")
	keyOrText   = regexp.MustCompile("`([^`]+)`|\"([^\"]+)\"")
)

// replay presses the keys of a page's tables, checks what each row says is seen, and counts the keys.
func replay(s *story.Story, page string) (keys int) {
	s.Helper()
	for _, row := range tutorialRow.FindAllStringSubmatch(page, -1) {
		for _, input := range keyOrText.FindAllStringSubmatch(row[1], -1) {
			if input[1] == "" {
				s.Type(input[2])
				continue
			}
			s.Press(input[1])
			keys++
		}
		s.Sees(row[2])
	}
	return keys
}

func TestTheTutorial(t *testing.T) {
	making, mending, _ := strings.Cut(projectFile(t, "docs/tutorial.md"), "## When the file changes")
	orders := projectFile(t, "cli/demo/orders.csv")
	s := story.Open(t, "orders.csv", story.Files{"orders.csv": orders}).Resize(80, 24)
	if keys := replay(s, making); keys > 25 || !strings.Contains(making, fmt.Sprintf("That is %d keys", keys)) {
		t.Errorf("the task took %d keys", keys)
	}
	wantSaved(s, "orders.weft.yaml")
	_, start, _ := strings.Cut(making, "```csv\n")
	start, _, _ = strings.Cut(start, "```")
	if !strings.HasPrefix(s.Read("orders_out.csv"), start) {
		t.Errorf("the result is\n%s", s.Read("orders_out.csv"))
	}

	replay(s.Write("orders.csv", strings.Replace(orders, "shop", "shops", 1)).Start("orders.weft.yaml"), mending)
	wantSaved(s, "orders.weft.yaml")
	if source := s.Step().TargetColumns[0].Source; source != "shops" {
		t.Errorf("the mended row reads %s", source)
	}
}
