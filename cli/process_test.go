package cli_test

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"weft/cli"
	"weft/engine/enginetest"
)

// program returns a command that runs weft in a new folder with the given files.
func program(t *testing.T, files map[string]string, args ...string) *exec.Cmd {
	t.Helper()
	path, err := os.Executable()
	must(t, err)
	command := exec.CommandContext(t.Context(), path, args...)
	command.Dir, command.Env = t.TempDir(), append(os.Environ(), asProgram+"=1", "WEFT_DB=", "WEFT_TOKEN=", "TMPDIR="+t.TempDir())
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(command.Dir, name), []byte(text), 0o666))
	}
	return command
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readUntil returns the first line, ended by any control character, that matches.
func readUntil(t *testing.T, in *bufio.Reader, pattern string) []string {
	t.Helper()
	var seen []byte
	for wanted := regexp.MustCompile(pattern + `[\r\n]`); ; {
		next, err := in.ReadByte()
		if err != nil {
			t.Fatalf("no %s in %q", pattern, seen)
		}
		seen = append(seen, next)
		if found := wanted.FindStringSubmatch(string(seen)); found != nil {
			return found
		}
	}
}

func TestARunShowsProgressOnATerminalAndCtrlCCancelsIt(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		endless := `{name: slow, target: out.csv, kind: sql, sql: "` + enginetest.Endless(url) + `"}`
		command := program(t, map[string]string{"w.yaml": endless, "out.csv": "old\n"}, "run", "w.yaml", "--db", url)
		terminal, err := pty.Start(command)
		must(t, err)
		defer terminal.Close()
		shown := bufio.NewReader(terminal)
		readUntil(t, shown, `slow: writing out.csv`)
		_, err = terminal.WriteString("\x03")
		must(t, err)
		readUntil(t, shown, `cancelled`)
		_ = command.Wait()
		files, _ := os.ReadDir(command.Dir)
		kept, _ := os.ReadFile(filepath.Join(command.Dir, "out.csv"))
		if command.ProcessState.ExitCode() != 1 || len(files) != 2 || string(kept) != "old\n" {
			t.Errorf("%v left %v, and the target holds %q", command.ProcessState, files, kept)
		}
	})
}

func TestATerminalGetsNoEscapeSequenceOfTheData(t *testing.T) {
	for _, format := range []string{"table", "csv", "json"} {
		command := program(t, map[string]string{"in.csv": "a\x1b[2J\nb\x1b]0;x\a\u009b2J\n"}, "preview", "in.csv", "--format", format)
		command.Env = append(command.Env, "NO_COLOR=1")
		terminal, err := pty.Start(command)
		must(t, err)
		shown, _ := io.ReadAll(terminal) // The end of a terminal is an error.
		must(t, command.Wait())
		terminal.Close()
		if bytes.ContainsAny(shown, "\x1b\a\u009b") || !bytes.Contains(shown, []byte("]0;x")) {
			t.Errorf("%s shows %q", format, shown)
		}
	}
}

func TestServePrintsItsTokenAndStopsOnInterrupt(t *testing.T) {
	command := program(t, map[string]string{"w.yaml": "name: s\n"}, "serve", "--port", "0")
	output, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	said := bufio.NewReader(output)
	token, address := readUntil(t, said, `Token: (\w+)`)[1], readUntil(t, said, `http://127\.0\.0\.1:\d+/v1`)[0]
	for given, want := range map[string]string{token: `{"workflows":["w.yaml"]}`, "": "Bearer TOKEN"} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, strings.TrimSpace(address)+"/workflows", nil)
		must(t, err)
		request.Header.Set("Authorization", "Bearer "+given)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.Contains(string(body), want) {
			t.Errorf("with the token %q: %s", given, body)
		}
	}
	must(t, command.Process.Signal(os.Interrupt))
	must(t, command.Wait())
}

func TestMCPSpeaksOnStandardInputAndOutput(t *testing.T) {
	command := program(t, map[string]string{"in.csv": "n\n1\n2\n", "w.yaml": "source: in.csv\ntarget: out.csv\n"}, "mcp", "--allow-run")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	must(t, err)
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "run", Arguments: map[string]string{"path": "w.yaml"}})
	must(t, err)
	must(t, session.Close())
	if written, _ := os.ReadFile(filepath.Join(command.Dir, "out.csv")); result.IsError || string(written) != "n\n1\n2\n" {
		t.Errorf("%v wrote %q", result.Content[0], written)
	}
}

func TestServersRefuseToStartAsASuperuser(t *testing.T) {
	for _, command := range []string{"serve", "mcp"} {
		var said strings.Builder
		streams := cli.Streams{In: strings.NewReader(""), Out: &said, Err: &said}
		status := cli.Run(t.Context(), []string{command, t.TempDir(), "--db", enginetest.Postgres(t)}, streams, describeEdit)
		if status != 1 || !strings.Contains(said.String(), "--allow-privileged-role") {
			t.Errorf("%s ended with %d and said %s", command, status, &said)
		}
	}
}
