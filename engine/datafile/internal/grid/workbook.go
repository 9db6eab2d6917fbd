package grid

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"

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
	// texts is nil until a sheet is read.
	texts *sharedTexts
	// packedBytes is the size of all the parts in the file.
	packedBytes uint64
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
	// This inflates about twice as fast as the standard library.
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	book := &Workbook{archive: archive}
	for _, entry := range archive.File {
		book.packedBytes += entry.CompressedSize64
	}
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
	content, _, err := w.openPart(part)
	if err != nil {
		return err
	}
	defer content.Close()
	return xml.NewDecoder(content).Decode(into)
}

// Close releases the file.
func (w *Workbook) Close() error {
	if w.texts != nil {
		w.texts.close()
	}
	return w.archive.Close()
}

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
