package bridge_test

import (
	"os"
	"path/filepath"
	"testing"

	"weft/engine/enginetest"
)

func TestAFileGoesStraightInUnlessARowIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		dir := t.TempDir()
		load := func(rows, settings string) error {
			same(t, "writing the file", os.WriteFile(filepath.Join(dir, "in.csv"), []byte("k,d\n"+rows), 0o600), nil)
			_, err := run(t, dir, url, "source: in.csv, target: t, target_connection: there, "+settings)
			return err
		}
		same(t, "a new table", load("a,1.5\n", ""), nil)
		holds(t, url, "SELECT k FROM t WHERE d = 1.5", "a")
		enginetest.Exec(t, url, "DROP TABLE t", "CREATE TABLE t (k varchar(9) NOT NULL PRIMARY KEY, d decimal(3,1))")
		same(t, "an append", load("a,1\nb,2\n", "write: append"), nil)
		fails(t, load("c,1\nc,2\n", ""), "the rows repeat")
		fails(t, load("c,1.25\n", ""), "cannot hold")
		fails(t, load(",1\n", "write: append"), "is required")
		holds(t, url, "SELECT k FROM t", "a / b")
		same(t, "an overwrite", load("c,1\n", ""), nil)
		holds(t, url, "SELECT k FROM t", "c")

		numbered := "k integer PRIMARY KEY"
		if isMySQL(url) {
			numbered += " AUTO_INCREMENT"
		}
		enginetest.Exec(t, url, "DROP TABLE t", "CREATE TABLE t ("+numbered+", d integer, FOREIGN KEY (d) REFERENCES t (k))")
		fails(t, load("1,1\n,1\n", "write: append"), "is required")
		fails(t, load("1,1\n2,3\n", "write: append"), "which lacks")
		same(t, "a child before its parent", load("1,2\n2,2\n", "write: append"), nil)
		holds(t, url, "SELECT k FROM t ORDER BY k", "1 / 2")
	})
}

func TestATableGivesTheSameFileWithOrWithoutTheEngine(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		dir := t.TempDir()
		mustWrite(t, url, values("s, f, d, b, z", `('=1+1', 1e-7, 0.50::decimal(2,2), true, TIMESTAMPTZ '2024-01-02 03:04:05.5'),
			('', 1e15, -0.01, NULL, NULL), ('a\b', -0.0, 0, false, NULL), ('x,"y"' || chr(10), 123456789.125, NULL, NULL, NULL)`), "")
		enginetest.Exec(t, url, "INSERT INTO t (b) VALUES (2)")
		var files []string
		for _, settings := range []string{"", "source_where: 1 == 1"} {
			report, err := run(t, dir, url, "source: t, connection: there, target: out.csv, "+settings)
			if err != nil {
				t.Fatal(err)
			}
			same(t, "rows, escaped and lost", [3]int64{report.Rows, report.Written[0].Escaped, report.Lost[0].Count}, [3]int64{5, 1, 1})
			files = append(files, string(must(os.ReadFile(filepath.Join(dir, "out.csv")))))
		}
		same(t, "the file", files[0], files[1])
	})
}
