package datepattern

import (
	"strings"
	"testing"
)

// show puts each keyword in angle brackets, with its modifiers.
func show(s *Syntax, pattern string) string {
	elements, err := s.Split(pattern)
	if err != nil {
		return "refused"
	}
	var shown strings.Builder
	for _, e := range elements {
		switch {
		case e.Keyword == "":
			shown.WriteString(e.Text)
		case e.Short:
			shown.WriteString("<-" + e.Keyword + e.Ordinal + ">")
		default:
			shown.WriteString("<" + e.Keyword + e.Ordinal + ">")
		}
	}
	return shown.String()
}

func TestSplit(t *testing.T) {
	const same = ""
	for _, c := range []struct{ pattern, inExpressions, inFiles string }{
		{"DD/MM/YYYY HH24:MI", "<DD>/<MM>/<YYYY> <HH24>:<MI>", same},
		{`dd Mon "at" hh pm`, "<DD> <MON> at <HH12> <AM>", same},
		{"%-d. %b %Y年", "<-DD>. <MON> <YYYY>年", same},
		{"%FT%T.%f", "<YYYY>-<MM>-<DD>T<HH24>:<MI>:<SS>.<FF6>", same},
		{"%d %q", "refused", same},
		{"%d%", "refused", same},

		{"d/m/yyyy", "<D>/m/<YYYY>", "<DD>/<MM>/<YYYY>"},
		{"MMM Yyyy", "<MM>M <Y><YYY>", "<MON> <YYYY>"},
		{"FMDDth", "<-DDth>", "<DD>th"},
		{"DDTHH24", "<DDTH>H24", "<DD>T<HH24>"},
		{"%j %-M %%", "<DDD> <-MI> %", "refused"},
		{"%g", "refused", "<FF3>"},
		{"%z", "<TZH><TZM>", "<OF>"},
		{`\"DD%`, `"<DD>%`, "refused"},
	} {
		if c.inFiles == same {
			c.inFiles = c.inExpressions
		}
		if got := show(Expressions, c.pattern); got != c.inExpressions {
			t.Errorf("%s in an expression is %s, want %s", c.pattern, got, c.inExpressions)
		}
		if got := show(Files, c.pattern); got != c.inFiles {
			t.Errorf("%s for a file is %s, want %s", c.pattern, got, c.inFiles)
		}
	}
}

func TestEveryCodeHasKeywords(t *testing.T) {
	for _, code := range []byte(Expressions.codes + Files.codes) {
		if percentCodes[code] == "" {
			t.Errorf("%%%c stands for nothing", code)
		}
	}
}
