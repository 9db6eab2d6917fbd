package infer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"weft/sqlgen/datepattern"
)

type field uint8

const (
	literal field = iota
	fullYear
	shortYear
	monthNumber
	monthName
	dayNumber
	weekday
	hours
	minutes
	seconds
	fractionDigits
	meridiem
	zone
	fieldCount
)

// keywordFields gives the field that each keyword of datepattern.Files is read as.
var keywordFields = map[string]field{
	"YYYY": fullYear, "YY": shortYear, "MM": monthNumber, "MONTH": monthName, "MON": monthName, "DD": dayNumber,
	"DAY": weekday, "DY": weekday, "HH24": hours, "HH12": hours, "MI": minutes, "SS": seconds,
	"FF3": fractionDigits, "FF6": fractionDigits, "AM": meridiem, "OF": zone,
}

type piece struct {
	field field
	text  byte
}

// dateFormat is a compiled date_format.
type dateFormat struct {
	written string
	pieces  []piece
	fields  [fieldCount]int
	// packed is true when numbers follow each other with nothing between, so that each needs all its digits.
	packed bool
}

func parseDateFormat(written string) (*dateFormat, error) {
	elements, err := datepattern.Files.Split(written)
	if unknown, is := errors.AsType[*datepattern.CodeError](err); is {
		return nil, fmt.Errorf("date_format %q has the unknown code %%%.1s", written, unknown.Rest)
	}
	format := &dateFormat{written: written}
	for _, e := range elements {
		if e.Keyword != "" {
			format.add(piece{field: keywordFields[e.Keyword]})
		}
		for _, text := range []byte(e.Text) {
			format.add(piece{text: text})
		}
	}
	count := format.fields
	dated := count[fullYear]+count[shortYear] == 1 && count[monthNumber]+count[monthName] == 1 && count[dayNumber] <= 1
	if !dated {
		return nil, fmt.Errorf("date_format %q needs a year and a month, once each. "+
			"Write it like DD/MM/YYYY, DD.MM.YYYY HH24:MI or %%d/%%m/%%Y", written)
	}
	return format, nil
}

func (f *dateFormat) add(next piece) {
	numeric := func(p piece) bool {
		return p.field != literal && p.field != monthName && p.field != weekday && p.field < meridiem
	}
	f.packed = f.packed || len(f.pieces) > 0 && numeric(next) && numeric(f.pieces[len(f.pieces)-1])
	f.pieces = append(f.pieces, next)
	f.fields[next.field]++
}

// parse reads all of text. Where the format has no time, the text may still end in one.
func (f *dateFormat) parse(text []byte, m *moment) bool {
	*m = moment{day: 1, loose: true, timed: f.fields[hours] > 0}
	for _, next := range f.pieces {
		var ok bool
		text, ok = f.take(next, text, m)
		if !ok {
			return false
		}
	}
	if len(text) > 0 && !m.timed {
		clock := bytes.TrimLeft(text, ", T")
		return len(clock) < len(text) && m.validDate() && m.parseClock(clock)
	}
	return len(text) == 0 && m.validDate() && m.validClock()
}

// A two-digit year counts from usualFirstYear, as in PostgreSQL. Those from firstDoubtfulYear on may be births as well as due dates.
const (
	usualFirstYear    = 1970
	firstDoubtfulYear = 2040
)

// yearFrom returns the first year from first on that ends in two digits.
func yearFrom(first, twoDigits int) int { return first + (twoDigits+100-first%100)%100 }

// swapped returns the format with its day and month in each other's place, or nil if they cannot be mistaken.
func (f *dateFormat) swapped() *dateFormat {
	if f == nil || f.fields[monthNumber] == 0 || f.fields[dayNumber] == 0 {
		return nil
	}
	other := *f
	other.pieces = slices.Clone(f.pieces)
	day := slices.Index(other.pieces, piece{field: dayNumber})
	month := slices.Index(other.pieces, piece{field: monthNumber})
	other.pieces[day].field = monthNumber
	other.pieces[month].field = dayNumber
	return &other
}

// spellsCodes reports whether the format is three pairs of digits between hyphens, as sort codes and part numbers are.
func (f *dateFormat) spellsCodes() bool { return f.packed && f.written[2] == '-' }

func (f *dateFormat) take(next piece, text []byte, m *moment) (rest []byte, ok bool) {
	least := 1
	if f.packed {
		least = 2
	}
	switch next.field {
	case fullYear:
		m.year, rest, ok = takeNumber(text, 4, 4)
	case shortYear:
		m.year, rest, ok = takeNumber(text, 2, 2)
		m.year = yearFrom(usualFirstYear, m.year)
		m.centuryInDoubt = m.year >= firstDoubtfulYear
	case monthNumber:
		m.month, rest, ok = takeNumber(text, least, 2)
	case dayNumber:
		m.day, rest, ok = takeNumber(text, least, 2)
	case hours:
		m.hour, rest, ok = takeNumber(text, least, 2)
	case minutes:
		m.minute, rest, ok = takeNumber(text, 2, 2)
	case seconds:
		m.second, rest, ok = takeNumber(text, 2, 2)
	case monthName:
		m.month, rest, ok = takeName(text, monthNames)
	case weekday:
		_, rest, ok = takeName(text, dayNames)
	case fractionDigits:
		rest = m.takeFraction(text)
		ok = len(rest) < len(text)
	case meridiem:
		return m.takeMeridiem(text)
	case zone:
		return m.takeZone(text)
	default:
		ok = len(text) > 0 && text[0] == next.text
		if ok {
			rest = text[1:]
		}
	}
	return rest, ok
}

var monthNames, dayNames = func() (months, days []string) {
	for i := range 12 {
		months = append(months, time.Month(i+1).String())
	}
	for i := range 7 {
		days = append(days, time.Weekday(i).String())
	}
	return months, days
}()

// takeName reads an English name, whole or as its first three letters or "Sept", and counts from 1.
func takeName(text []byte, names []string) (position int, rest []byte, ok bool) {
	size := 0
	for size < len(text) && text[size]|0x20-'a' < 26 {
		size++
	}
	for i, name := range names {
		short := size == 3 || size == 4 && name == "September"
		if (short || size == len(name)) && bytes.EqualFold(text[:size], []byte(name[:size])) {
			return i + 1, text[size:], true
		}
	}
	return 0, text, false
}

// usualFormats are the spellings that are tried when no date_format is given.
var usualFormats = func() (formats []*dateFormat) {
	written := []string{
		"DD Mon YYYY", "DD-Mon-YYYY", "DD/Mon/YYYY", "Mon DD, YYYY", "Mon DD YYYY", "DD-Mon-YY", "DD Mon YY",
		"DD/MM/YY", "MM/DD/YY", "YY/MM/DD", "DD-MM-YY", "MM-DD-YY", "YY-MM-DD",
	}
	for _, mark := range []string{"/", ".", "-"} {
		for _, order := range []string{"DD/MM/YYYY", "MM/DD/YYYY", "YYYY/MM/DD"} {
			written = append(written, strings.ReplaceAll(order, "/", mark))
		}
	}
	for _, text := range append(written, "DD.MM.YY", "YY.MM.DD") {
		format, _ := parseDateFormat(text)
		// Without all its digits, 1.2.10 is more likely a version than a date.
		format.packed = len(text) == len("DD.MM.YY") && text[2] != '/'
		formats = append(formats, format)
	}
	return formats
}()
