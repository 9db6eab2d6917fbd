// Package tui is the editor.
package tui

import (
	"context"
	"errors"
	"os"
	"time"

	// This must be initialized before bubbletea.
	_ "before-bubbletea"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/term"
	"github.com/muesli/termenv"

	"weft/engine/datafile"
	"weft/model"
	"weft/runner/addresses"
	"weft/themes"
	"weft/tui/internal/action"
)

// Keys binds action names to keys.
type Keys = action.Keys

// Options says what to edit, and how.
type Options struct {
	// Path is a workflow, a data file or a table. Without one, or for a folder, the editor offers what is at hand.
	Path string
	// Target, if set, is a table or file that a new step on Path is matched to, and appends to.
	Target string
	// Connection and TargetConnection, if set, have the tables Path and Target.
	Connection, TargetConnection string
	// Browse, without a Path, starts among the tables of Connection, or else of DB.
	Browse bool
	// Addresses has the connections, and the file to which their changes are saved.
	Addresses addresses.Book
	// Dir is the folder that Path starts from. It defaults to the working one.
	Dir       string
	DB        string
	Variables model.Pairs
	// Confine, if set, is the only folder whose data files may be read or written.
	Confine string
	// Overrides replace the default keys of some actions.
	Overrides Keys
	Theme     themes.Name
	// ConfigPath names the file that the overrides come from, for messages.
	ConfigPath string
	// StateDir is where unsaved edits are kept.
	StateDir string
	// Input, if set, holds the rows of the source -.
	Input *datafile.Spool
	// Clipboard, if set, takes copied text in place of the terminal.
	Clipboard func(ctx context.Context, text string) error
	// ZeroTimings shows all work as having taken no time, so that frames can be compared.
	ZeroTimings bool

	// profile is the terminal's range of colours, and pause the wait before work that the next key may replace.
	profile termenv.Profile
	pause   time.Duration
}

// Run opens the editor on the terminal, and returns when it is quit.
func Run(ctx context.Context, options Options) (err error) {
	options.profile = termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).EnvColorProfile()
	options.pause = 15 * time.Millisecond
	keyboard, err := takePipe(ctx, &options)
	if err != nil {
		return err
	}
	if options.Input != nil {
		defer options.Input.Close()
		defer keyboard.Close()
	}
	m, err := New(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.Close()) }()
	if !term.IsTerminal(keyboard.Fd()) || !term.IsTerminal(os.Stdout.Fd()) {
		return errors.New("the editor needs a terminal. In a script, use weft run, weft preview or weft check")
	}
	input := &terminalInput{File: keyboard}
	// The context ends on a signal, after which the library's own handler would wait for ever to be heard.
	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(input), tea.WithAltScreen(),
		tea.WithMouseCellMotion(), tea.WithFPS(120), tea.WithoutSignalHandler())
	input.send, m.greet = program.Send, askForBackground
	if _, err = program.Run(); ctx.Err() != nil {
		return nil
	}
	return err
}
