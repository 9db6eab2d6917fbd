// Weft is a terminal mapping editor that compiles its steps to SQL.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"weft/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// The first signal cancels the work; a second ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, openEditor))
}
