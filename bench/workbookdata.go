package main

import (
	"archive/zip"
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/klauspost/compress/flate"
)

// workbookStyle is a way to hold lineitem in a workbook.
type workbookStyle struct {
	name string
	// shares is true for one list of texts and numbers of 17 digits, as Excel writes them.
	shares bool
	// merges is true where each order's key is merged over its rows.
	merges    bool
	sheetRows int
}

var (
	inlineTexts  = workbookStyle{name: "inline", sheetRows: longSheet}
	sharedTexts  = workbookStyle{name: "shared", shares: true, sheetRows: longSheet}
	mergedLabels = workbookStyle{name: "merged", shares: true, merges: true, sheetRows: longSheet}
	manySheets   = workbookStyle{name: "sheets", shares: true, sheetRows: smallFile}
)

// workbookWriter writes the XML itself, since no library streams shared texts.
type workbookWriter struct {
	workbookStyle
	archive   *zip.Writer
	texts     []string
	positions map[string]int
}

const (
	sheetSpace = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	linkSpace  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// workbook returns the name of one with lineitem's first rows.
func (b *bench) workbook(style workbookStyle, rows int) string {
	return b.madeOnce(rows, style.name+".xlsx", func(name string) {
		source, file := must(os.Open(b.path("lineitem.csv"))), must(os.Create(b.path(name)))
		defer source.Close()
		defer file.Close()
		records := csv.NewReader(source)
		header := must(records.Read())
		w := &workbookWriter{workbookStyle: style, archive: zip.NewWriter(file), positions: map[string]int{}}
		w.archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.DefaultCompression) })
		sheets := (rows + style.sheetRows - 1) / style.sheetRows
		for i := range sheets {
			w.part(fmt.Sprintf("xl/worksheets/%d.xml", i), func(out *bufio.Writer) { w.sheet(out, header, records, min(rows, style.sheetRows)) })
		}
		w.finish(sheets)
	})
}

func (w *workbookWriter) part(name string, write func(*bufio.Writer)) {
	out := bufio.NewWriter(must(w.archive.Create(name)))
	write(out)
	check(out.Flush())
}

func (w *workbookWriter) sheet(out *bufio.Writer, header []string, records *csv.Reader, rows int) {
	fmt.Fprint(out, "<worksheet"+sheetSpace+`><sheetData><row r="1">`)
	for column, name := range header {
		w.cell(out, column, 1, "text", name)
	}
	var orders [][2]int
	lastOrder := ""
	for line := 2; line < rows+2; line++ {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		check(err)
		if record[orderField] != lastOrder {
			orders = append(orders, [2]int{line, line})
		}
		orders[len(orders)-1][1] = line
		fmt.Fprintf(out, `</row><row r="%d">`, line)
		for column, value := range record {
			if !w.merges || column != orderField || value != lastOrder {
				w.cell(out, column, line, lineitem[column][1], value)
			}
		}
		lastOrder = record[orderField]
	}
	fmt.Fprint(out, "</row></sheetData>")
	if w.merges {
		fmt.Fprint(out, "<mergeCells>")
		for _, order := range orders {
			if order[1] > order[0] {
				fmt.Fprintf(out, `<mergeCell ref="A%d:A%d"/>`, order[0], order[1])
			}
		}
		fmt.Fprint(out, "</mergeCells>")
	}
	fmt.Fprint(out, "</worksheet>")
}

// cell needs no escapes, since lineitem's texts have no such characters.
func (w *workbookWriter) cell(out *bufio.Writer, column, line int, dtype, value string) {
	const serialOf1970, daySeconds = 25569, 24 * 60 * 60
	fmt.Fprintf(out, `<c r="%c%d"`, 'A'+column, line)
	switch {
	case dtype == "date":
		fmt.Fprintf(out, ` s="1"><v>%d</v></c>`, must(time.Parse(time.DateOnly, value)).Unix()/daySeconds+serialOf1970)
	case dtype != "text" && w.shares:
		fmt.Fprintf(out, "><v>%.17g</v></c>", must(strconv.ParseFloat(value, 64)))
	case dtype != "text":
		fmt.Fprintf(out, "><v>%s</v></c>", value)
	case w.shares:
		if _, known := w.positions[value]; !known {
			w.positions[value] = len(w.texts)
			w.texts = append(w.texts, value)
		}
		fmt.Fprintf(out, ` t="s"><v>%d</v></c>`, w.positions[value])
	default:
		fmt.Fprintf(out, ` t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`, value)
	}
}

func (w *workbookWriter) finish(sheets int) {
	link := func(kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%[1]s"/>`, target, linkSpace, kind)
	}
	links, entries := link("styles", "styles.xml")+link("sharedStrings", "sharedStrings.xml"), ""
	for i := range sheets {
		links += link("worksheet", fmt.Sprintf("worksheets/%d.xml", i))
		entries += fmt.Sprintf(`<sheet name="Part %d" sheetId="%[1]d" r:id="worksheets/%d.xml"/>`, i+1, i)
	}
	for name, content := range map[string]string{
		"_rels/.rels":                "<Relationships>" + link("officeDocument", "xl/workbook.xml") + "</Relationships>",
		"xl/_rels/workbook.xml.rels": "<Relationships>" + links + "</Relationships>",
		"xl/workbook.xml":            "<workbook" + sheetSpace + ` xmlns:r="` + linkSpace + `"><sheets>` + entries + "</sheets></workbook>",
		"xl/styles.xml":              "<styleSheet" + sheetSpace + `><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
	} {
		w.part(name, func(out *bufio.Writer) { fmt.Fprint(out, content) })
	}
	w.part("xl/sharedStrings.xml", func(out *bufio.Writer) {
		fmt.Fprint(out, "<sst"+sheetSpace+">")
		for _, text := range w.texts {
			fmt.Fprintf(out, `<si><t xml:space="preserve">%s</t></si>`, text)
		}
		fmt.Fprint(out, "</sst>")
	})
	check(w.archive.Close())
}
