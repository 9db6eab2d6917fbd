package tui_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/tui"
	"weft/tui/internal/action"
	"weft/tui/internal/story"
)

var seeds = flag.Int("seeds", 3, "how many random sessions to play")

var styleSequence = regexp.MustCompile("\x1b\\[[0-9;]*m")

// wantWithinTerminal fails unless the frame fills the terminal exactly, with nothing but text and styles.
func wantWithinTerminal(s *story.Story, width, height int) {
	s.Helper()
	lines := strings.Split(styleSequence.ReplaceAllString(s.Frame(), ""), "\n")
	for _, line := range lines {
		if len(lines) != height || ansi.StringWidth(line) != width || strings.ContainsFunc(line, model.IsControl) {
			s.Fatalf("%q does not fit %d×%d in\n%s", line, width, height, s.Screen())
		}
	}
}

const awkwardWorkflow = `variables: {least: 2}
steps:
  - name: tidy
    source: orders.csv
    source_columns: [{source: region, dtype: text}, {source: amount, dtype: numeric}, {source: gone, dtype: text}]
    target_columns:
      - {target: region, source: region, clean: [upper]}
      - {target: seller, source: rep}
      - {target: 金額, expression: "table.amount * {least}", dtype: numeric}
  - name: joined
    kind: join
    sources:
      - {source: orders.csv, alias: o}
      - {source: odd.csv, join_map: [{a_column: order_id, b_column: 番号}]}
    target_columns: [{target: region, source: o.region}]
  - name: stacked
    kind: union
    sources: [{source: tidy}, {source: joined, target_columns: [{target: region, source: region}]}]
    routes: [{name: east, where: result.region == 'East', target: east.csv}]
`

var awkwardFiles = story.Files{
	"orders.csv": ordersCSV,
	"odd.csv":    "番号,\"say \"\"hi\"\"\",\x1b[31mred,day\n1,👩‍👩‍👧 ⚠️,NA,01/02/2026\n2,\"two\nlines\",3," + "02/03/2026\n3," + strings.Repeat("長い", 200) + ",4,\n",
	"w.yaml":     awkwardWorkflow,
}

// monkey makes up input.
type monkey struct {
	*rand.Rand
	keys          []string
	width, height int
}

func newMonkey(seed int, bindings action.Keys) *monkey {
	m := &monkey{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), width: 120, height: 36}
	for _, name := range slices.Sorted(maps.Keys(bindings)) {
		m.keys = append(m.keys, bindings[name]...)
	}
	// Typed in a name, a slash could lead out of the story's folder.
	m.keys = slices.DeleteFunc(m.keys, func(key string) bool { return key == "/" })
	m.keys = append(m.keys, slices.Repeat([]string{"enter", "enter", "esc", "esc", "down", "tab"}, 8)...)
	m.keys = append(m.keys, "backspace", "ctrl+u", "alt+x")
	return m
}

func pickOne[T any](m *monkey, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *monkey) next() tea.Msg {
	switch roll := m.IntN(100); {
	case roll < 3:
		m.width, m.height = pickOne(m, 1, 40, 41, 80, 80, 121, 200), pickOne(m, 1, 12, 13, 24, 24, 50)
		return tea.WindowSizeMsg{Width: m.width, Height: m.height}
	case roll < 18:
		button := pickOne(m, tea.MouseButtonLeft, tea.MouseButtonLeft, tea.MouseButtonLeft, tea.MouseButtonRight, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown)
		return tea.MouseMsg{X: m.IntN(m.width + 2), Y: m.IntN(m.height + 2), Button: button, Action: tea.MouseActionPress}
	case roll < 23:
		text := pickOne(m, "amount > 5", "region", "名前", "'", "func.upper(", "3", "a\nb\x1b[2J", "{least}")
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}
	}
	key, _ := action.ParseKey(pickOne(m, m.keys...))
	return key
}

func TestRandomInput(t *testing.T) {
	const moves = 1000
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := story.New(t, awkwardFiles)
			// Leaving the workflow would end the history that undo must go back through.
			s.Options.Overrides = action.Keys{"quit": nil, "open": nil, "palette": nil, "find": {"q"}, "rename-step": {":"}, "delete-step": {"ctrl+o"}}
			m, opening := newMonkey(seed, tui.DefaultKeys), s.Start([]string{"w.yaml", "orders.csv", "odd.csv"}[seed%3]).Workflow()
			s.Held = true
			for range moves {
				// Some keys come while the work of earlier ones is still waiting.
				s.Send(m.next())
				if m.IntN(3) == 0 {
					s.Settle()
				}
				wantWithinTerminal(s, m.width, m.height)
			}
			s.Held = false
			s.Resize(120, 36)
			for presses := 0; !s.Shows("nothing to undo"); presses++ {
				s.Press("esc u")
				if presses > moves {
					t.Fatalf("undo does not end in\n%s", s.Screen())
				}
			}
			if !s.Workflow().Equal(opening) {
				t.Errorf("undoing everything gave\n%+v\nwant\n%+v", s.Workflow(), opening)
			}
		})
	}
}
