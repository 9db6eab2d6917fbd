// Command bench measures weft against hand-written SQL and other tools, on TPC-H's lineitem table.
// Run it from the project's folder: go run ./bench
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// bench holds the settings of a measurement.
type bench struct {
	ctx    context.Context
	dir    string
	scale  float64
	rounds int
}

type group struct {
	name    string
	measure func(*bench)
}

var groups = []group{
	{"files", (*bench).files}, {"peers", (*bench).miller}, {"postgres", (*bench).postgres},
	{"workbooks", (*bench).workbooks}, {"first", (*bench).firstRows}, {"subqueries", (*bench).subqueries},
	{"expectations", (*bench).expectations}, {"mariadb", (*bench).mariadb}, {"records", (*bench).records},
	{"memory", (*bench).memory}, {"editor", (*bench).editor}, {"explore", (*bench).explore}, {"compile", (*bench).compile},
}

func main() {
	log.SetFlags(0)
	if statements := os.Getenv(baselineSQL); statements != "" {
		check(execute(context.Background(), statements))
		return
	}
	b := &bench{}
	flag.StringVar(&b.dir, "dir", filepath.Join(os.TempDir(), "weft-bench"), "the folder that keeps the data for next time")
	flag.Float64Var(&b.scale, "scale", 1, "the TPC-H scale; 1 is six million rows")
	flag.IntVar(&b.rounds, "rounds", 5, "how often each program runs")
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	only := flag.String("only", "", "the groups to measure, of "+strings.Join(names, ", "))
	flag.Parse()
	var stop func()
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b.prepare()
	fmt.Printf("scale %g, %d cores, medians of %d rounds\n", b.scale, runtime.NumCPU(), b.rounds)
	for _, g := range groups {
		if *only == "" || slices.Contains(strings.Split(*only, ","), g.name) {
			fmt.Printf("\n%s\n", g.name)
			g.measure(b)
		}
	}
}

func (b *bench) prepare() {
	b.dir = must(filepath.Abs(filepath.Join(b.dir, fmt.Sprint("scale-", b.scale))))
	check(os.MkdirAll(b.dir, 0o750))
	build := exec.CommandContext(b.ctx, "go", "build", "-o", b.path("weft"), "weft")
	build.Stderr = os.Stderr
	check(build.Run())
	b.generate()
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// check panics, so that deferred calls still stop the server.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
