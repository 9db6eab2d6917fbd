package bridge

import (
	"bytes"
	"database/sql/driver"
	"time"
)

const (
	dateLength  = len(time.DateOnly)
	clockLength = len(time.TimeOnly)
	// microLength is that of a fraction of a second, with its point.
	microLength = len(".999999")
)

// twoDigits returns the number at a place in a text, or one that is too large for any part of a time.
func twoDigits(text []byte, at int) int {
	if tens, units := text[at]-'0', text[at+1]-'0'; tens <= 9 && units <= 9 {
		return int(tens)*10 + int(units)
	}
	return 100
}

var monthDays = [...]int{1: 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// isDate is false for the zero and partial dates that MySQL keeps, too.
func isDate(text []byte) bool {
	if len(text) != dateLength || text[4] != '-' || text[7] != '-' {
		return false
	}
	century, year, month, day := twoDigits(text, 0), twoDigits(text, 2), twoDigits(text, 5), twoDigits(text, 8)
	if century > 99 || year > 99 || century+year == 0 || month > 12 || day < 1 || day > monthDays[month] {
		return false
	}
	return month != 2 || day != 29 || year%4 == 0 && (year != 0 || century%4 == 0)
}

// usualClock returns HH:MM:SS[.ffffff] without trailing zeros, or nil for any other text.
func usualClock(text []byte) []byte {
	if len(text) < clockLength || text[2] != ':' || text[5] != ':' || twoDigits(text, 0) > 23 || twoDigits(text, 3) > 59 || twoDigits(text, 6) > 59 {
		return nil
	}
	fraction := text[clockLength:]
	if len(fraction) == 0 {
		return text
	}
	if len(fraction) > microLength || fraction[0] != '.' || !allDigits(fraction[1:]) {
		return nil
	}
	return bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte{'.'})
}

// otherLayouts are the other spellings that SQLite's date functions take. As there, one without a zone is in UTC.
var otherLayouts = []string{
	"2006-01-02 15:04:05", "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05Z07", "2006-01-02 15:04:05 Z07:00",
	"2006-01-02 15:04", "2006-01-02 15:04Z07:00", time.DateOnly,
}

func parseMoment(text []byte) (time.Time, bool) {
	spaced := string(bytes.Replace(text, []byte{'T'}, []byte{' '}, 1))
	for _, layout := range otherLayouts {
		if moment, err := time.Parse(layout, spaced); err == nil {
			moment = moment.UTC()
			return moment, moment.Year() >= 1 && moment.Round(time.Microsecond).Year() <= 9999
		}
	}
	return time.Time{}, false
}

func printDate(out []byte, value driver.Value) ([]byte, bool) {
	text, _ := bytesOf(value)
	if isDate(text) {
		return append(out, text...), true
	}
	moment, isMoment := parseMoment(text)
	if !isMoment {
		return out, false
	}
	return moment.AppendFormat(out, time.DateOnly), moment.Equal(moment.Truncate(24 * time.Hour))
}

func printTime(out []byte, value driver.Value) ([]byte, bool) {
	const endOfDay = "24:00:00"
	text, _ := bytesOf(value)
	if clock := usualClock(text); clock != nil {
		return append(out, clock...), true
	}
	if rest, found := bytes.CutPrefix(text, []byte(endOfDay)); found && len(bytes.Trim(rest, ".0")) == 0 {
		return append(out, endOfDay...), true
	}
	for _, layout := range []string{time.TimeOnly, "15:04"} {
		if clock, err := time.Parse(layout, string(text)); err == nil {
			return clock.AppendFormat(out, "15:04:05.999999"), clock.Nanosecond()%1000 == 0
		}
	}
	return out, false
}

func printTimestamp(out []byte, value driver.Value) ([]byte, bool) {
	text, _ := bytesOf(value)
	if len(text) > dateLength && text[dateLength] == ' ' && isDate(text[:dateLength]) {
		if clock := usualClock(text[dateLength+1:]); clock != nil {
			return append(out, text[:dateLength+1+len(clock)]...), true
		}
	}
	moment, isMoment := parseMoment(text)
	if !isMoment {
		return out, false
	}
	return moment.Round(time.Microsecond).AppendFormat(out, "2006-01-02 15:04:05.999999"), moment.Nanosecond()%1000 == 0
}

func printTimestamptz(out []byte, value driver.Value) ([]byte, bool) {
	printed, exact := printTimestamp(out, value)
	if len(printed) > len(out) {
		printed = append(printed, "+00"...)
	}
	return printed, exact
}
