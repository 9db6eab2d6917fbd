package cli_test

import (
	"bytes"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"weft/cli"
	"weft/engine/enginetest"
)

func TestCommandsTakeConnections(t *testing.T) {
	east, west := enginetest.SQLite(t), enginetest.SQLite(t)
	enginetest.Exec(t, east, "CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT)", "INSERT INTO orders VALUES (1, 'Tea')")
	enginetest.Exec(t, west, "CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT)", "INSERT INTO orders VALUES (1, 'Soup')")
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"config.yaml": "connections:\n  east: {url: " + east + ", read_only: true}\n  down: postgres://ann:hunter2@127.0.0.1:1/shop\n",
		"w.yaml":      "source: orders\nconnection: '{from}'\ntarget: copy\ntarget_connection: '{to}'",
		"pasted.yaml": "source: orders\nconnection: postgres://ann:hunter2@127.0.0.1:1/shop",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("WEFT_CONFIG", "config.yaml")
	t.Setenv("WEFT_CONNECTION_WEST", west)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	for _, c := range []struct {
		args, says string
		status     int
	}{
		{"connections", "postgres://127.0.0.1:1/shop", 0},
		{"connections --json WEST", `"read_only":false,"from":"environment"}]}`, 0},
		{"connections --test east west", "✓ east: 1 table", 0},
		{"connections --test", "✗ the connection down", 1},
		{"connections --test --json down", `"error":"the connection down`, 1},
		{"connections --test typo --connect typo=shpo.sqlite", "there is no file", 1},
		{"connections --tables east", "orders\n", 0},
		{"connections eats", "Did you mean east?", 1},
		{"preview orders --connection east", "Tea", 0},
		{"preview orders --connection east --connect east=" + west, "Soup", 0},
		{"preview orders --db west", "Soup", 0},
		{"preview w.yaml --connection east", "a workflow names its own", 2},
		{"inspect orders --connection west", "Soup", 0},
		{"eval --source orders --connection east upper(item)", "TEA", 0},
		{"map orders orders --connection east --target-connection west", "target_connection: west", 0},
		{"diff orders orders --before-connection east --after-connection west --format csv", "Tea,Soup", 1},
		{"run w.yaml --var from=west --var to=east --connect east=" + west, "east is read-only", 1},
		{"run w.yaml --var from=down --var to=west --log runs.jsonl", "the connection down", 1},
		{"run pasted.yaml --log runs.jsonl", "not its address", 1},
		{"check pasted.yaml --json", "not its address", 1},
	} {
		var said bytes.Buffer
		status := cli.Run(t.Context(), strings.Fields(c.args), cli.Streams{Out: &said, Err: &said}, nil)
		if status != c.status || !strings.Contains(said.String(), c.says) || strings.Contains(said.String(), "hunter2") {
			t.Errorf("%s: status %d, and said %s", c.args, status, &said)
		}
	}
	if log, _ := os.ReadFile("runs.jsonl"); bytes.Count(log, []byte("\n")) != 2 || bytes.Contains(log, []byte("hunter2")) {
		t.Errorf("the log holds %s", log)
	}
}

func TestAServerOffersOnlyTheConnectionsNamedAtItsStart(t *testing.T) {
	for _, name := range []string{"ASKED", "HOME", "KEPT"} {
		t.Setenv("WEFT_CONNECTION_"+name, enginetest.SQLite(t))
	}
	near, far := net.Pipe()
	status := make(chan int)
	args := []string{"mcp", t.TempDir(), "--connect", "asked", "--connect", "given=" + enginetest.SQLite(t), "--db", "home"}
	go func() { status <- cli.Run(t.Context(), args, cli.Streams{In: far, Out: far, Err: os.Stderr}, nil) }()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: near, Writer: near}, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "list_connections"})
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`"name":"\w+"`).FindAllString(result.Content[0].(*mcp.TextContent).Text, -1)
	if got := strings.Join(names, " "); got != `"name":"asked" "name":"given" "name":"home"` {
		t.Errorf("it offers %s", got)
	}
	session.Close()
	<-status
}
