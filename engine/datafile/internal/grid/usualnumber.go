package grid

import (
	"bytes"
	"time"
)

// appendNumber gives what cell does, and gives it quickly for a short decimal or a plain date.
func (f numberFormat) appendNumber(text, raw []byte, is1904 bool) ([]byte, Kind) {
	// firstTrueDay follows the 29 February 1900 that spreadsheets count.
	const firstTrueDay = 61
	whole, places, isShort := shortDecimal(raw)
	switch {
	case !isShort || f.digits > 0:
	case !f.moment:
		return f.appendPlaces(text, raw, places), Native
	case f.date && !f.clock && places == 0 && raw[0] != '-' && whole >= firstTrueDay && whole < lastSerial-daysTo1904:
		if is1904 {
			whole += daysTo1904
		}
		return appendDay(text, whole), Native
	}
	cell := f.cell(append(text, raw...), is1904)
	return cell.Text, cell.Kind
}

// daysTo1904 is how much later the other system of dates starts.
const daysTo1904 = 1462

// shortDecimal recognizes one that a float holds exactly as it is spelled, and that needs no exponent.
func shortDecimal(raw []byte) (whole int64, places int, isShort bool) {
	const mostDigits, mostPlaces = 15, 10
	if len(raw) > 0 && raw[0] == '-' {
		raw = raw[1:]
	}
	if len(raw) > mostDigits {
		return 0, 0, false
	}
	at := 0
	for ; at < len(raw) && raw[at]-'0' < 10; at++ {
		whole = whole*10 + int64(raw[at]-'0')
	}
	if at == 0 || at == len(raw) {
		return whole, 0, at > 0
	}
	places = len(raw) - at - 1
	isShort = raw[at] == '.' && places > 0 && places <= mostPlaces && (at == 1 || raw[0] != '0')
	for _, digit := range raw[at+1:] {
		isShort = isShort && digit-'0' < 10
	}
	return whole, places, isShort
}

// appendPlaces drops the last zeros of a fraction, and then gives it at least the format's places.
func (f numberFormat) appendPlaces(text, raw []byte, places int) []byte {
	for ; places > 0 && raw[len(raw)-1] == '0'; places-- {
		raw = raw[:len(raw)-1]
	}
	text = append(text, bytes.TrimSuffix(raw, []byte("."))...)
	if places == 0 && f.places > 0 {
		text = append(text, '.')
	}
	for ; places < f.places; places++ {
		text = append(text, '0')
	}
	return text
}

func appendDay(text []byte, serial int64) []byte {
	const serialOf1970, daySeconds = 25569, 24 * 60 * 60
	year, month, day := time.Unix((serial-serialOf1970)*daySeconds, 0).UTC().Date()
	digit := func(number int) byte { return '0' + byte(number%10) }
	return append(text, digit(year/1000), digit(year/100), digit(year/10), digit(year), '-',
		digit(int(month)/10), digit(int(month)), '-', digit(day/10), digit(day))
}
