package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"weft/model"
	"weft/sqlgen/datepattern"
	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// datePlan is a format that is being compiled for reading. A regular expression lets through only
// the dates that exist, since an engine's own parser may stop at 31/02 or read junk as a date.
type datePlan struct {
	elements []datepattern.Element
	// optional is where the time of day starts, which the text may leave out from any field on.
	optional int
	// dropsTime lets a time of day that the format lacks follow the date.
	dropsTime bool
}

const (
	separator = `(?:[^0-9A-Za-z ] *| +)`
	anyYear   = `(?:[1-9][0-9][0-9][0-9]|0[1-9][0-9][0-9]|00[1-9][0-9]|000[1-9])`
	fourth    = `(?:0[48]|[2468][048]|[13579][26])`
	offset    = ` *(?:[Zz]|UTC|([+-])([01][0-9]):?([0-5][0-9])?) *$`
)

var (
	monthNames = strings.Fields("january february march april may june july august september october november december")
	// readFields gives the digits of each field, with ~ for a zero in front that may be left out.
	readFields = map[string]string{
		"YYYY": anyYear, "YY": `[0-9][0-9]`, "HH24": `(?:~[0-9]|1[0-9]|2[0-3])`, "HH12": `(?:~[1-9]|1[0-2])`,
		"MI": `(?:~[0-9]|[1-5][0-9])`, "SS": `(?:~[0-9]|[1-5][0-9])`, "FF6": `[0-9][0-9]?[0-9]?[0-9]?[0-9]?[0-9]?`, "AM": `[ap]m`,
		"DAY": `(?:mon|tues|wednes|thurs|fri|satur|sun)day`, "DY": `(?:mon|tue|wed|thu|fri|sat|sun)`,
	}
)

// dayClass is some days, and the months and years that have them.
type dayClass struct {
	days, daysOfYear string
	months           []int
	leap             bool
}

