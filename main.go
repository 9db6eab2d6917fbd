// Weft is a terminal mapping editor that compiles its steps to SQL.
package main

import (
	"os"
	"runtime"

	"weft/cli"
)

func main() {
	// A DuckDB thread that has taken rows keeps one of Go's processors while it works, which would leave the readers none.
	runtime.GOMAXPROCS(2 * runtime.GOMAXPROCS(0))
	os.Exit(cli.Main(openEditor))
}
