package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/runner"
)

// largeWith is a file past the size that is always scanned, with some lines after its first rows.
func largeWith(late string) string {
	line := "1,7," + strings.Repeat("x", 400) + "\n"
	return "id,v,pad\n" + strings.Repeat(line, 3000) + late + line
}

func TestARunOfALargeFileIsWhatAScanWouldGive(t *testing.T) {
	const (
		saved = `source_columns: [{source: v, dtype: bigint}], `
		total = `aggregate: true, target_columns: [{target: v, source: v, agg: sum}]}`
		first = `limit_target_end: 1, target_columns: [{target: v, source: v}]}`
	)
	given := files{"wider.csv": largeWith("2,0.5,x\n"), "marked.csv": largeWith("2,n/a,x\n"), "total.csv": largeWith("Subtotal,21000,\n")}
	onEachEngine(t, given, func(t *testing.T, s *site) {
		for _, c := range []struct{ source, rest, want, lost string }{
			{"wider.csv", total, "v\n21007.5\n", "map[]"},
			{"wider.csv", first, "v\n7.0\n", "map[]"},
			{"wider.csv", saved + first, "v\n7\n", "map[v:1]"},
			{"marked.csv", total, "v\n21007\n", "map[v:1]"},
			{"total.csv", saved + total, "v\n21007\n", "map[]"},
		} {
			// A runner of its own has not scanned the file for an earlier case.
			fresh := newSite(t, s.url, files{c.source: given[c.source]})
			report := fresh.run(`{source: ` + c.source + `, target: o.csv, ` + c.rest)
			if got, lost := fresh.text("o.csv"), fmt.Sprint(lostIn(report)); got != c.want || lost != c.lost {
				t.Errorf("%s with %s gives %q and loses %s, want %q and %s", c.source, c.rest, got, lost, c.want, c.lost)
			}
		}
		_, err := s.Run(t.Context(), parse(t, `{source: marked.csv, target: strict.csv, `+total), runner.RunRequest{Strict: true})
		expectError(t, err, `1 value of v ("n/a")`)
		s.expect("strict.csv", "absent")
	})
}
