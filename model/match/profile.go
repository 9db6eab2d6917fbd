package match

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"weft/model"
)

// family groups the types whose values convert into each other.
type family uint8

const (
	anyType family = iota
	texts
	numbers
	dates
	times
	truths
	uuids
)

func familyOf(t model.Type) family {
	switch {
	case t.Is(model.Text):
		return texts
	case t.IsNumber():
		return numbers
	case t.Is(model.Date, model.Timestamp, model.Timestamptz):
		return dates
	case t.Is(model.Time, model.Interval):
		return times
	case t.Is(model.Boolean):
		return truths
	case t.Is(model.UUID):
		return uuids
	}
	return anyType
}

// profile is what a column's type and sample say about it.
type profile struct {
	family family
	// fits has a bit for each family that the values can become.
	fits uint8
	// telling are the distinct values that two unrelated columns would not share by chance.
	telling []string
	shape   shape
}

func converts(from, to *profile) bool { return from.fits&(1<<to.family) != 0 }

var (
	numberLike  = regexp.MustCompile(`^\PL*\d\PL*$`)
	dateLike    = regexp.MustCompile(`\d.*\d`)
	truthValues = strings.Fields("y n yes no t f true false 0 1 on off")
	noValues    = []string{"", "na", "n/a", "null", "none", "-", "unknown", "other"}
)

func isTruth(value string) bool { return slices.Contains(truthValues, strings.ToLower(value)) }

func profileOf(column Column) profile {
	var values []string
	for _, value := range column.Values {
		if value = strings.TrimSpace(value); !slices.Contains(noValues, strings.ToLower(value)) {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	p := profile{family: familyOf(column.Type)}
	p.fits = fitsOf(p.family, values)
	if p.family == texts || p.family == uuids || p.family == anyType {
		p.shape = shapeOf(values)
	}
	for _, value := range values {
		if isTelling(value, p.family) {
			p.telling = append(p.telling, strings.ToLower(value))
		}
	}
	slices.Sort(p.telling)
	p.telling = slices.Compact(p.telling)
	return p
}

// isTelling is false for small numbers and for yes and no, which are everywhere.
func isTelling(value string, f family) bool {
	if f == numbers || !strings.ContainsFunc(value, unicode.IsLetter) {
		return len(strings.Trim(value, "-0.")) >= 4
	}
	return !isTruth(value)
}

func fitsOf(from family, values []string) (fits uint8) {
	add := func(to family, possible bool) {
		if possible || from == to || from == anyType {
			fits |= 1 << to
		}
	}
	most := func(test func(string) bool) bool {
		passed := 0
		for _, value := range values {
			if test(value) {
				passed++
			}
		}
		return 2*passed >= len(values)
	}
	add(anyType, true)
	add(texts, true)
	add(numbers, from == truths || from == texts && most(numberLike.MatchString))
	add(dates, from == texts && most(dateLike.MatchString))
	add(times, from == texts && most(dateLike.MatchString))
	add(truths, (from == texts || from == numbers) && most(isTruth))
	add(uuids, from == texts && most(func(value string) bool { return len(value) >= 32 }))
	return fits
}

// shape is a form that all of a column's values have.
type shape struct {
	// title completes "both hold …". It is empty for no shape.
	title string
	// weak is true for one that unrelated columns often share.
	weak bool
}

var phoneNumber = regexp.MustCompile(`^(\+\d[\d ().-]{6,}|\(\d{2,5}\)[\d .-]{6,}|(\d{3}[ .-])?\d{3}[ -]\d{4}|\d{3}\.\d{3}\.\d{4}|0\d{2,4} [\d ]{6,})$`)

// forms are the shapes that have a name, with the words of a column that is meant for them.
var forms = []struct {
	title   string
	pattern *regexp.Regexp
	words   []string
}{
	{"e-mail addresses", regexp.MustCompile(`^[^@\s]+@[^@\s]+\.\pL+$`), []string{"email"}},
	{"web addresses", regexp.MustCompile(`^(https?://|www\.)\S+$`), []string{"url", "website"}},
	{"UUIDs", regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`), []string{"uuid", "guid"}},
	{"IP addresses", regexp.MustCompile(`^\d{1,3}(\.\d{1,3}){3}$`), []string{"ip"}},
	{"phone numbers", phoneNumber, []string{"phone"}},
}

func shapeOf(values []string) shape {
	if len(values) == 0 {
		return shape{}
	}
	for _, form := range forms {
		// One value in five may be dirty.
		allowed := len(values) / 5
		for i := 0; i < len(values) && allowed >= 0; i++ {
			if !form.pattern.MatchString(values[i]) {
				allowed--
			}
		}
		if allowed >= 0 {
			return shape{title: form.title}
		}
	}
	return codeShape(values)
}

// codeShape describes sorted values that have their capitals, digits and marks in the same places.
// Letters that all start with are part of it, so that ORD-17 is unlike INV-17.
func codeShape(values []string) shape {
	first, last := values[0], values[len(values)-1]
	mask := maskOf(first)
	if len(values) < 2 || strings.ContainsFunc(mask, unicode.IsLower) ||
		slices.ContainsFunc(values, func(value string) bool { return maskOf(value) != mask }) {
		return shape{}
	}
	letters := len(mask) - len(strings.TrimLeft(mask, "A"))
	if first[:letters] == last[:letters] {
		mask = first[:letters] + mask[letters:]
	}
	mixed := strings.ContainsFunc(mask, unicode.IsLetter) && strings.Contains(mask, "9")
	return shape{title: "codes like " + mask, weak: !mixed || len(mask) < 4}
}

func maskOf(value string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'A' && r <= 'Z':
			return 'A'
		case r >= '0' && r <= '9':
			return '9'
		}
		return r
	}, value)
}

// shapeNamed returns the title of the shape that a name promises, or "".
func shapeNamed(words []word) string {
	for _, form := range forms {
		if len(words) > 0 && slices.Contains(form.words, words[len(words)-1].text) {
			return form.title
		}
	}
	return ""
}
