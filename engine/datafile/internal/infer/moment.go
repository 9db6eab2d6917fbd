package infer

import (
	"bytes"
	"time"

	"weft/model"
)

// moment is a parsed date, time of day or both.
type moment struct {
	year, month, day, hour, minute, second int
	fraction                               []byte
	timed, zoned                           bool
	// offset is in minutes east of UTC.
	offset int
	// loose is true for a spelling that an engine's own cast might read otherwise.
	loose bool
	// withT is true where a T stands between the date and the time.
	withT bool
	// centuryInDoubt is true for a two-digit year that is as likely past as to come.
	centuryInDoubt bool
}

// microDigits is the most digits that the engines keep of a second.
const microDigits = 6

// takeNumber reads from least to most digits.
func takeNumber(text []byte, least, most int) (value int, rest []byte, ok bool) {
	size := 0
	for ; size < most && size < len(text) && isDigit(text[size]); size++ {
		value = value*10 + int(text[size]-'0')
	}
	return value, text[size:], size >= least
}

// twoDigits is far below 0 for any other two bytes.
func twoDigits(text []byte) int {
	const notDigits = -1 << 20
	if !isDigit(text[0]) || !isDigit(text[1]) {
		return notDigits
	}
	return int(text[0]-'0')*10 + int(text[1]-'0')
}

// parseISO reads YYYY-MM-DD, with or without a time. The month and the day may lack their zero.
func (m *moment) parseISO(text []byte) bool {
	if len(text) < len("2026-1-5") || text[4] != '-' {
		return false
	}
	*m = moment{}
	if len(text) == len(time.DateOnly) && text[7] == '-' {
		m.year = twoDigits(text[0:])*100 + twoDigits(text[2:])
		m.month = twoDigits(text[5:])
		m.day = twoDigits(text[8:])
		return m.validDate()
	}
	var year, month, day bool
	var rest []byte
	m.year, _, year = takeNumber(text, 4, 4)
	m.month, rest, month = takeNumber(text[5:], 1, 2)
	if !year || !month || rest[0] != '-' {
		return false
	}
	m.day, rest, day = takeNumber(rest[1:], 1, 2)
	m.loose = len(text)-len(rest) < len(time.DateOnly)
	m.withT = len(rest) > 0 && rest[0] == 'T'
	return day && m.validDate() && (len(rest) == 0 || (rest[0] == ' ' || m.withT) && m.parseClock(rest[1:]))
}

func (m *moment) validDate() bool {
	if m.year < 1 || m.month < 1 || m.month > 12 || m.day < 1 {
		return false
	}
	isLeapDay := m.month == 2 && m.day == 29 && m.year%4 == 0 && (m.year%100 != 0 || m.year%400 == 0)
	return m.day <= monthLengths[m.month-1] || isLeapDay
}

var monthLengths = [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// days counts from 1970. It starts each year in March, which puts the leap day last.
func (m *moment) days() int64 {
	const daysBefore1970 = 719_468
	year, month := uint32(m.year), uint32(m.month)+9
	if m.month > 2 {
		month -= 12
	} else {
		year--
	}
	return int64(365*year+year/4-year/100+year/400+(153*month+2)/5) + int64(m.day) - 1 - daysBefore1970
}

// microseconds counts from midnight in UTC.
func (m *moment) microseconds() int64 {
	count := int64((m.hour*60+m.minute-m.offset)*60 + m.second)
	for i := range microDigits {
		count *= 10
		if i < len(m.fraction) {
			count += int64(m.fraction[i] - '0')
		}
	}
	return count
}

func (m *moment) validClock() bool { return m.hour < 24 && m.minute < 60 && m.second < 60 }

// parseClock reads H:MM[:SS[.f]], then AM or PM, then a zone.
func (m *moment) parseClock(text []byte) bool {
	hour, rest, ok := takeNumber(text, 1, 2)
	if !ok || len(rest) == 0 || rest[0] != ':' {
		return false
	}
	m.hour = hour
	m.timed = true
	m.loose = m.loose || len(text)-len(rest) == 1
	m.minute, rest, ok = takeNumber(rest[1:], 2, 2)
	if ok && len(rest) > 0 && rest[0] == ':' {
		m.second, rest, ok = takeNumber(rest[1:], 2, 2)
		if len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) {
			rest = m.takeFraction(rest[1:])
		}
	} else if len(rest) > 0 {
		m.loose = true
	}
	if ok && len(rest) > 0 {
		if after, found := m.takeMeridiem(bytes.TrimPrefix(rest, []byte(" "))); found {
			rest = after
		}
	}
	if ok && len(rest) > 0 {
		rest, ok = m.takeZone(rest)
	}
	return ok && len(rest) == 0 && m.validClock()
}

