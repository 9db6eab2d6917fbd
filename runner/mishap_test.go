package runner_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

// The test program runs a workflow in a process of its own when these are set.
const (
	childDir      = "WEFT_TEST_DIR"
	childDB       = "WEFT_TEST_DB"
	childFlow     = "WEFT_TEST_FLOW"
	childDiskFull = "WEFT_TEST_DISK_FULL"
)

func runAsChild() {
	if os.Getenv(childDiskFull) != "" {
		signal.Ignore(syscall.SIGXFSZ)
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20})
	}
	document, _ := model.Parse([]byte(os.Getenv(childFlow)))
	r, err := runner.New(runner.Options{DB: os.Getenv(childDB), Dir: os.Getenv(childDir)})
	if err == nil {
		_, err = r.Run(context.Background(), document.Workflow, runner.RunRequest{Progress: func(p runner.Progress) { fmt.Println(p.Doing) }})
		r.Close()
	}
	fmt.Println("ended:", err)
	os.Exit(0)
}

func (s *site) child(flow string, settings ...string) *exec.Cmd {
	command := exec.CommandContext(s.t.Context(), os.Args[0])
	command.Env = append(append(os.Environ(), childDir+"="+s.dir, childDB+"="+s.url, childFlow+"="+flow), settings...)
	return command
}

var mishapFiles = files{"old.csv": stock["old.csv"], "n.csv": numbers(2000)}

// endless has eight billion rows to write.
func endless(target string) string {
	return `{kind: sql, tables: {t: n.csv}, sql: "select a.n + b.n + c.n as n from t a, t b, t c", target: ` + target + `}`
}

// survives checks that a mishap leaves a file and a table as they were, and that the next run leaves no litter.
func survives(t *testing.T, url string, targets []string, mishap func(s *site, target string)) {
	t.Helper()
	for _, target := range targets {
		s := newSite(t, url, mishapFiles)
		s.run(`{source: old.csv, target: ` + target + `}`)
		before := s.belongings()
		mishap(s, target)
		s.expect(target, oldStock)
		s.run(`{source: old.csv, source_where: table.qty == 1, target: ` + target + `}`)
		s.expect(target, "sku,qty; a,1")
		if after := s.belongings(); !slices.Equal(after, before) {
			t.Errorf("before: %v, after: %v", before, after)
		}
		if enginetest.IsTrino(url) {
			// A query there outlives its client.
			enginetest.Await(t, enginetest.Open(t, url),
				"SELECT query_id FROM system.runtime.queries WHERE state = 'RUNNING' AND regexp_like(query, 'a[.]n [+] b[.]n [+] c[.]n as n from t a')")
		}
	}
}

var fileAndTable = []string{"out.csv", "stock"}

// belongings lists the site's tables and files.
func (s *site) belongings() []string {
	s.t.Helper()
	names, err := s.Tables(s.t.Context(), "")
	if enginetest.IsTrino(s.url) {
		// Scratch tables are real ones there, which Tables leaves out.
		names = s.ask("SHOW TABLES")
	}
	if err == nil {
		err = filepath.WalkDir(s.dir, func(path string, _ fs.DirEntry, err error) error {
			names = append(names, path)
			return err
		})
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return names
}

const dropOthers = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"

func TestAKilledRunLeavesTheOldTarget(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		survives(t, url, fileAndTable, func(s *site, target string) {
			command := s.child(endless(target))
			output, err := command.StdoutPipe()
			if err != nil || command.Start() != nil {
				t.Fatal("the run did not start", err)
			}
			lines := bufio.NewScanner(output)
			for reports := 0; reports < 2 && lines.Scan(); {
				if strings.HasPrefix(lines.Text(), "writing") {
					reports++
				}
			}
			if err := command.Process.Kill(); err != nil || command.Wait() == nil {
				t.Fatal("the run was not killed", err, lines.Text())
			}
			if s.Engine() == "postgres" && enginetest.PostgresMajor(t) < 14 {
				// Such a server does not notice until the statement ends.
				s.ask(dropOthers + " AND state = 'active'")
			}
		})
	})
}

func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		survives(t, url, []string{"out.csv"}, func(s *site, target string) {
			output, err := s.child(`{kind: sql, tables: {t: n.csv}, sql: "select a.n * b.n as n from t a, t b where b.n <= 200", target: `+target+`}`, childDiskFull+"=1").Output()
			if !strings.Contains(strings.ToLower(string(output)), "too large") {
				t.Errorf("the run gave %s, %v", output, err)
			}
		})
	})
}

func TestALateErrorLeavesTheOldTarget(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		survives(t, url, fileAndTable, func(s *site, target string) {
			_, err := s.tryRun(`{source: n.csv, target: ` + target + `, target_columns: [{target: n, sequence: {end: 1999}}]}`)
			expectError(t, err, "would pass its end")
		})
	})
}

// whileWriting runs an endless step, and calls act once it is writing.
func whileWriting(ctx context.Context, s *site, target string, act func()) error {
	act = sync.OnceFunc(act)
	_, err := s.Run(ctx, parse(s.t, endless(target)), runner.RunRequest{Progress: func(p runner.Progress) {
		if strings.HasPrefix(p.Doing, "writing") {
			act()
		}
	}})
	return err
}

func TestCancellingLeavesTheOldTarget(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		survives(t, url, fileAndTable, func(s *site, target string) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if err := whileWriting(ctx, s, target, cancel); !errors.Is(err, context.Canceled) {
				t.Errorf("the run gave %v", err)
			}
		})
	})
}

func TestADroppedConnectionLeavesTheOldTarget(t *testing.T) {
	url := enginetest.Postgres(t)
	survives(t, url, fileAndTable, func(s *site, target string) {
		other := enginetest.Open(t, url)
		expectError(t, whileWriting(t.Context(), s, target, func() {
			if _, err := engine.Rows(t.Context(), other, dropOthers); err != nil {
				t.Error(err)
			}
		}), "connection to PostgreSQL was lost")
	})
}

func TestAStepsTablesChangeTogetherOrNotAtAll(t *testing.T) {
	onEachEngine(t, stock, func(t *testing.T, s *site) {
		s.run(`steps: [{source: old.csv, target: wide, target_columns: [{target: sku, source: sku}, {target: qty, source: qty, dtype: numeric}]}, {source: old.csv, target: narrow}]`)
		_, err := s.tryRun(`{source: halves.csv, write: append, target: wide, routes: [{name: all, where: result.qty > 0, target: narrow}]}`)
		if enginetest.IsTrino(s.url) {
			expectError(t, err, "would not commit together")
		} else {
			expectError(t, err, "cannot hold")
		}
		s.expect("wide", oldStock)
	})
}

func TestALockedDatabaseIsNamed(t *testing.T) {
	s := newSite(t, enginetest.DuckDB(t), mishapFiles)
	s.run(loadStock)
	command := s.child(endless("other"))
	output, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("the other run did not start", err)
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "writing") {
			break
		}
	}
	_, err = s.tryRun(loadStock)
	expectError(t, err, "locked by another program")
	if command.Process.Kill() != nil || command.Wait() == nil {
		t.Error("the other run had ended")
	}
}

func TestAnUnreachableServerIsNamedWithoutItsPassword(t *testing.T) {
	s := newSite(t, "postgres://user:hunter2@/db?host="+t.TempDir(), stock)
	_, err := s.tryRun(loadStock)
	if expectError(t, err, "cannot connect to PostgreSQL"); strings.Contains(fmt.Sprint(err), "hunter2") {
		t.Error("the password is shown")
	}
}
