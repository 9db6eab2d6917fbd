package cli_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"weft/cli"
	"weft/engine/enginetest"
)

// asProgram makes the test binary act as weft.
const asProgram = "WEFT_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main(describeEdit))
	}
	os.Setenv("WEFT_CONFIG", os.DevNull)
	enginetest.Main(m)
}

// describeEdit stands in for the editor, which is above this package.
func describeEdit(_ context.Context, request cli.EditRequest) error {
	_, err := os.Stat(request.Path)
	names := request.Addresses.Names()
	fmt.Printf("edit %q, exists %t, db %q, variables %v, connections %v\n", request.Path, err == nil, request.DB, request.Variables, names)
	return nil
}

func runScripts(t *testing.T, dir string, database func(testing.TB) string) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	weft := func(script *testscript.TestScript, want int, args []string) {
		got, err := 0, script.Exec(program, args...)
		if exit, failed := err.(interface{ ExitCode() int }); failed {
			got = exit.ExitCode()
		} else {
			script.Check(err)
		}
		if got != want {
			script.Fatalf("the exit status is %d, want %d", got, want)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv(asProgram, "1")
			env.Setenv("XDG_STATE_HOME", t.TempDir())
			env.Setenv("WEFT_DB", database(t))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "weft ARGS" must succeed, and "fails STATUS ARGS" must end with that status.
			"weft": func(script *testscript.TestScript, _ bool, args []string) { weft(script, 0, args) },
			"fails": func(script *testscript.TestScript, _ bool, args []string) {
				status, err := strconv.Atoi(args[0])
				script.Check(err)
				weft(script, status, args[1:])
			},
			// "put FILE TEXT" writes text with Go's escapes, for bytes that a script cannot hold.
			"put": func(script *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				script.Check(err)
				script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(text), 0o666))
			},
		},
	})
}

func embedded(testing.TB) string { return "" }

func TestCommands(t *testing.T) { runScripts(t, "testdata", embedded) }

func TestCommandsOnEachEngine(t *testing.T) {
	t.Run("duckdb", func(t *testing.T) { runScripts(t, "testdata/engines", embedded) })
	t.Run("postgres", func(t *testing.T) {
		enginetest.Postgres(t) // A missing server skips here, not in the middle of a script.
		runScripts(t, "testdata/engines", enginetest.Postgres)
	})
	t.Run("trino", func(t *testing.T) {
		enginetest.Trino(t)
		runScripts(t, "testdata/engines", enginetest.Trino)
	})
}
