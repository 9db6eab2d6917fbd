package main

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// terminal is the editor on a pseudo-terminal.
type terminal struct {
	command *exec.Cmd
	file    *os.File
	output  chan []byte
}

func (b *bench) openEditor(file string) *terminal {
	command := b.command(program{args: []string{b.path("weft"), file}, env: []string{"TERM=xterm-256color", "XDG_STATE_HOME=" + b.dir}})
	t := &terminal{command: command, file: must(pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 200})), output: make(chan []byte)}
	go func() {
		defer close(t.output)
		for {
			buffer := make([]byte, 1<<16)
			n, err := t.file.Read(buffer)
			if err != nil {
				return
			}
			t.output <- buffer[:n]
		}
	}()
	return t
}

// close lets the editor remove its temporary copy of the file.
func (t *terminal) close() {
	check(t.command.Process.Signal(syscall.SIGHUP))
	for open := true; open; {
		_, open = <-t.output
	}
	_ = t.command.Wait()
	t.file.Close()
}

func (t *terminal) press(keys string) { must(t.file.WriteString(keys)) }

// waitFor returns the first of some texts to be drawn.
func (t *terminal) waitFor(texts ...string) string {
	drawn := t.waitAtMost(5*time.Minute, texts...)
	if drawn == "" {
		log.Panicf("the editor does not show %q", texts)
	}
	return drawn
}

// waitAtMost is waitFor, but returns "" after some time.
func (t *terminal) waitAtMost(limit time.Duration, texts ...string) string {
	var screen []byte
	for timeout := time.After(limit); ; {
		select {
		case <-timeout:
			return ""
		case more, open := <-t.output:
			if !open {
				log.Panic("the editor has ended")
			}
			screen = append(screen, more...)
		}
		for _, text := range texts {
			if bytes.Contains(screen, []byte(text)) {
				return text
			}
		}
	}
}
