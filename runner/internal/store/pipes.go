package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"weft/engine/datafile"
	"weft/model"
)

// Pipes are what the name - reads and writes. Where one is nil, there is no such stream to use.
type Pipes struct {
	In  *datafile.Spool
	Out io.Writer
	// OutIsTerminal refuses the formats that are not text.
	OutIsTerminal bool
}

// outputName is the temporary file whose content goes to standard output once its step is done. It makes CSV the default.
// It has a folder of its own, since staging locks a file's folder and the store holds the lock of its temporary one.
const outputName = "output/rows.csv"

// pipedSource waits for all of standard input.
func (a *Access) pipedSource(input model.Input) (src datafile.Source, err error) {
	src = datafile.Source{Shown: model.Pipe, Options: input.SourceOptions, Saved: input.SourceColumns, Copybook: a.source(input).Copybook}
	switch {
	case a.store.pipes.In != nil:
		src.Path, err = a.store.pipes.In.Path(a.ctx)
		// Nothing in the temporary file's path is a pattern.
		src.Dir = src.Path
		return src, err
	case a.store.confine != "":
		return src, errors.New("- is standard input, which is not there to read here. Name a file, or run the workflow with weft run")
	}
	return src, errors.New("- is standard input, and nothing is piped into weft. Start it as in: cat rows.csv | weft …")
}

func (a *Access) checkPipedTarget(options model.TargetOptions) error {
	if format, known := datafile.FormatFor(model.Pipe, options.Format); known && !format.IsText() && a.store.pipes.OutIsTerminal {
		return fmt.Errorf("- is a terminal here, and %s is not text. Send it to a file or a program, as in weft run … > rows%s",
			options.Format, format.Extensions[0])
	}
	return nil
}

// RefuseMissingOutput fails where there is no standard output for rows.
func (a *Access) RefuseMissingOutput() error {
	if a.store.pipes.Out != nil {
		return nil
	}
	return errors.New("the target - is standard output, which only the command weft run writes to. Use that, or name a file as the target")
}

// SendOutput passes on what a finished step wrote to -. A reader that has had enough, such as head, is no failure.
func (a *Access) SendOutput() (whole bool, err error) {
	a.SetActivity("writing to standard output")
	file, err := os.Open(a.store.path(model.Pipe))
	if err != nil {
		return false, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	switch _, err = io.Copy(a.store.pipes.Out, file); {
	case errors.Is(err, syscall.EPIPE):
		return false, nil
	case err != nil:
		return false, fmt.Errorf("cannot write to standard output: %w", err)
	}
	return true, nil
}
