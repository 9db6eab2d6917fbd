package main

import (
	"bytes"
	"fmt"
	"log"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"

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
	start := time.Now()
	command := b.command(program{args: []string{b.path("weft"), file}, env: []string{"TERM=xterm-256color", "XDG_STATE_HOME=" + b.dir}})
	terminal := must(pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 200}))
	defer terminal.Close()
	price := strings.Split(string(must(b.command(program{args: []string{"sed", "-n", "6{p;q}", file}}).Output())), ",")[5]
	var screen []byte
	for buffer := make([]byte, 1<<16); !bytes.Contains(screen, []byte(price)); {
		screen = append(screen, buffer[:must(terminal.Read(buffer))]...)
	}
	elapsed := time.Since(start)
	check(command.Process.Kill())
	_ = command.Wait()
	return elapsed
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
