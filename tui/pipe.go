package tui

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/charmbracelet/x/term"

	"weft/engine/datafile"
	"weft/model"
)

// takePipe makes piped rows the source -, and returns the terminal from which keys come instead.
func takePipe(ctx context.Context, options *Options) (keyboard *os.File, err error) {
	if !term.IsTerminal(os.Stdout.Fd()) || term.IsTerminal(os.Stdin.Fd()) {
		return os.Stdin, nil
	}
	if keyboard, err = os.Open("/dev/tty"); err != nil {
		return os.Stdin, nil //nolint:nilerr // Run says that there is no terminal.
	}
	rows := bufio.NewReader(os.Stdin)
	if options.Path == "" || options.Path == model.Pipe {
		options.Path = model.Pipe
		// The command before the pipe may fail, or ask for a password, and needs the terminal until its rows start.
		if err := awaitStart(ctx, rows); err != nil {
			return nil, errors.Join(err, keyboard.Close())
		}
	}
	options.Input = datafile.NewSpool(rows)
	return keyboard, nil
}

func awaitStart(ctx context.Context, rows *bufio.Reader) error {
	started := make(chan error, 1)
	go func() {
		_, err := rows.Peek(1)
		started <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-started:
		if errors.Is(err, io.EOF) {
			return datafile.ErrEmptyInput
		} else if err != nil {
			return fmt.Errorf("cannot read standard input: %w", err)
		}
		return nil
	}
}
