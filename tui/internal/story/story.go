// Package story drives the editor in tests as a person would, over a real engine. After every key
// it waits until no work is left, so no test sleeps.
package story

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/tui"
	"weft/tui/internal/action"
)

// Files maps paths within a story's folder to their content.
type Files map[string]string

// Story is one editor in a folder of its own.
type Story struct {
	testing.TB
	// Dir holds the story's files.
	Dir     string
	Options tui.Options
	// Held keeps work from starting until Settle, to show what keys do while the database is busy.
	Held bool
	// Quit is true once the editor has quit.
	Quit bool

	editor        *tui.Model
	pending       []tea.Cmd
	running       int
	messages      chan tea.Msg
	width, height int
}

// New writes files to a new folder and opens nothing yet.
func New(t testing.TB, files Files) *Story {
	dir := t.TempDir()
	s := &Story{TB: t, Dir: dir, width: 120, height: 36, messages: make(chan tea.Msg)}
	s.Options = tui.Options{Dir: dir, Confine: dir, StateDir: t.TempDir()}
	for name, content := range files {
		s.Write(name, content)
	}
	t.Cleanup(s.Close)
	return s
}

// Open is New, then Start.
func Open(t testing.TB, path string, files Files) *Story {
	t.Helper()
	return New(t, files).Start(path)
}

// Start opens the editor on a path, as the command would, in place of one that is open.
func (s *Story) Start(path string) *Story {
	s.Helper()
	s.Close()
	s.Options.Path, s.Quit = path, false
	editor, err := tui.New(s.Context(), s.Options)
	if err != nil {
		s.Fatal(err)
	}
	s.editor, s.pending = editor, []tea.Cmd{editor.Init()}
	return s.Resize(s.width, s.height)
}

// Close ends the editor without a question, as a closed terminal does.
func (s *Story) Close() {
	if s.editor != nil {
		if err := s.editor.Close(); err != nil {
			s.Error(err)
		}
		s.editor = nil
	}
}

// Send delivers a message, draws a frame and settles.
func (s *Story) Send(message tea.Msg) *Story {
	s.deliver(message)
	if !s.Held {
		s.Settle()
	}
	return s
}

func (s *Story) deliver(message tea.Msg) {
	switch message := message.(type) {
	case nil:
	case tea.BatchMsg:
		s.pending = append(s.pending, message...)
	case tea.QuitMsg:
		s.Quit = true
	default:
		if _, command := s.editor.Update(message); command != nil {
			s.pending = append(s.pending, command)
		}
		s.editor.View()
	}
}

// Settle runs all the work that is waiting, and all that it leads to.
func (s *Story) Settle() *Story { return s.Until("") }

// Until is Settle, but holds the rest of the work as soon as the screen shows some text.
func (s *Story) Until(text string) *Story {
	s.Helper()
	for text == "" || !s.Shows(text) {
		s.launch()
		if s.running == 0 {
			return s.Sees(text)
		}
		s.running--
		s.deliver(<-s.messages)
	}
	return s
}

// Poll starts the work that is waiting and delivers what has finished, but waits for nothing.
func (s *Story) Poll() *Story {
	for {
		s.launch()
		select {
		case message := <-s.messages:
			s.running--
			s.deliver(message)
		default:
			return s
		}
	}
}

func (s *Story) launch() {
	for _, command := range s.pending {
		if command != nil {
			s.running++
			go func() { s.messages <- command() }()
		}
	}
	s.pending = nil
}

// Press presses keys that are named as in the config file and parted by spaces, such as "j space ctrl+s enter".
func (s *Story) Press(keys string) *Story {
	s.Helper()
	for _, name := range strings.Fields(keys) {
		key, ok := action.ParseKey(name)
		if !ok {
			s.Fatalf("%q is not a key", name)
		}
		s.Send(key)
	}
	return s
}

// Type types text, fast enough to arrive as one message.
func (s *Story) Type(text string) *Story {
	return s.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
}

// Enter types text and accepts it.
func (s *Story) Enter(text string) *Story { return s.Type(text).Press("enter") }

// Resize changes the terminal's size.
func (s *Story) Resize(width, height int) *Story {
	s.width, s.height = width, height
	return s.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Click presses the left button on the first place that shows text.
func (s *Story) Click(text string) *Story {
	s.Helper()
	return s.Mouse(tea.MouseButtonLeft, text)
}

// Mouse presses a button on the first place that shows text.
func (s *Story) Mouse(button tea.MouseButton, text string) *Story {
	s.Helper()
	return s.Send(s.locate(button, text))
}

func (s *Story) locate(button tea.MouseButton, text string) (press tea.MouseMsg) {
	s.Helper()
	for y, line := range strings.Split(s.Screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return tea.MouseMsg{X: ansi.StringWidth(before), Y: y, Button: button, Action: tea.MouseActionPress}
		}
	}
	s.Fatalf("there is no %q to click in\n%s", text, s.Screen())
	return press
}

// DoubleClick presses the left button twice on the first place that shows text, with no work in between.
func (s *Story) DoubleClick(text string) *Story {
	s.Helper()
	press := s.locate(tea.MouseButtonLeft, text)
	s.deliver(press)
	return s.Send(press)
}

// Frame returns what the terminal is sent.
func (s *Story) Frame() string { return s.editor.View() }

// Screen returns the frame without its styles.
func (s *Story) Screen() string { return ansi.Strip(s.Frame()) }

// Shows reports whether a line of the screen has text. Any run of spaces matches any other.
func (s *Story) Shows(text string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for line := range strings.Lines(s.Screen()) {
		if strings.Contains(squeeze(line), squeeze(text)) {
			return true
		}
	}
	return false
}

// Sees fails unless the screen shows each text.
func (s *Story) Sees(texts ...string) *Story {
	s.Helper()
	for _, text := range texts {
		if text != "" && !s.Shows(text) {
			s.Fatalf("want %q in\n%s", text, s.Screen())
		}
	}
	return s
}

// Lacks fails if the screen shows any of the texts.
func (s *Story) Lacks(texts ...string) *Story {
	s.Helper()
	for _, text := range texts {
		if s.Shows(text) {
			s.Fatalf("want no %q in\n%s", text, s.Screen())
		}
	}
	return s
}

// Workflow returns the workflow as it stands in the editor.
func (s *Story) Workflow() model.Workflow { return s.editor.Workflow() }

// Step returns the workflow's first step.
func (s *Story) Step() model.Step { return s.Workflow().Steps[0] }

// Write makes or replaces one of the story's files.
func (s *Story) Write(name, content string) *Story {
	s.Helper()
	path := filepath.Join(s.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		s.Fatal(err)
	}
	return s
}

// Read returns one of the story's files, or "" if there is none.
func (s *Story) Read(name string) string {
	content, _ := os.ReadFile(filepath.Join(s.Dir, name))
	return string(content)
}
