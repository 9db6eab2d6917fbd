package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"weft/cli"
	"weft/engine/enginetest"
	"weft/runner"
)

func inLoggedFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	for name, content := range map[string]string{
		"a.csv": "n\n1\nx\n",
		"w.yaml": "steps:\n- {name: first, source: a.csv, target: r.xlsx, target_options: {sheet: s}}\n" +
			"- {name: second, source: a.csv, target: out.csv, target_columns: [{source: n, target: n, dtype: integer}]}\n",
		"quick.yaml": "{source: a.csv, target: 'out{v}.csv'}",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func runCommand(ctx context.Context, args string) (status int, said string) {
	var out strings.Builder
	status = cli.Run(ctx, strings.Fields("run "+args), cli.Streams{Out: &out, Err: &out}, nil)
	return status, out.String()
}

// loggedRuns spells each line of runs.jsonl.
func loggedRuns(t *testing.T) (runs []string) {
	t.Helper()
	content, _ := os.ReadFile("runs.jsonl")
	for line := range strings.Lines(string(content)) {
		var run struct {
			Steps []struct {
				Name    string
				Rows    int
				Written []runner.Written
				Lost    []struct{ Count int }
			}
			Failed                   *struct{ Step string }
			Started                  time.Time
			Workflow, Outcome, Error string
		}
		if err := json.Unmarshal([]byte(line), &run); err != nil || run.Started.IsZero() || !strings.HasSuffix(run.Workflow, ".yaml") {
			t.Fatalf("%v in %s", err, line)
		}
		if strings.Contains(line, "hunter2") || (run.Error == "") != (run.Outcome == "done") {
			t.Errorf("a password, or no cause, in %s", line)
		}
		for _, step := range run.Steps {
			run.Outcome += fmt.Sprintf(" %s:%d→%s−%d", step.Name, step.Rows, step.Written[0].Place(), len(step.Lost))
		}
		if run.Failed != nil {
			run.Outcome += " at " + run.Failed.Step
		}
		runs = append(runs, run.Outcome)
	}
	return runs
}

func TestTheLogHasALineForEveryRun(t *testing.T) {
	inLoggedFolder(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	runCommand(t.Context(), "w.yaml --log runs.jsonl --var key=hunter2")
	runCommand(t.Context(), "w.yaml --log runs.jsonl --strict")
	runCommand(cancelled, "w.yaml --log runs.jsonl")
	runCommand(t.Context(), "absent.yaml --log runs.jsonl")
	runCommand(t.Context(), "w.yaml --log runs.jsonl --db postgres://me:hunter2@[bad")
	want := "done first:2→r.xlsx[s]−0 second:2→out.csv−1; failed first:2→r.xlsx[s]−0 at second; cancelled; failed; failed at first"
	if got := strings.Join(loggedRuns(t), "; "); got != want {
		t.Errorf("the log has\n  %s\nwant\n  %s", got, want)
	}
}

func TestTheLogHasNoPasswordOfAServer(t *testing.T) {
	url := enginetest.Postgres(t)
	inLoggedFolder(t)
	separator := "?"
	if strings.Contains(url, "?") {
		separator = "&"
	}
	runCommand(t.Context(), "w.yaml --log runs.jsonl --db "+url+separator+"password=hunter2&dbname=absent")
	if got := loggedRuns(t); len(got) != 1 || !strings.HasPrefix(got[0], "failed") {
		t.Errorf("the log has %q", got)
	}
}

func TestRunsAtOnceShareALog(t *testing.T) {
	inLoggedFolder(t)
	var runs sync.WaitGroup
	for i := range 4 {
		runs.Go(func() { runCommand(t.Context(), fmt.Sprint("quick.yaml --log runs.jsonl --var v=", i)) })
	}
	runs.Wait()
	if got := loggedRuns(t); len(got) != 4 {
		t.Errorf("the log has %q", got)
	}
}

func TestALogThatCannotBeKeptStopsTheRun(t *testing.T) {
	inLoggedFolder(t)
	for log, why := range map[string]string{
		"absent/runs.jsonl": "nothing was run", ".": "nothing was run", "w.yaml": "no log", "a.csv": "no log", "-": "a file's name",
		"runs.jsonl --dry-run": "takes no --log",
	} {
		status, said := runCommand(t.Context(), "w.yaml --log "+log)
		if entries, _ := os.ReadDir("."); status == 0 || !strings.Contains(said, why) || len(entries) != 3 {
			t.Errorf("--log %s ended with %d, left %v and said %s", log, status, entries, said)
		}
	}
}
