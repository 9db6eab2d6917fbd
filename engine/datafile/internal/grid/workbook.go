package grid

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"weft/model"
)

// Workbook is an open .xlsx file. It reads the XML itself because excelize's row stream
// does not tell a number from text that spells one, nor a date from a number.
type Workbook struct {
	archive *zip.ReadCloser
	sheets  []sheetEntry
	links   []link
	folder  string
	is1904  bool
	// recalculates is true where the workbook asks for its formulas to be computed when it is opened.
	recalculates bool
	formats      []numberFormat
	texts        [][]byte
}

type sheetEntry struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
}

type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// OpenWorkbook reads a workbook's list of sheets.
func OpenWorkbook(file string) (*Workbook, error) {
	archive, err := zip.OpenReader(file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil, err
	} else if err != nil {
		return nil, errors.New("it is not an .xlsx workbook: it may be empty, cut short, locked with a password or in another format. Save it again as .xlsx")
	}
	book := &Workbook{archive: archive}
	if err := book.readContents(); err != nil {
		archive.Close()
		return nil, Damaged(err)
	}
	return book, nil
}

// Damaged is the error for a workbook that cannot be made sense of.
func Damaged(err error) error {
	return fmt.Errorf("the workbook is damaged (%s). Save it again as .xlsx", err.Error())
}

func (w *Workbook) readContents() error {
	if err := w.readLinks(""); err != nil {
		return err
	}
	main := w.linked(func(l link) bool { return strings.HasSuffix(l.Type, "/officeDocument") })
	var contents struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []sheetEntry `xml:"sheets>sheet"`
	}
	if err := w.decode(main, &contents); err != nil {
		return err
	}
	w.sheets, w.is1904 = contents.Sheets, contents.Properties.Date1904
	w.recalculates = contents.Calculation.OnLoad
	if len(w.sheets) == 0 {
		return errors.New("it has no sheets")
	}
	return w.readLinks(main)
}

func (w *Workbook) readLinks(part string) error {
	var links struct {
		List []link `xml:"Relationship"`
	}
	folder, name := path.Split(part)
	err := w.decode(folder+"_rels/"+name+".rels", &links)
	w.folder, w.links = folder, links.List
	return err
}

// linked returns the name of the first part whose link matches, or "".
func (w *Workbook) linked(matches func(link) bool) string {
	for _, l := range w.links {
		if !matches(l) {
			continue
		}
		if absolute, ok := strings.CutPrefix(WithSlashes(l.Target), "/"); ok {
			return absolute
		}
		return path.Join(w.folder, WithSlashes(l.Target))
	}
	return ""
}

// WithSlashes respells a part's name as some Windows libraries write it.
func WithSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func (w *Workbook) decode(part string, into any) error {
	return w.withPart(part, func(in *bufio.Reader) error { return xml.NewDecoder(in).Decode(into) })
}

// maxExpansion is far more than real sheets reach, and stops an archive built to exhaust memory.
const maxExpansion = 500

// OpenPart opens one of the files within a workbook.
func OpenPart(entry *zip.File) (io.ReadCloser, error) {
	if entry.UncompressedSize64 > MaxLineBytes && entry.UncompressedSize64/maxExpansion > entry.CompressedSize64 {
		return nil, fmt.Errorf("%s expands more than %d times", entry.Name, maxExpansion)
	}
	return entry.Open()
}

func (w *Workbook) withPart(part string, read func(*bufio.Reader) error) error {
	for _, entry := range w.archive.File {
		if !strings.EqualFold(WithSlashes(entry.Name), part) {
			continue
		}
		content, err := OpenPart(entry)
		if err != nil {
			return err
		}
		defer content.Close()
		return read(bufio.NewReaderSize(content, 64<<10))
	}
	return fmt.Errorf("the part %q is missing", part)
}

// Close releases the file.
func (w *Workbook) Close() error { return w.archive.Close() }

// Sheets lists the sheets' names.
func (w *Workbook) Sheets() []string {
	names := make([]string, len(w.sheets))
	for i, sheet := range w.sheets {
		names[i] = sheet.Name
	}
	return names
}

// VisibleSheets lists those that are not hidden, or the first if all are.
func (w *Workbook) VisibleSheets() (names []string) {
	for _, sheet := range w.sheets {
		if sheet.State == "" || sheet.State == "visible" {
			names = append(names, sheet.Name)
		}
	}
	if len(names) == 0 {
		return []string{w.sheets[0].Name}
	}
	return names
}

func (w *Workbook) findSheet(name string) (sheetEntry, error) {
	if i, found := model.NewNames(w.Sheets()).Find(name); found {
		return w.sheets[i], nil
	}
	return sheetEntry{}, fmt.Errorf("it has no sheet %q. Set sheet in source_options to one of: %s", name, strings.Join(w.Sheets(), ", "))
}

// walk calls visit for each opening and closing tag, with the text that stands before the tag.
// Text in a phonetic guide is left out, since it is no part of a cell's value.
func walk(decoder *xml.Decoder, visit func(open *xml.StartElement, closed string, text []byte) error) error {
	var text []byte
	for depth, phonetic := 0, false; ; {
		token, err := decoder.RawToken()
		switch tag := token.(type) {
		case xml.CharData:
			if !phonetic {
				text = append(text, tag...)
			}
		case xml.StartElement:
			depth, phonetic = depth+1, phonetic || tag.Name.Local == "rPh"
			text, err = text[:0], visit(&tag, "", nil)
		case xml.EndElement:
			depth, phonetic = depth-1, phonetic && tag.Name.Local != "rPh"
			text, err = text[:0], visit(nil, tag.Name.Local, text)
		}
		switch {
		case errors.Is(err, io.EOF) && depth > 0:
			return io.ErrUnexpectedEOF
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

func attribute(tag *xml.StartElement, name string) string {
	for _, attr := range tag.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
