package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// program is a command line, with any further environment.
type program struct {
	args, env []string
	// before, if set, is run first each time, and is not measured.
	before *program
}

// cost is what a run took. peak is the process's most memory, in megabytes.
type cost struct {
	wall, cpu time.Duration
	peak      int64
}

func (b *bench) duckdb(statements string) program {
	return program{args: []string{must(os.Executable())}, env: []string{baselineSQL + "=" + statements}}
}

func (b *bench) weft(flow string, flags ...string) program {
	name := fmt.Sprintf("job-%08x.yaml", crc32.ChecksumIEEE([]byte(flow)))
	check(os.WriteFile(b.path(name), []byte(flow), 0o600))
	return program{args: append([]string{b.path("weft"), "run", name}, flags...)}
}

func (b *bench) command(p program) *exec.Cmd {
	command := exec.CommandContext(b.ctx, p.args[0], p.args[1:]...)
	command.Dir, command.Env = b.dir, append(os.Environ(), p.env...)
	return command
}

func (b *bench) time(p program) cost {
	if p.before != nil {
		b.time(*p.before)
	}
	command, start := b.command(p), time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		log.Panicf("%v: %v\n%s", p, err, output)
	}
	state := command.ProcessState
	return cost{wall: time.Since(start), cpu: state.UserTime() + state.SystemTime(), peak: state.SysUsage().(*syscall.Rusage).Maxrss >> 10}
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func medianCost(costs []cost) cost {
	var walls, cpus []time.Duration
	var peaks []int64
	for _, c := range costs {
		walls, cpus, peaks = append(walls, c.wall), append(cpus, c.cpu), append(peaks, c.peak)
	}
	return cost{wall: median(walls), cpu: median(cpus), peak: median(peaks)}
}

// race runs two programs in turns, and prints the median of the first's time over the second's.
func (b *bench) race(name string, rounds int, subject, baseline program) {
	var own, other []cost
	var ratios []float64
	for range rounds {
		x, y := b.time(subject), b.time(baseline)
		own, other, ratios = append(own, x), append(other, y), append(ratios, x.wall.Seconds()/y.wall.Seconds())
	}
	x, y := medianCost(own), medianCost(other)
	fmt.Printf("  %-44s %5.2f×  %6.2f s / %6.2f s   cpu %6.2f s / %6.2f s   peak %4d MB / %4d MB\n",
		name, median(ratios), x.wall.Seconds(), y.wall.Seconds(), x.cpu.Seconds(), y.cpu.Seconds(), x.peak, y.peak)
}

// sameBytes ends the measurement if weft's result differs from the baseline's.
func (b *bench) sameBytes() { b.time(program{args: []string{"cmp", "weft.csv", "baseline.csv"}}) }

// sameValues is sameBytes for a tool that computes in floats, and so spells numbers otherwise.
func (b *bench) sameValues() {
	b.time(b.duckdb(`CREATE MACRO cell(x) AS coalesce(CAST(CAST(TRY_CAST(x AS double) AS float) AS text), x);
		CREATE MACRO content(f) AS TABLE SELECT cell(COLUMNS(*)) FROM read_csv(f, all_varchar = true);
		SELECT error('the results differ') FROM ((FROM content('peer.csv') EXCEPT ALL FROM content('baseline.csv'))
			UNION ALL (FROM content('baseline.csv') EXCEPT ALL FROM content('peer.csv')))`))
}
