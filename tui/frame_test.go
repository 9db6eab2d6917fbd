package tui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"weft/tui/internal/story"
)

// wideStep maps some columns of a query that runs for as long as it is let.
func wideStep(columns int) string {
	var selected, listed, mapped []string
	for i := range columns {
		selected = append(selected, fmt.Sprintf("x + %d AS c%[1]d", i))
		listed = append(listed, fmt.Sprintf("  - {source: c%d, dtype: bigint}\n", i))
		mapped = append(mapped, fmt.Sprintf("  - {target: c%d, source: c%[1]d, dtype: bigint}\n", i))
	}
	return fmt.Sprintf("kind: sql\nsql: SELECT %s FROM (SELECT sum(n) AS x FROM range(1000000000000) t(n))\nsource_columns:\n%starget_columns:\n%s",
		strings.Join(selected, ", "), strings.Join(listed, ""), strings.Join(mapped, ""))
}

// BenchmarkKeyToFrame times a key from its message to the finished frame, while DuckDB works on the preview.
// Keys come at a keyboard's repeat rate, and ns/op is the median.
func BenchmarkKeyToFrame(b *testing.B) {
	const repeat = time.Second / 30
	for _, keys := range []struct{ name, there, back string }{{"move", "j", "k"}, {"edit", "J", "K"}} {
		for _, columns := range []int{10, 1600} {
			b.Run(fmt.Sprintf("%s/%d columns", keys.name, columns), func(b *testing.B) {
				s := story.New(b, story.Files{"w.yaml": wideStep(columns)})
				s.Held = true
				s.Start("w.yaml").Resize(160, 50).Until("✓ c0")
				var times []time.Duration
				for b.Loop() {
					s.Poll()
					time.Sleep(repeat)
					start := time.Now()
					s.Press([]string{keys.there, keys.back}[len(times)%2])
					times = append(times, time.Since(start))
				}
				s.Sees("Reading…")
				slices.Sort(times)
				b.ReportMetric(float64(times[len(times)/2]), "ns/op")
				b.ReportMetric(float64(times[len(times)*95/100]), "p95-ns/op")
			})
		}
	}
}
