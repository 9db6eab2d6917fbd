package cli_test

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestAReaderThatStopsEarlyFailsNoRun(t *testing.T) {
	const workflow = `steps: [{kind: sql, sql: "select * from range(200000)", target: "-"}, {kind: sql, sql: select 1 as n, target: after.csv}]`
	command := program(t, map[string]string{"w.yaml": workflow}, "run", "w.yaml")
	var report strings.Builder
	command.Stderr = &report
	rows, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	readUntil(t, bufio.NewReader(rows), "range")
	must(t, rows.Close())
	must(t, command.Wait())
	if _, err := os.Stat(filepath.Join(command.Dir, "after.csv")); err != nil || !strings.Contains(report.String(), "was closed before") {
		t.Errorf("the later step gave %v, and the report is %q", err, report.String())
	}
}

func TestPipesOnATerminal(t *testing.T) {
	for workflow, want := range map[string]string{
		`{source: "-", target: out.csv}`:                                   "nothing is piped into weft",
		`{source: in.csv, target: "-", target_options: {format: parquet}}`: "parquet is not text",
		`{source: in.csv, target: "-"}`:                                    "]0;x",
	} {
		command := program(t, map[string]string{"w.yaml": workflow, "in.csv": "a\nb\x1b]0;x\a\n"}, "run", "w.yaml")
		terminal, err := pty.Start(command)
		must(t, err)
		shown, _ := io.ReadAll(terminal) // The end of a terminal is an error.
		_ = command.Wait()
		terminal.Close()
		if !strings.Contains(string(shown), want) || strings.Contains(string(shown), "\x1b]") {
			t.Errorf("%s shows %q, want %q", workflow, shown, want)
		}
	}
}
