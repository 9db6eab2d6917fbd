// Package xlsx writes one sheet of a workbook, and copies the rest byte for byte as far as it can.
// A library that loads the whole workbook would hold it in memory, and lose what it does not know.
package xlsx

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"weft/engine/datafile/internal/grid"
)

const (
	mainNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	linkTypes     = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	contentTypes  = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

var workbookOrder = []string{
	"fileVersion", "fileSharing", "workbookPr", "AlternateContent", "revisionPtr", "workbookProtection", "bookViews", "sheets",
	"functionGroups", "externalReferences", "definedNames", "calcPr",
}

// Book is a workbook, of which one sheet can be written.
type Book struct {
	*archive
	file io.Closer
	// main names the part that lists the sheets.
	main   string
	sheets []*sheet
}

type sheet struct {
	name, part string
	// kind is worksheet for one that has cells.
	kind string
	// frame is the part without its rows. It and the rest are known once the workbook is surveyed.
	frame    *element
	formulas formulaRuns
	// stale are the cells whose values change with the rows that are written.
	stale []grid.Area
	// pivoted are those of them that pivot tables fill.
	pivoted []grid.Area
}

// New returns a workbook without sheets.
func New() *Book {
	b := &Book{archive: newArchive(nil), file: io.NopCloser(nil), main: "xl/workbook.xml"}
	types := mustParse(`<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`)
	types.add("Default", "Extension", "rels", "ContentType", "application/vnd.openxmlformats-package.relationships+xml")
	types.add("Default", "Extension", "xml", "ContentType", "application/xml")
	types.add("Override", "PartName", "/"+b.main, "ContentType", contentTypes+"sheet.main+xml")
	b.store(typesPart, types)
	b.addLink("", linkTypes+"/officeDocument", b.main)
	b.store(b.main, mustParse(`<workbook xmlns="`+mainNamespace+`" xmlns:r="`+linkTypes+`"/>`))
	return b
}

// Open reads a workbook's list of sheets.
func Open(file string) (*Book, error) {
	zipped, err := zip.OpenReader(file)
	if err != nil {
		return nil, err
	}
	b := &Book{archive: newArchive(zipped.File), file: zipped}
	for _, part := range b.linked("", "officeDocument") {
		b.main = part
	}
	links := b.links(b.main)
	for _, entry := range b.read(b.main).child("sheets").all("sheet") {
		s := &sheet{name: entry.attr("name")}
		if i := slices.IndexFunc(links, func(l link) bool { return l.id == entry.attr("id") }); i >= 0 {
			s.part = links[i].part
			s.kind = links[i].kind
		}
		b.sheets = append(b.sheets, s)
	}
	if b.err != nil {
		zipped.Close()
		return nil, b.err
	}
	return b, nil
}

// Close releases the file.
func (b *Book) Close() error { return b.file.Close() }

// Is1904 reports whether the workbook counts its days from 1904.
func (b *Book) Is1904() bool {
	is, _ := strconv.ParseBool(b.read(b.main).child("workbookPr").attr("date1904"))
	return is
}

// CheckSheetName refuses a name that a spreadsheet would not open.
func CheckSheetName(name string) error {
	const longest = 31
	switch {
	case len(utf16.Encode([]rune(name))) > longest:
		return fmt.Errorf("a sheet's name has at most %d characters", longest)
	case strings.ContainsAny(name, `:\/?*[]`) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New(`a sheet's name has none of : \ / ? * [ ], and no control character`)
	case strings.HasPrefix(name, "'") || strings.HasSuffix(name, "'"):
		return errors.New("a sheet's name does not start or end with '")
	}
	return nil
}

// position returns that of a sheet, in any letter case, or -1.
func (b *Book) position(name string) int {
	return slices.IndexFunc(b.sheets, func(s *sheet) bool { return strings.EqualFold(s.name, name) })
}

// linkNamespace is that of the workbook's own links, which differs in a strict one.
func (b *Book) linkNamespace() string {
	for _, entry := range b.read(linksPart("")).all("Relationship") {
		if namespace, found := strings.CutSuffix(entry.attr("Type"), "/officeDocument"); found {
			return namespace
		}
	}
	return linkTypes
}

// addPart adds a part of a kind, with a name relative to the main one. It returns its full name and its link's id.
func (b *Book) addPart(name, kind string, root *element) (part, id string) {
	part = path.Join(path.Dir(b.main), name)
	b.store(part, root.set("xmlns", b.read(b.main).namespace()))
	b.edit(typesPart).add("Override", "PartName", "/"+part, "ContentType", contentTypes+kind+"+xml")
	return part, b.addLink(b.main, b.linkNamespace()+"/"+kind, name)
}

// addSheet adds an empty sheet after the others.
func (b *Book) addSheet(name string) *sheet {
	file := firstFree("worksheets/sheet", ".xml", func(file string) bool { return b.has(path.Join(path.Dir(b.main), file)) })
	s := &sheet{name: name, kind: "worksheet", frame: mustParse("<worksheet/>")}
	part, id := b.addPart(file, s.kind, s.frame)
	s.part = part
	list := b.edit(b.main).ensure("sheets", workbookOrder)
	highest := 0
	for _, entry := range list.all("sheet") {
		highest = max(highest, entry.number("sheetId"))
	}
	list.add("sheet", "name", name, "sheetId", strconv.Itoa(highest+1), "xmlns:r", b.linkNamespace(), "r:id", id)
	b.sheets = append(b.sheets, s)
	return s
}

// setFilter gives a sheet a filter over some cells, or none for the zero area.
func (b *Book) setFilter(s *sheet, area grid.Area) {
	// A spreadsheet keeps the filter's range under this name too.
	const filterName = "_xlnm._FilterDatabase"
	position := strconv.Itoa(b.position(s.name))
	main := b.edit(b.main)
	names := main.ensure("definedNames", workbookOrder)
	names.removeIf(func(name *element) bool {
		return name.attr("name") == filterName && name.attr("localSheetId") == position
	})
	if area != (grid.Area{}) {
		s.frame.ensure("autoFilter", sheetOrder).set("ref", area.String())
		fixed := cellName.ReplaceAllString(area.String(), "$$${1}$$${2}")
		name := names.add("definedName", "name", filterName, "localSheetId", position, "hidden", "1")
		name.setText("'" + strings.ReplaceAll(s.name, "'", "''") + "'!" + fixed)
	}
	if names.child("definedName") == nil {
		main.remove("definedNames")
	}
}

// computeOnOpening asks a spreadsheet for the results of the formulas.
func (b *Book) computeOnOpening() {
	b.edit(b.main).ensure("calcPr", workbookOrder).set("fullCalcOnLoad", "1")
}
