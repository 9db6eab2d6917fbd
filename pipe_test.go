//go:build unix

package main

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

func TestTheEditorTakesRowsFromAPipeAndKeysFromTheTerminal(t *testing.T) {
	// The limit only ends a test that would hang.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	program := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestAsTheProgram$")
	program.Env = []string{"TERM=xterm-256color", "HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "WEFT_TEST_OPEN=-"}
	program.Dir = t.TempDir()
	program.Stdin = strings.NewReader("region,amount\nEast,12.50\n")
	device, err := pty.StartWithAttrs(program, &pty.Winsize{Rows: 24, Cols: 80}, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	term := &terminal{T: t, File: device, program: program}
	term.await("1 row")
	term.send("q")
	if err := program.Wait(); err != nil {
		t.Error(err)
	}
}
