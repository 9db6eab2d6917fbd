package catalog

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"weft/sqlgen/dialect/form"
)

// dateElement is one piece of a date format: a keyword of PostgreSQL's, or else some text.
type dateElement struct {
	// keyword is in upper case, and written as the format has it, which sets the case of a name.
	keyword, written string
	// short is the prefix FM, and ordinal the suffix TH or th.
	short   bool
	ordinal string
	text    string
}

// dateKeywords has each keyword before those that it starts with.
var dateKeywords = strings.Fields(`Y,YYY YYYY YYY YY Y IYYY IYY IY IW IDDD ID I MONTH MON MM MI MS DAY DY DDD DD D HH24 HH12 HH SSSSS SSSS SS US
	FF1 FF2 FF3 FF4 FF5 FF6 A.M. P.M. AM PM A.D. B.C. AD BC Q WW W CC J RM TZH TZM TZ OF`)

var keywordAliases = map[string]string{"HH": "HH12", "PM": "AM", "P.M.": "A.M.", "SSSSS": "SSSS", "MS": "FF3", "US": "FF6", "BC": "AD", "B.C.": "A.D."}

// percentPatterns spells the patterns of strftime in PostgreSQL's keywords.
var percentPatterns = map[byte]string{
	'Y': "YYYY", 'y': "YY", 'm': "MM", 'd': "DD", 'e': "FMDD", 'j': "DDD", 'B': "FMMonth", 'b': "Mon", 'h': "Mon", 'A': "FMDay", 'a': "Dy",
	'H': "HH24", 'I': "HH12", 'M': "MI", 'S': "SS", 'f': "US", 'p': "AM", 'z': "TZHTZM", 'Z': "TZ", 'G': "IYYY", 'V': "IW", 'u': "ID",
	'F': "YYYY-MM-DD", 'T': "HH24:MI:SS", 'R': "HH24:MI", 'D': "MM/DD/YY", '%': "%",
}

// splitDatePattern reads a format in either spelling.
func splitDatePattern(pattern string) ([]dateElement, error) {
	if !strings.Contains(strings.TrimSuffix(pattern, "%"), "%") {
		return splitKeywords(pattern), nil
	}
	var elements []dateElement
	for {
		plain, rest, found := strings.Cut(pattern, "%")
		for _, r := range plain {
			elements = append(elements, dateElement{text: string(r)})
		}
		if !found {
			return elements, nil
		}
		rest, short := strings.CutPrefix(rest, "-")
		if rest == "" || percentPatterns[rest[0]] == "" {
			return nil, fmt.Errorf("%%%.1s is not a part of a date. Use %%Y, %%m, %%d, %%H, %%M, %%S and the like, or %%%% for a percent sign", rest)
		}
		for _, e := range splitKeywords(percentPatterns[rest[0]]) {
			e.short = e.short || short
			elements = append(elements, e)
		}
		pattern = rest[1:]
	}
}

func splitKeywords(pattern string) []dateElement {
	var elements []dateElement
	quoted := false
	for pattern != "" {
		if e, rest, found := cutKeyword(pattern); found && !quoted {
			elements, pattern = append(elements, e), rest
			continue
		}
		switch {
		case pattern[0] == '"':
			quoted, pattern = !quoted, pattern[1:]
			continue
		case !quoted && (strings.HasPrefix(pattern, "FX") || strings.HasPrefix(pattern, "fx") || strings.HasPrefix(pattern, "FM")):
			pattern = pattern[2:]
			continue
		case strings.HasPrefix(pattern, `\"`), quoted && pattern[0] == '\\' && len(pattern) > 1:
			pattern = pattern[1:]
		}
		_, size := utf8.DecodeRuneInString(pattern)
		elements, pattern = append(elements, dateElement{text: pattern[:size]}), pattern[size:]
	}
	return elements
}

func cutKeyword(pattern string) (e dateElement, rest string, found bool) {
	for _, prefix := range []string{"FM", "fm", "TM", "tm"} {
		if after, has := strings.CutPrefix(pattern, prefix); has {
			e.short, pattern = true, after
		}
	}
	for _, keyword := range dateKeywords {
		lower := strings.ToLower(keyword)
		spellings := []string{keyword, lower}
		if oneOf(keyword, "MONTH MON DAY DY") {
			spellings = append(spellings, keyword[:1]+lower[1:])
		}
		for _, e.written = range spellings {
			if rest, found = strings.CutPrefix(pattern, e.written); !found {
				continue
			}
			if e.keyword = keyword; keywordAliases[keyword] != "" {
				e.keyword = keywordAliases[keyword]
			}
			if strings.HasPrefix(rest, "TH") || strings.HasPrefix(rest, "th") {
				e.ordinal, rest = rest[:2], rest[2:]
			}
			return e, rest, true
		}
	}
	return e, "", false
}

// dateForms names the dialect's form for each keyword that every engine can print and read.
var dateForms = map[string]form.Form{
	"YYYY": form.YearCode, "YY": form.ShortYearCode, "MM": form.MonthCode, "MONTH": form.MonthNameCode, "MON": form.ShortMonthNameCode,
	"DD": form.DayCode, "DAY": form.DayNameCode, "DY": form.ShortDayNameCode, "DDD": form.DayOfYearCode,
	"HH24": form.HourCode, "HH12": form.Hour12Code, "AM": form.MeridiemCode, "MI": form.MinuteCode, "SS": form.SecondCode,
	"FF6": form.MicrosCode,
}

func hasDateForm(keyword string) bool {
	_, has := dateForms[keyword]
	return has
}

// native returns the engine's own pattern for a keyword of dateForms.
func (c *Call) native(keyword string) string {
	return c.template(dateForms[keyword])
}
