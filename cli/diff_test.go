package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"weft/cli"
)

func TestDiffListsEveryDifferenceAndExitsByItsAnswer(t *testing.T) {
	t.Chdir(t.TempDir())
	var many strings.Builder
	for id := range 150 {
		fmt.Fprintf(&many, "%d,x\n", id)
	}
	for name, content := range map[string]string{"none.csv": "id,v\n", "many.csv": "id,v\n" + many.String()} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args, says    string
		status, lines int
	}{
		{"many.csv many.csv --keys id", "", 0, 1},
		{"none.csv many.csv --keys id,v", "", 1, 151},
		{"none.csv many.csv --keys id --limit 2", "more follow", 1, 3},
		{"none.csv many.csv", "--keys id", 2, 0},
		{"none.csv --keys id", "two data files or tables", 2, 0},
	} {
		var out, said bytes.Buffer
		status := cli.Run(t.Context(), strings.Fields("diff --format csv "+c.args), cli.Streams{Out: &out, Err: &said}, nil)
		if lines := strings.Count(out.String(), "\n"); status != c.status || lines != c.lines || !strings.Contains(said.String(), c.says) {
			t.Errorf("%s: status %d, %d lines, and said %s", c.args, status, lines, &said)
		}
	}
}
