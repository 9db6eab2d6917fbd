package main

import (
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"weft/model"
	"weft/runner"
)

func (b *bench) compare(name string, subject, baseline func() time.Duration) {
	var own, other []time.Duration
	for range b.rounds {
		own, other = append(own, subject()), append(other, baseline())
	}
	x, y := median(own), median(other)
	fmt.Printf("  %-34s %5.2f×  %v / %v\n", name, x.Seconds()/y.Seconds(), x.Round(10*time.Microsecond), y.Round(10*time.Microsecond))
}

// editor measures what a person waits for.
func (b *bench) editor() {
	b.compare("first rows, against 1,000 rows",
		func() time.Duration { return b.launch("lineitem.csv") }, func() time.Duration { return b.launch("small.csv") })

	kept, fresh := must(runner.New(runner.Options{Dir: b.dir, Interactive: true})), must(runner.New(runner.Options{Dir: b.dir}))
	defer kept.Close()
	defer fresh.Close()
	workflow := must(model.Parse([]byte(summary.flow("lineitem.csv", "weft.csv")))).Workflow
	want := fmt.Sprint(must(kept.Preview(b.ctx, workflow, runner.PreviewRequest{})).Rows)
	waitUntilIdle()
	edits := 0
	previewBy := func(r *runner.Runner) func() time.Duration {
		return func() time.Duration {
			edits++
			workflow.Steps[0].Having = fmt.Sprintf("result.quantity > %d", edits)
			result := must(r.Preview(b.ctx, workflow, runner.PreviewRequest{}))
			if fmt.Sprint(result.Rows) != want {
				log.Panic("the previews differ")
			}
			return result.Elapsed
		}
	}
	b.compare("reading again, against an edit", previewBy(fresh), previewBy(kept))
}

// launch opens the editor on a terminal, and waits for the price of the file's fifth row, which only the preview shows.
func (b *bench) launch(file string) time.Duration {
	price := b.field(file, 5, priceField)
	start := time.Now()
	t := b.openEditor(file)
	defer t.close()
	t.waitFor(price)
	return time.Since(start)
}

// The positions of two of lineitem's fields.
const orderField, priceField = 0, 5

// field returns a value of a CSV file's row, counted from 1.
func (b *bench) field(file string, row, position int) string {
	line := must(b.command(program{args: []string{"sed", "-n", fmt.Sprintf("%d{p;q}", row+1), file}}).Output())
	return strings.Split(string(line), ",")[position]
}

// explore times the work that goes through all the rows, and the keys that are pressed meanwhile.
func (b *bench) explore() {
	const file = "lineitem.csv"
	lines := strings.Fields(string(must(b.command(program{args: []string{"wc", "-l", file}}).Output())))[0]
	rows := must(strconv.Atoi(lines)) - 1
	price, farOrder := b.field(file, 5, priceField), b.field(file, rows*5/6, orderField)
	t := b.openEditor(file)
	defer t.close()
	t.waitFor(price)
	t.press("\t")
	t.timeKeys("reading and counting", message.NewPrinter(language.English).Sprintf("rows of %d", rows))
	for _, search := range [][2]string{{"a first search, without a match", "no such text"}, {"a search for a row far down", farOrder}} {
		t.press("g./" + search[1] + "\r")
		t.waitFor("searching…")
		// The title gives a time again once the search has ended.
		t.timeKeys(search[0], " ms")
	}
	// The cursor is no longer among the first rows, whose positions timeKeys waits for.
	t.press("g./nor this\r")
	t.waitFor("searching…")
	start := time.Now()
	t.waitFor(" ms")
	fmt.Printf("  %-34s %5.1f s\n", "another without a match", time.Since(start).Seconds())
	t.press("$.f")
	start = time.Now()
	t.waitFor("commonest")
	fmt.Printf("  %-34s %5.1f s\n", "a frequency table of the comments", time.Since(start).Seconds())
}

// timeKeys moves the cursor until the outcome of some work is drawn, and times each key from the terminal and back to it.
func (t *terminal) timeKeys(name, outcome string) {
	// The pause is no multiple of the time between frames, so that keys fall anywhere between two.
	const pause = 37 * time.Millisecond
	moves := []struct{ key, position string }{{"j", "2/200"}, {"k", "1/200"}}
	start := time.Now()
	var waits []time.Duration
	for drawn := t.waitAtMost(pause, outcome); drawn != outcome; {
		move, pressed := moves[len(waits)%2], time.Now()
		t.press(move.key)
		drawn = t.waitFor(outcome, move.position)
		waits = append(waits, time.Since(pressed))
		if drawn != outcome {
			drawn = t.waitAtMost(pause, outcome)
		}
	}
	fmt.Printf("  %-34s %5.1f s", name, time.Since(start).Seconds())
	defer fmt.Println()
	if len(waits) == 0 {
		return
	}
	slices.Sort(waits)
	milliseconds := func(share float64) float64 { return waits[int(share*float64(len(waits)-1))].Seconds() * 1000 }
	fmt.Printf("   %4d keys: median %4.1f ms, 95th percentile %4.1f ms, slowest %5.1f ms",
		len(waits), milliseconds(0.5), milliseconds(0.95), milliseconds(1))
}

// waitUntilIdle waits for the runner's background reading to end.
func waitUntilIdle() {
	const interval = time.Second
	used := func() time.Duration {
		var usage syscall.Rusage
		check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for before := time.Duration(0); used()-before > interval/20; time.Sleep(interval) {
		before = used()
	}
}

// compile shows that checking and compiling grow in line with the columns.
func (b *bench) compile() {
	r := must(runner.New(runner.Options{Dir: b.dir}))
	defer r.Close()
	wide := func(count int) func() time.Duration {
		step := model.Step{Source: "small.csv"}
		for i := range count {
			expression := fmt.Sprintf("case((table.l_quantity > %d, func.round(table.l_extendedprice * table.l_tax, 2)), else_=func.length(table.l_comment))", i)
			step.TargetColumns = append(step.TargetColumns, model.TargetColumn{Target: fmt.Sprint("c", i), Expression: expression, DType: "numeric(18,2)"})
		}
		workflow := model.Workflow{Steps: []model.Step{step}}
		return func() time.Duration {
			start := time.Now()
			must(r.Check(b.ctx, workflow))
			must(r.SQL(b.ctx, workflow, ""))
			return time.Since(start)
		}
	}
	b.compare("1,000 columns, against 100", wide(1000), wide(100))
}
