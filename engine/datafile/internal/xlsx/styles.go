package xlsx

import (
	"bytes"
	"slices"
	"strconv"

	"weft/engine/datafile/internal/grid"
)

const plainStyles = `<styleSheet><fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts>` +
	`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
	`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
	`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
	`<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>` +
	`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`

var stylesOrder = []string{"numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs"}

// styles only grow, so that every cell keeps its own, and only by what is not there yet.
type styles struct{ root *element }

func (b *Book) styles() styles {
	if len(b.linked(b.main, "styles")) == 0 {
		b.addPart("styles.xml", "styles", mustParse(plainStyles))
	}
	return styles{b.edit(b.linked(b.main, "styles")[0])}
}

// enter returns an entry's position in a list, to which it is added if needed.
func enter(list, entry *element) string {
	wanted := entry.bytes()
	entries := list.all(entry.name.Local)
	position := slices.IndexFunc(entries, func(old *element) bool { return bytes.Equal(old.bytes(), wanted) })
	if position < 0 {
		position = len(entries)
		list.children = append(list.children, entry)
		list.set("count", strconv.Itoa(position+1))
	}
	return strconv.Itoa(position)
}

// draft returns a style that is not yet in the list of those for cells, and that list.
func (s styles) draft(format, font string) (list, style *element) {
	list = s.root.ensure("cellXfs", stylesOrder)
	plain := func(format, font string) *element {
		return list.sibling("xf").set("numFmtId", format, "fontId", font, "fillId", "0", "borderId", "0", "xfId", "0")
	}
	if list.child("xf") == nil {
		// The first is that of every cell which names none.
		enter(list, plain("0", "0"))
	}
	return list, plain(format, font)
}

// header returns the style of a column's name: the workbook's usual font in bold, on the side of the values.
func (s styles) header(overNumbers bool) string {
	fonts := s.root.ensure("fonts", stylesOrder)
	font := fonts.sibling("font")
	if fonts.child("font") == nil {
		enter(fonts, fonts.sibling("font"))
	}
	font.children = slices.Clone(fonts.child("font").children)
	font.remove("b")
	font.ensure("b", []string{"b"})
	list, style := s.draft("0", enter(fonts, font))
	if overNumbers {
		// The indent keeps the name clear of the filter's button.
		style.set("applyAlignment", "1").add("alignment", "horizontal", "right", "indent", "2")
	}
	return enter(list, style.set("applyFont", "1"))
}

// formatted returns the style of a number format, and "" for none.
func (s styles) formatted(code string) string {
	if code == "" {
		return ""
	}
	list, style := s.draft(s.formatID(code), "0")
	return enter(list, style.set("applyNumberFormat", "1"))
}

func (s styles) formatID(code string) string {
	const firstCustom = 164
	formats := s.root.ensure("numFmts", stylesOrder)
	for _, format := range formats.all("numFmt") {
		if format.attr("formatCode") == code {
			return format.attr("numFmtId")
		}
	}
	id := firstCustom
	s.root.walk(func(e *element) { id = max(id, e.number("numFmtId")+1) })
	enter(formats, formats.sibling("numFmt").set("numFmtId", strconv.Itoa(id), "formatCode", code))
	return strconv.Itoa(id)
}

// canShow reports whether a style has a number format for the same kind of value as a code: a number, a date, a time or both.
func (s styles) canShow(style int, code string) bool {
	list := s.root.child("cellXfs").all("xf")
	if style < 0 || style >= len(list) {
		return false
	}
	id := list[style].number("numFmtId")
	own := ""
	for _, format := range s.root.child("numFmts").all("numFmt") {
		if format.number("numFmtId") == id {
			own = format.attr("formatCode")
		}
	}
	return (id != 0 || code == "") && grid.ShowsLike(id, own, code)
}
