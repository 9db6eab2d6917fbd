// Weft is a terminal mapping editor that compiles its steps to SQL.
package main

import (
	"os"

	"weft/cli"
)

func main() { os.Exit(cli.Main(openEditor)) }
