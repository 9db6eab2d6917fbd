package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/term"

	"weft/model"
)

// screen is an output stream, which may be a terminal.
type screen struct {
	raw    io.Writer
	buffer *bufio.Writer
	// width is 0 when the stream is not a terminal.
	width   int
	colored bool
	used    bool
}

func newScreen(w io.Writer) *screen {
	s := &screen{raw: w, buffer: bufio.NewWriterSize(w, 64<<10)}
	if file, ok := w.(*os.File); ok && term.IsTerminal(file.Fd()) {
		s.width, _, _ = term.GetSize(file.Fd())
		if s.width <= 0 {
			s.width = 80
		}
		s.colored = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return s
}

func (s *screen) isTerminal() bool { return s.width > 0 }

// write holds text back until the next flush, which reports any failure.
func (s *screen) write(text string) {
	s.used = true
	_, _ = s.buffer.WriteString(text)
}

func (s *screen) flush() error { return s.buffer.Flush() }

// printf writes at once, so that the two streams stay in order.
func (s *screen) printf(format string, args ...any) {
	s.write(fmt.Sprintf(format, args...))
	_ = s.flush()
}

// verbatim returns text unchanged for a file or pipe, and made harmless for a terminal.
func (s *screen) verbatim(text string) string {
	if s.isTerminal() {
		return printableLines(text)
	}
	return text
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = model.Printable(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "33"
)

func (s *screen) paint(look style, text string) string {
	if !s.colored || look == plain || text == "" {
		return text
	}
	return "\x1b[" + string(look) + "m" + text + "\x1b[0m"
}

// printJSON writes a value on one line, with the control characters that JSON allows escaped too.
func (s *screen) printJSON(value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	text, done := encoded.String(), 0
	for i, r := range text {
		if r >= 0x7f && model.IsControl(r) {
			s.write(text[done:i] + fmt.Sprintf(`\u%04x`, r))
			done = i + len(string(r))
		}
	}
	s.write(text[done:])
	return nil
}

// count spells a number of things: 1 row, 1,204 rows.
func count[N int | int64](n N, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return grouped(int64(n)) + " " + thing
}

func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
