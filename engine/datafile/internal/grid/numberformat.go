package grid

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// numberFormat is what a cell's style says about the meaning of its number.
type numberFormat struct {
	// A date is shown even if it is the first day, and a clock even at midnight. A moment with neither is what its value says.
	moment, date, clock bool
	// elapsed is true for a duration, such as [h]:mm, which counts hours past 24.
	elapsed bool
	// digits is the width of a format such as 00000, which shows a code with its leading zeros.
	digits int
	// places is the scale of a DecimalFormat.
	places int
}

// DecimalFormat returns the format in which weft writes decimals. By its second part, which spreadsheets would leave out,
// a reader knows that the places are the column's type, and not only its look.
func DecimalFormat(places int) string {
	number := "#,##0." + strings.Repeat("0", places)
	return number + `;\-` + number
}

// ShowsLike reports whether a number format, with its code unless it is built in, shows the same kind of value as another code.
func ShowsLike(id int, code, other string) bool {
	own, wanted := builtInFormat(id), parseFormat(other)
	if code != "" {
		own = parseFormat(code)
	}
	own.places = wanted.places
	return own == wanted
}

func (w *Workbook) readFormats() ([]numberFormat, error) {
	part := w.linked(func(l link) bool { return strings.HasSuffix(l.Type, "/styles") })
	if part == "" {
		return nil, nil
	}
	type entry struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []entry `xml:"numFmts>numFmt"`
		Cells  []entry `xml:"cellXfs>xf"`
	}
	if err := w.decode(part, &styles); err != nil {
		return nil, err
	}
	custom := map[int]numberFormat{}
	for _, format := range styles.Custom {
		custom[format.ID] = parseFormat(format.Code)
	}
	formats := make([]numberFormat, len(styles.Cells))
	for i, style := range styles.Cells {
		var defined bool
		formats[i], defined = custom[style.ID]
		if !defined {
			formats[i] = builtInFormat(style.ID)
		}
	}
	return formats, nil
}

// builtInFormat follows ECMA-376, part 1, 18.8.30. Ids 27 to 58 are Chinese, Japanese and Korean, and 59 to 81 Thai.
func builtInFormat(id int) numberFormat {
	switch id {
	case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 81:
		return numberFormat{moment: true, date: true}
	case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80:
		return numberFormat{moment: true, clock: true}
	case 22, 77:
		return numberFormat{moment: true, date: true, clock: true}
	case 46, 79:
		return numberFormat{moment: true, clock: true, elapsed: true}
	case 34, 35, 52, 53, 55, 56:
		// These are dates in some of the languages and times in others, and the file does not say which is its own.
		return numberFormat{moment: true}
	}
	return numberFormat{}
}

var elapsedUnit = regexp.MustCompile(`\[(h+|m+|s+)\]`)

// decoration matches the parts of a format code that are shown as they stand, or set a colour or locale.
var decoration = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general`)

func parseFormat(code string) numberFormat {
	if len(code) > 1 && len(code) < 32 && strings.Trim(code, "0") == "" {
		return numberFormat{digits: len(code)}
	}
	if places := strings.Count(code, "0")/2 - 1; places > 0 && code == DecimalFormat(places) {
		return numberFormat{places: places}
	}
	code = strings.ToLower(code)
	letters := decoration.ReplaceAllString(code, "")
	elapsed := elapsedUnit.MatchString(code)
	clock := strings.ContainsAny(letters, "hs") || elapsed
	date := strings.ContainsAny(letters, "yd") || !clock && strings.Contains(letters, "m")
	return numberFormat{moment: date || clock, date: date, clock: clock, elapsed: elapsed}
}

// lastSerial is the day after 31 December 9999.
const lastSerial = 2958466

func (f numberFormat) cell(raw []byte, is1904 bool) Cell {
	value, err := strconv.ParseFloat(string(raw), 64)
	switch whole := !bytes.ContainsAny(raw, ".eE"); {
	case err != nil:
		return Cell{Text: raw, Kind: String}
	case f.moment && value >= 0 && value < lastSerial:
		return Cell{Text: f.spell(value, is1904), Kind: Native}
	case whole && value >= 0 && len(raw) < f.digits:
		return Cell{Text: append(bytes.Repeat([]byte("0"), f.digits-len(raw)), raw...), Kind: String}
	case whole:
		return Cell{Text: f.padded(raw), Kind: Native}
	}
	return Cell{Text: f.padded(decimalText(value)), Kind: Native}
}

// padded gives a number at least the format's places.
func (f numberFormat) padded(number []byte) []byte {
	if f.places == 0 {
		return number
	}
	if bytes.ContainsAny(number, "eE") {
		value, _ := strconv.ParseFloat(string(number), 64)
		number = strconv.AppendFloat(nil, value, 'f', -1, 64)
	}
	_, fraction, hasPoint := bytes.Cut(number, []byte("."))
	if !hasPoint {
		number = append(number, '.')
	}
	return append(number, bytes.Repeat([]byte("0"), max(f.places-len(fraction), 0))...)
}

// decimalText drops the binary noise past a spreadsheet's 15 digits, so that 0.1+0.2 is 0.3.
func decimalText(value float64) []byte {
	text := strconv.AppendFloat(make([]byte, 0, 32), value, 'e', 14, 64)
	shown, _ := strconv.ParseFloat(string(text), 64)
	text = strconv.AppendFloat(text[:0], shown, 'f', -1, 64)
	if _, places, _ := bytes.Cut(text, []byte(".")); len(places) <= 10 && math.Abs(value) < 1e15 {
		return text
	}
	return strconv.AppendFloat(nil, value, 'g', -1, 64)
}

func (f numberFormat) spell(serial float64, is1904 bool) []byte {
	const day = 24 * time.Hour
	milliseconds := int64(math.Round(serial * float64(day.Milliseconds())))
	days, clock := int(milliseconds/day.Milliseconds()), time.Duration(milliseconds%day.Milliseconds())*time.Millisecond
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if !f.date && (f.elapsed || days == 0) {
		// A duration can pass 24 hours, and is then no time of day.
		hours := strconv.Itoa(days*24 + int(clock.Hours()))
		return epoch.Add(clock).AppendFormat([]byte(strings.Repeat("0", max(2-len(hours), 0))+hours), ":04:05.999")
	}
	if is1904 {
		days += daysTo1904
	} else if days < 60 { // The 1900 system counts a 29 February that never was.
		days++
	}
	layout := time.DateOnly
	if f.clock || clock != 0 {
		layout = "2006-01-02 15:04:05.999"
	}
	return epoch.AddDate(0, 0, days).Add(clock).AppendFormat(nil, layout)
}
