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
	date, clock bool
	// digits is the width of a format such as 00000, which shows a code with its leading zeros.
	digits int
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

func builtInFormat(id int) numberFormat {
	clock := id >= 18 && id <= 22 || id == 32 || id == 33 || id >= 45 && id <= 47
	date := id == 22 || !clock && (id >= 14 && id <= 17 || id >= 27 && id <= 36 || id >= 50 && id <= 58)
	return numberFormat{date: date, clock: clock}
}

// decoration matches the parts of a format code that are shown as they stand, or set a colour or locale.
var decoration = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general`)

func parseFormat(code string) numberFormat {
	if len(code) > 1 && len(code) < 32 && strings.Trim(code, "0") == "" {
		return numberFormat{digits: len(code)}
	}
	code = strings.ToLower(code)
	letters := decoration.ReplaceAllString(code, "")
	clock := strings.ContainsAny(letters, "hs") || strings.Contains(code, "[h")
	return numberFormat{date: strings.ContainsAny(letters, "yd") || !clock && strings.Contains(letters, "m"), clock: clock}
}

// lastSerial is the day after 31 December 9999.
const lastSerial = 2958466

func (f numberFormat) cell(raw []byte, is1904 bool) Cell {
	value, err := strconv.ParseFloat(string(raw), 64)
	switch whole := !bytes.ContainsAny(raw, ".eE"); {
	case err != nil:
		return Cell{Text: raw, Kind: String}
	case (f.date || f.clock) && value >= 0 && value < lastSerial:
		return Cell{Text: f.moment(value, is1904), Kind: Native}
	case whole && value >= 0 && len(raw) < f.digits:
		return Cell{Text: append(bytes.Repeat([]byte("0"), f.digits-len(raw)), raw...), Kind: String}
	case whole:
		return Cell{Text: raw, Kind: Native}
	}
	return Cell{Text: decimalText(value), Kind: Native}
}

// decimalText drops the binary noise past a spreadsheet's 15 digits, so that 0.1+0.2 is 0.3.
func decimalText(value float64) []byte {
	shown, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	text := strconv.AppendFloat(nil, shown, 'f', -1, 64)
	if _, places, _ := bytes.Cut(text, []byte(".")); len(places) <= 10 && math.Abs(value) < 1e15 {
		return text
	}
	return strconv.AppendFloat(nil, value, 'g', -1, 64)
}

func (f numberFormat) moment(serial float64, is1904 bool) []byte {
	const day = 24 * time.Hour
	milliseconds := int64(math.Round(serial * float64(day.Milliseconds())))
	days, clock := int(milliseconds/day.Milliseconds()), time.Duration(milliseconds%day.Milliseconds())*time.Millisecond
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if !f.date {
		// A duration can pass 24 hours, and is then no time of day.
		hours := strconv.Itoa(days*24 + int(clock.Hours()))
		return epoch.Add(clock).AppendFormat([]byte(strings.Repeat("0", max(2-len(hours), 0))+hours), ":04:05.999")
	}
	if is1904 {
		days += 1462
	} else if days < 60 { // The 1900 system counts a 29 February that never was.
		days++
	}
	layout := time.DateOnly
	if f.clock || clock != 0 {
		layout = "2006-01-02 15:04:05.999"
	}
	return epoch.AddDate(0, 0, days).Add(clock).AppendFormat(nil, layout)
}