var dayClasses = []dayClass{
	{`(?:~[1-9]|1[0-9]|2[0-8])`, `(?:~~[1-9]|~[1-9][0-9]|[12][0-9][0-9]|3[0-5][0-9]|36[0-5])`, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, false},
	{`29`, `366`, []int{2}, true},
	{`(?:29|30)`, ``, []int{1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, false},
	{`31`, ``, []int{1, 3, 5, 7, 8, 10, 12}, false},
}

// parseDate compiles to_date or to_timestamp.
func (c *Call) parseDate(x typed.Expr, pattern string, result model.Type) typed.Expr {
	elements, err := datepattern.Expressions.Split(strings.TrimSpace(pattern))
	zoned := false
	for _, last := range slices.Backward(elements) {
		partOfZone := oneOf(last.Keyword, "TZH TZM TZ OF") || zoned && isSeparator(last)
		if !partOfZone {
			break
		}
		elements = elements[:len(elements)-1]
		zoned = true
	}
	p := datePlan{elements: elements, dropsTime: result == typed.Date}
	if err == nil {
		err = p.check()
	}
	if err != nil {
		c.Faulty = 2
		return c.Fail("%v", err)
	}
	return c.Share(x, func(x typed.Expr) typed.Expr {
		if !zoned {
			return c.readDate(x, p, result)
		}
		local := c.readDate(c.without(x, offset), p, result)
		if result == typed.Date {
			return local
		}
		part := func(group int) typed.Expr {
			digits := c.Concat(c.RegexGroup(x, c.regex(offset), typed.Int(1), 1), c.call("nullif", c.RegexGroup(x, c.regex(offset), typed.Int(1), group), typed.String("")))
			return c.Coalesce(c.Convert(digits, typed.Integer), zero)
		}
		return c.Arithmetic("-", local, c.call("make_interval", zero, zero, zero, zero, part(2), part(3)))
	})
}

func isSeparator(e datepattern.Element) bool {
	isWordy := func(r rune) bool { return r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return e.Keyword == "" && !strings.ContainsFunc(e.Text, isWordy)
}

func (p *datePlan) has(keywords string) bool {
	return slices.ContainsFunc(p.elements, func(e datepattern.Element) bool { return oneOf(e.Keyword, keywords) })
}

// check refuses a format that cannot be read, and finds its time of day.
func (p *datePlan) check() error {
	seen := map[string]bool{}
	for i := range p.elements {
		e := &p.elements[i]
		if strings.HasPrefix(e.Keyword, "FF") {
			e.Keyword = "FF6"
		}
		part := strings.NewReplacer("YYYY", "YY", "MONTH", "MM", "MON", "MM", "DDD", "DD", "HH12", "HH24", "DAY", "DY").Replace(e.Keyword)
		switch {
		case e.Keyword == "":
			continue
		case !hasDateForm(e.Keyword):
			return fmt.Errorf("%s cannot be read from text. Use YYYY, YY, MM, Mon, Month, DD, DDD, HH24, HH12, AM, MI, SS and US, "+
				"and put other letters in double quotes", e.Written)
		case seen[part] && part == "MM":
			return errors.New("the format has the month twice. For minutes write MI")
		case seen[part]:
			return fmt.Errorf("the format has %s twice. Remove one", e.Written)
		case !oneOf(e.Keyword, "HH24 HH12 MI SS FF6 AM"):
			p.optional = i + 1
		}
		seen[part] = true
	}
	switch {
	case len(seen) == 0:
		return errors.New("the format has no part of a date. Write one such as DD/MM/YYYY")
	case p.has("DDD") && seen["MM"]:
		return errors.New("DDD is the day of the year, so it takes no month. For the day of the month write DD")
	case p.has("HH24") && p.has("AM"):
		return errors.New("HH24 takes no AM or PM. Write HH12")
	case p.has("AM") && !p.has("HH12"):
		return errors.New("AM needs an hour. Add HH12")
	}
	return nil
}

func (c *Call) readDate(x typed.Expr, p datePlan, result model.Type) typed.Expr {
	if !p.has("YYYY YY") {
		x = c.Concat(typed.String("0001 "), x)
		p.elements, p.optional = append([]datepattern.Element{{Keyword: "YYYY"}, {Text: " "}}, p.elements...), max(p.optional, 1)+2
	}
	valid := c.Share(x, func(x typed.Expr) typed.Expr {
		return c.Fill("CASE WHEN $1 THEN $2 END", typed.Text, c.RegexTest(x, c.Regex(typed.String(p.guard()), "i")), x)
	})
	fields, formats := c.strictFormats(p)
	shape := "(?is)^ *" + p.layout(0, len(p.elements), captured) + ".*"
	parsed := c.Form(form.ParseDate, result, valid, typed.String(c.looseFormat(p)), typed.String(shape), typed.String(fields), c.Array(formats...))
	if p.has("YY") {
		return c.Form(form.Year69, result, parsed)
	}
	return parsed
}

// guard matches exactly the texts that hold a real date.
func (p *datePlan) guard() string {
	classes := dayClasses
	if p.has("DDD") {
		classes = classes[:2]
	} else if !p.has("DD") {
		classes = classes[:1]
	}
	var choices []string
	for _, class := range classes {
		if p.has("MM MON MONTH DDD") || !class.leap {
			choices = append(choices, p.layout(0, p.optional, class.digits))
		}
	}
	end := ` *$`
	if p.dropsTime && p.optional == len(p.elements) {
		end = `(?:[ T] *[0-9][0-9]?:[0-9].*| *)$`
	}
	return `^ *(?:` + strings.Join(choices, "|") + `)` + p.layout(p.optional, len(p.elements), classes[0].digits) + end
}

func (class dayClass) digits(e datepattern.Element) string {
	switch {
	case e.Keyword == "DD":
		return class.days
	case e.Keyword == "DDD":
		return class.daysOfYear
	case e.Keyword == "YYYY" && class.leap:
		return `(?:[0-9][0-9]` + fourth + `|` + fourth + `00)`
	case e.Keyword == "YY" && class.leap:
		return `(?:00|` + fourth + `)`
	case !oneOf(e.Keyword, "MM MON MONTH"):
		return readFields[e.Keyword]
	}
	var small string
	var choices []string
	for _, month := range class.months {
		switch name := monthNames[month-1]; {
		case e.Keyword == "MONTH":
			choices = append(choices, name)
		case e.Keyword == "MON":
			choices = append(choices, name[:3])
		case month < 10:
			small += fmt.Sprint(month)
		default:
			choices = append(choices, fmt.Sprint(month))
		}
	}
	if small != "" {
		choices = append(choices, "~["+small+"]")
	}
	return "(?:" + strings.Join(choices, "|") + ")"
}

// captured matches a field of a text that has passed the guard.
func captured(e datepattern.Element) string {
	switch {
	case oneOf(e.Keyword, "DAY DY"):
		return readFields[e.Keyword]
	case e.Keyword == "MONTH":
		return "(" + strings.Join(monthNames, "|") + ")"
	}
	patterns := map[string]string{"YYYY": "[0-9]{4}", "DDD": "[0-9]{1,3}", "FF6": "[0-9]+", "MON": "[a-z]{3}", "AM": "[ap]m"}
	digits, special := patterns[e.Keyword]
	if !special {
		digits = "[0-9][0-9]?"
	}
	return "(" + digits + ")"
}

// layout is the regular expression of some elements. Any separator stands for any other, as in PostgreSQL.
func (p *datePlan) layout(from, to int, digits func(datepattern.Element) string) string {
	var pattern strings.Builder
	open := 0
	for i := from; i < to; i++ {
		e := p.elements[i]
		if i >= p.optional && i > 0 && (i == p.optional || p.elements[i-1].Keyword != "") {
			pattern.WriteString("(?:")
			open++
		}
		switch {
		case isSeparator(e) && i > 0 && isSeparator(p.elements[i-1]):
		case isSeparator(e) && i+1 < to && p.elements[i+1].Keyword == "AM":
			pattern.WriteString(separator + "?")
		case isSeparator(e):
			pattern.WriteString(separator)
		case e.Keyword == "":
			pattern.WriteString(regexp.QuoteMeta(e.Text))
		case i+1 < len(p.elements) && isDigits(p.elements[i+1]) && isDigits(e):
			pattern.WriteString(strings.ReplaceAll(digits(e), "~", "0"))
		default:
			pattern.WriteString(strings.ReplaceAll(digits(e), "~", "0?"))
		}
		if e.Ordinal != "" {
			pattern.WriteString("(?:st|nd|rd|th)")
		}
	}
	return pattern.String() + strings.Repeat(")?", open)
}

func isDigits(e datepattern.Element) bool {
	return oneOf(e.Keyword, "YYYY YY MM DD DDD HH24 HH12 MI SS FF6")
}

// looseFormat is the format for an engine that reads as leniently as PostgreSQL.
func (c *Call) looseFormat(p datePlan) string {
	var format strings.Builder
	for i, e := range p.elements {
		switch {
		case isSeparator(e) && i > 0 && isSeparator(p.elements[i-1]):
		case isSeparator(e) && e.Text != " " && e.Text != `"` && e.Text != `\`:
			format.WriteString(e.Text)
		case isSeparator(e):
			format.WriteString("-")
		case e.Keyword == "":
			format.WriteString(`"` + e.Text + `"`)
		default:
			format.WriteString(c.native(e.Keyword) + e.Ordinal)
		}
	}
	return format.String()
}

// strictFormats serves the other engines: a replacement that puts the captured fields between
// spaces, and the formats of what that gives as more and more of the time is left out.
func (c *Call) strictFormats(p datePlan) (replacement string, formats []typed.Expr) {
	var groups, fields []string
	// An hour of twelve without AM or PM is in the morning, so the text gets one. Where it is not needed, it is matched as it stands.
	added, ending := "", ""
	if p.has("HH12") {
		added, ending = " am", " am"
	}
	for i, e := range p.elements {
		if e.Keyword == "" || oneOf(e.Keyword, "DAY DY") {
			continue
		}
		if i >= p.optional && len(fields) > 0 {
			formats = append(formats, typed.String(strings.Join(fields, " ")+ending))
		}
		groups, fields = append(groups, fmt.Sprintf(`\%d`, len(groups)+1)), append(fields, c.native(e.Keyword))
		ending = added
		if slices.Contains(fields, c.native("HH12")) && !slices.Contains(fields, c.native("AM")) {
			ending = " " + c.native("AM")
		}
	}
	formats = append(formats, typed.String(strings.Join(fields, " ")+ending))
	slices.Reverse(formats)
	return strings.Join(groups, " ") + added, formats
}
