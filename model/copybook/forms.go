package copybook

import (
	"regexp"
	"strings"
)

// In fixed form, a line has six places for its number and one that marks a comment, and its code ends at the 72nd.
const (
	indicatorAt = 6
	codeEnd     = 72
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\x1a", "", "\ufeff", "", "\u00a0", " ")

// readingsOf returns the code of a copybook in each form that it may have, with every line in its place.
// Fixed form has two, since many copybooks that look like it run on past the margin.
func readingsOf(text string) []string {
	lines := strings.Split(lineEnds.Replace(strings.ToValidUTF8(text, "?")), "\n")
	readings := []string{freeCode(lines)}
	for _, cutsAtMargin := range []bool{false, true} {
		if code, isFixed := fixedCode(lines, cutsAtMargin); isFixed {
			readings = append(readings, code)
		}
	}
	return readings
}

var endsBeforePicture = regexp.MustCompile(`(?i)(^|\s)PIC(TURE)?(\s+IS)?\s*$`)

func freeCode(lines []string) string {
	code := make([]string, len(lines))
	for i, line := range lines {
		isComment := strings.HasPrefix(strings.TrimSpace(line), "*") && (i == 0 || !endsBeforePicture.MatchString(code[i-1]))
		if !isComment {
			code[i] = line
		}
	}
	return strings.Join(code, "\n")
}

// startsEntry matches a level and a name where fixed form has a line's number.
var startsEntry = regexp.MustCompile(`^\s*\d\d?\s+\pL`)

func fixedCode(lines []string, cutsAtMargin bool) (text string, isFixed bool) {
	code := make([][]byte, len(lines))
	last := 0
	for i, line := range lines {
		places := withoutTabs(line)
		if cutsAtMargin {
			places = places[:min(len(places), codeEnd)]
		}
		if startsEntry.MatchString(string(places[:min(len(places), indicatorAt)])) {
			return "", false
		}
		if len(places) <= indicatorAt || places[0] == '*' {
			continue
		}
		switch rest := string(places[indicatorAt+1:]); places[indicatorAt] {
		case '*', '/', '$', 'D', 'd':
		case ' ':
			code[i] = []byte(rest)
			if strings.TrimSpace(rest) != "" {
				last = i
			}
		case '-':
			code[last] = continued(code[last], strings.TrimSpace(rest))
		default:
			return "", false
		}
	}
	var all strings.Builder
	for _, line := range code {
		all.Write(line)
		all.WriteByte('\n')
	}
	return all.String(), true
}

// continued joins the rest of a literal, which starts with a quote again, or of a word.
func continued(line []byte, rest string) []byte {
	if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
		return append(line, rest[1:]...)
	}
	for len(line) > 0 && line[len(line)-1] == ' ' {
		line = line[:len(line)-1]
	}
	return append(line, rest...)
}

func withoutTabs(line string) (places []rune) {
	const tabStop = 8
	for _, r := range line {
		if r != '\t' {
			places = append(places, r)
			continue
		}
		places = append(places, []rune(strings.Repeat(" ", tabStop-len(places)%tabStop))...)
	}
	return places
}
