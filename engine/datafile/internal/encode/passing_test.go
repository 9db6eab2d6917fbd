package encode

import (
	"bufio"
	"slices"
	"strings"
	"testing"
)

func TestPassingGivesTheSameFileWhereverItsPiecesEnd(t *testing.T) {
	const given = "\"a\",-1,\"\"\n\"x,\"\"y\"\"\n\",,=1+1\n\"=a,b\",\"2\",\"\"\"\"\n"
	const want = "a,-1,\"\"\n\"x,\"\"y\"\"\n\",,'=1+1\n\"'=a,b\",2,\"\"\"\"\n"
	for size := 1; size <= len(given); size++ {
		var file strings.Builder
		csv := &CSV{Out: bufio.NewWriter(&file), Delimiter: ",", LineEnd: "\n", Formulas: suspicious, Textual: []bool{true, false, true}}
		passing := &Passing{CSV: csv}
		for piece := range slices.Chunk([]byte(given), size) {
			if _, err := passing.Write(piece); err != nil {
				t.Fatal(err)
			}
		}
		if err := csv.Close(); err != nil || file.String() != want || csv.Escaped != 2 {
			t.Errorf("in pieces of %d: %q with %d escaped, %v", size, file.String(), csv.Escaped, err)
		}
	}
}