func (m *moment) takeFraction(text []byte) []byte {
	size := countDigits(text)
	m.fraction = text[:size]
	m.loose = m.loose || size > microDigits
	return text[size:]
}

func (m *moment) takeMeridiem(text []byte) (rest []byte, ok bool) {
	if len(text) < 2 || text[1]|0x20 != 'm' || text[0]|0x20 != 'a' && text[0]|0x20 != 'p' || m.hour > 12 {
		return text, false
	}
	m.hour %= 12
	m.loose = true
	if text[0]|0x20 == 'p' {
		m.hour += 12
	}
	return text[2:], true
}

func (m *moment) takeZone(text []byte) (rest []byte, ok bool) {
	text, spaced := bytes.CutPrefix(text, []byte(" "))
	m.zoned = true
	m.loose = m.loose || spaced
	for _, utc := range []string{"Z", "UTC"} {
		rest, ok = bytes.CutPrefix(text, []byte(utc))
		if ok {
			m.loose = m.loose || utc != "Z"
			return rest, true
		}
	}
	if len(text) == 0 || text[0] != '+' && text[0] != '-' {
		return text, false
	}
	hours, rest, ok := takeNumber(text[1:], 2, 2)
	minutes := 0
	if ok && len(rest) > 0 && (rest[0] == ':' || isDigit(rest[0])) {
		minutes, rest, ok = takeNumber(bytes.TrimPrefix(rest, []byte(":")), 2, 2)
	}
	m.offset = hours*60 + minutes
	if text[0] == '-' {
		m.offset = -m.offset
	}
	return rest, ok && hours < 16 && minutes < 60
}

func (m *moment) midnight() bool { return m.hour+m.minute+m.second == 0 && allZeros(m.fraction) }

func (m *moment) tooFine() bool {
	return len(m.fraction) > microDigits && !allZeros(m.fraction[microDigits:])
}

func appendPair(out []byte, value int) []byte {
	return append(out, byte('0'+value/10), byte('0'+value%10))
}

func (m *moment) appendDate(out []byte) []byte {
	out = appendPair(appendPair(out, m.year/100), m.year%100)
	return appendPair(append(appendPair(append(out, '-'), m.month), '-'), m.day)
}

func (m *moment) appendClock(out []byte) []byte {
	out = appendPair(append(appendPair(append(appendPair(out, m.hour), ':'), m.minute), ':'), m.second)
	if len(m.fraction) > 0 {
		out = append(append(out, '.'), m.fraction[:min(len(m.fraction), microDigits)]...)
	}
	if !m.zoned {
		return out
	}
	return m.appendZone(out)
}

func (m *moment) appendZone(out []byte) []byte {
	sign, offset := byte('+'), m.offset
	if offset < 0 {
		sign, offset = '-', -offset
	}
	return appendPair(append(appendPair(append(out, sign), offset/60), ':'), offset%60)
}

// moments sums up the dates or times of a column.
type moments struct {
	count, timed, zoned int64
	loose, withT        bool
	// centuryAt is the first whose century is in doubt, and centuryOf its year.
	centuryAt Sighting
	centuryOf int
}

func (s *moments) add(m *moment, text []byte, at Place, times int64) {
	s.count += times
	if m.centuryInDoubt && s.centuryAt.Line == 0 {
		s.centuryAt.note(text, at)
		s.centuryOf = m.year
	}
	s.loose = s.loose || m.loose
	s.withT = s.withT || m.withT
	if m.timed {
		s.timed += times
	}
	if m.zoned {
		s.zoned += times
	}
}

func (s moments) with(other moments) moments {
	s.count += other.count
	s.timed += other.timed
	s.zoned += other.zoned
	s.loose = s.loose || other.loose
	s.withT = s.withT || other.withT
	if s.centuryAt.Line == 0 {
		s.centuryAt = other.centuryAt
		s.centuryOf = other.centuryOf
	}
	return s
}

// inferType returns Unknown when only some of the times have a zone.
func (s moments) inferType() model.Type {
	switch {
	case s.zoned == s.count:
		return model.Of(model.Timestamptz)
	case s.zoned > 0:
		return model.Type{}
	case s.timed > 0:
		return model.Of(model.Timestamp)
	}
	return model.Of(model.Date)
}
