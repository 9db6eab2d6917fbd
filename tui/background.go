package tui

import (
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"weft/themes"
)

// background is the message that says which theme suits the terminal.
type background themes.Name

// askForBackground does not wait for the answer, which many terminals never give.
func askForBackground() tea.Msg {
	// On Windows, keys do not come through terminalInput, so the answer would be taken for them.
	if runtime.GOOS != "windows" {
		_, _ = os.Stdout.WriteString(ansi.RequestBackgroundColor)
	}
	return nil
}

// presumedBackground reads COLORFGBG, which some terminals set, until there is an answer.
func presumedBackground() themes.Name {
	if colours := os.Getenv("COLORFGBG"); strings.HasSuffix(colours, ";15") || strings.HasSuffix(colours, ";7") {
		return themes.Light
	}
	return themes.Dark
}

var backgroundAnswer = regexp.MustCompile(`\x1b\]11;rgba?:([[:xdigit:]]{2})[[:xdigit:]]*/([[:xdigit:]]{2})[[:xdigit:]]*/` +
	`([[:xdigit:]]{2})[[:xdigit:]/]*(?:\a|\x1b\\)`)

// terminalInput takes the terminal's answer out of the input, where bubbletea would read it as keys.
type terminalInput struct {
	*os.File
	send func(tea.Msg)
}

func (in *terminalInput) Read(buffer []byte) (int, error) {
	n, err := in.File.Read(buffer)
	answer := backgroundAnswer.FindSubmatch(buffer[:n])
	if answer == nil {
		return n, err
	}
	brightness := 0.0
	for i, weight := range []float64{0.299, 0.587, 0.114} {
		level, _ := strconv.ParseUint(string(answer[i+1]), 16, 8)
		brightness += weight * float64(level)
	}
	if brightness > 127 {
		in.send(background(themes.Light))
	} else {
		in.send(background(themes.Dark))
	}
	return copy(buffer, backgroundAnswer.ReplaceAll(buffer[:n], nil)), err
}
