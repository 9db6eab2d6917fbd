package cli

import (
	"bytes"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"

	"weft/engine/datafile"
	"weft/model"
	"weft/runner"
)

// pipesOf leaves out an input that is a terminal, where a step would wait for typed rows.
func pipesOf(streams Streams) runner.Pipes {
	pipes := runner.Pipes{Out: streams.Out, OutIsTerminal: isTerminal(streams.Out)}
	if streams.In != nil && !isTerminal(streams.In) {
		pipes.In = datafile.NewSpool(streams.In)
	}
	if pipes.OutIsTerminal {
		pipes.Out = &harmless{to: streams.Out}
	}
	return pipes
}

func isTerminal[Stream any](stream Stream) bool {
	file, isFile := any(stream).(*os.File)
	return isFile && term.IsTerminal(file.Fd())
}

// reserveOutput moves a run's reports to standard error if standard output is to hold rows.
func (a *app) reserveOutput(r *runner.Runner, workflow model.Workflow) {
	if r.WritesOutput(workflow) {
		a.out = a.err
		// A reader that stops early would otherwise end the program between two steps.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	}
}

// harmless writes whole lines to a terminal, without the control characters in them.
type harmless struct {
	to   io.Writer
	held []byte
}

func (h *harmless) Write(text []byte) (int, error) {
	h.held = append(h.held, text...)
	end := bytes.LastIndexByte(h.held, '\n') + 1
	// The progress line may be on show.
	_, err := io.WriteString(h.to, clearLine+printableLines(string(h.held[:end])))
	h.held = h.held[end:]
	return len(text), err
}
