//go:build unix

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// TestAsTheProgram is what a terminal starts in place of a built weft.
func TestAsTheProgram(t *testing.T) {
	file := os.Getenv("WEFT_TEST_OPEN")
	if file == "" {
		t.Skip("only for other tests to start")
	}
	os.Args = []string{"weft", file}
	main()
}

// terminal is a bare pseudo-terminal: it answers no question unless the test does.
type terminal struct {
	*testing.T
	*os.File
	program *exec.Cmd
	output  string
}

func openOnTerminal(t *testing.T, home string, environment ...string) *terminal {
	file := filepath.Join(home, "orders.csv")
	if err := os.WriteFile(file, []byte("region,amount\nEast,12.50\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	// The limit only ends a test that would hang.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	program := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestAsTheProgram$")
	program.Env = append(environment, "TERM=xterm-256color", "HOME="+home, "TMPDIR="+t.TempDir(), "WEFT_TEST_OPEN="+file)
	device, err := pty.StartWithSize(program, &pty.Winsize{Rows: 24, Cols: 80})
	t.Cleanup(func() {
		cancel()
		_ = program.Wait()
		device.Close()
	})
	if err != nil {
		t.Fatal(err)
	}
	return &terminal{T: t, File: device, program: program}
}

// await reads until the program has written some text.
func (t *terminal) await(text string) {
	t.Helper()
	buffer := make([]byte, 1<<16)
	for !strings.Contains(t.output, text) && !strings.Contains(ansi.Strip(t.output), text) {
		n, err := t.Read(buffer)
		t.output += string(buffer[:n])
		if err != nil {
			t.Fatalf("no %q before %v in\n%s", text, err, ansi.Strip(t.output))
		}
	}
}

func (t *terminal) send(keys string) {
	t.Helper()
	if _, err := t.WriteString(keys); err != nil {
		t.Fatal(err)
	}
}

func TestTheEditorNeverWaitsForTheTerminalsAnswer(t *testing.T) {
	term := openOnTerminal(t, t.TempDir())
	term.await("1 row")
	// The library's blocking question ends with a request for the cursor's position.
	if strings.Contains(term.output, "\x1b[6n") {
		t.Error("the program asked a question that it waits five seconds for")
	}
	const lightAccent = "38;5;26m"
	term.await(ansi.RequestBackgroundColor)
	term.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\")
	term.await(lightAccent)
	term.send("q")
	term.await(ansi.ResetModeAltScreenSaveCursor)
	if err := term.program.Wait(); err != nil {
		t.Error(err)
	}
}

func TestNoColor(t *testing.T) {
	term := openOnTerminal(t, t.TempDir(), "NO_COLOR=1")
	term.await("1 row")
	if strings.Contains(term.output, "38;") || !strings.Contains(term.output, "7m") {
		t.Errorf("want no colour, and a reversed cursor, in %q", term.output)
	}
}

func TestEditsOutliveTheTerminal(t *testing.T) {
	home := t.TempDir()
	term := openOnTerminal(t, home)
	term.await("r rename")
	term.send("d")
	term.await("Deleted 1 row")
	term.Close()
	_ = term.program.Wait()
	openOnTerminal(t, home).await("Unsaved Edits Found")
}
