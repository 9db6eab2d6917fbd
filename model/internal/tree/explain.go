package tree

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// mistakesSeenLate counts the first commonMistakes, which the parser may report a line too late.
const mistakesSeenLate = 3

// commonMistakes pairs the usual mistakes, as they look on a line, with their fixes.
var commonMistakes = []struct {
	looks *regexp.Regexp
	fix   string
}{
	{regexp.MustCompile("^```"), "Remove the lines of backticks around the text."},
	{regexp.MustCompile(`^ *\x{a0}|[:-]\x{a0}`), "Replace the no-break space with a plain one."},
	{regexp.MustCompile(`^[ -]*\w+:[^\s/]`), "Put a space after the colon."},
	{regexp.MustCompile(`^ *\t`), "Indent with spaces, not tabs."},
	{regexp.MustCompile(`(:|^\s*-)\s+\{\w+\}[^\s,}\]]`), `Quote a value that starts with a variable: "{name}/file.csv".`},
	{regexp.MustCompile(`:\s+"[^"]*\\[^"\\/ntu]`), `Inside double quotes a backslash is written \\; or use single quotes.`},
	{regexp.MustCompile(`:\s+[*&!%@` + "`" + `]`), "Put the value in quotes, unless it is meant as an anchor or alias."},
	{regexp.MustCompile(`:\s+('[^']*'|"[^"]*")\s*[^\s,}\]#]`), "A value that starts with a quote must be quoted as a whole."},
	{regexp.MustCompile(`^[^{\[]*:\s+[^"'{\[#\s][^#]*:(\s|$)`), `Put a value that holds ": " in quotes.`},
	{regexp.MustCompile(`\{.*:\s+[^"'{\[\s][^,:]*[(\[{]`), "Inside { }, put a value that holds commas or brackets in quotes."},
}

// explain turns the parser's complaint into a line and a fix.
func explain(text string, err error) error {
	var fault *yaml.LoadError
	if !errors.As(err, &fault) {
		return &Error{1, fmt.Sprintf("this is not valid YAML: %v.", err)}
	}
	line, opened := fault.Mark.Line, fault.ContextMark.Line
	if line == 0 {
		line = LineAt(text, fault.Mark.Index)
	}
	fix := "Line it up with the entries beside it, and put a space after each colon and dash."
	if opened > 0 && !strings.Contains(fault.ContextMsg, "block") && !strings.Contains(fault.ContextMsg, "plain") {
		line = opened
		if !strings.Contains(fault.ContextMsg, "key") {
			fix = "Close the bracket or quote that opens here, and put commas between entries."
		}
	}
	lines := strings.SplitN(text, "\n", line+1)
	line = min(line, len(lines))
	message := fmt.Sprintf("this is not valid YAML: %s. ", fault.Message)
	// A key that lacks its space reads as text, and the parser only stumbles on the next line.
	for _, suspect := range []int{line, max(line-1, 1)} {
		for i, slip := range commonMistakes {
			if (suspect == line || i < mistakesSeenLate) && slip.looks.MatchString(lines[suspect-1]) {
				return &Error{suspect, message + slip.fix}
			}
		}
	}
	return &Error{line, message + fix}
}
