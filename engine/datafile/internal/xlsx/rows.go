package xlsx

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/grid"
)

// Rows are what is written to a sheet.
type Rows struct {
	Columns []Column
	// Headed is true where the columns' names stand above them.
	Headed bool
	Count  int64
	// Each passes the rows to write in turn.
	Each func(write func([]Cell) error) error
}

// Column says how some cells look.
type Column struct {
	// Name is empty for one that the rows leave as it is.
	Name string
	// Format is that of its numbers, and Width is in digits.
	Format string
	Width  int
	// HasNumbers is true for one that shows #### where it is too narrow.
	HasNumbers bool
}

// Cell is a value. A boolean is 0 or 1.
type Cell struct {
	Kind  Kind
	Value []byte
}

// Kind is the type of a cell.
type Kind uint8

// The kinds of cell.
const (
	Empty Kind = iota
	Number
	Boolean
	Text
	formula
)

func checkRoom(rows int64) error {
	if rows > excelize.TotalRows {
		return fmt.Errorf("the result is too long for a sheet: it needs %d rows, and a sheet holds 1,048,576. Write CSV or Parquet instead", rows)
	}
	return nil
}

// pen writes the cells of one column.
type pen struct {
	letters string
	// The styles are "" for none.
	numberStyle, textStyle string
}

func pensFor(columns []Column, left int, styles styles) []pen {
	pens := make([]pen, len(columns))
	known := map[string]string{}
	for i, column := range columns {
		if known[column.Format] == "" {
			known[column.Format] = styles.formatted(column.Format)
		}
		pens[i] = pen{letters: columnLetters(left + i), numberStyle: known[column.Format]}
	}
	return pens
}

func columnLetters(column int) string {
	letters, _ := excelize.ColumnNumberToName(column + 1)
	return letters
}

var cellTags = [...]struct{ open, close string }{
	Number:  {`"><v>`, `</v></c>`},
	Boolean: {`" t="b"><v>`, `</v></c>`},
	Text:    {`" t="inlineStr"><is><t xml:space="preserve">`, `</t></is></c>`},
	formula: {`"><f>`, `</f></c>`},
}

func (p pen) write(out *bufio.Writer, row string, cell Cell) {
	if cell.Kind == Empty {
		return
	}
	put(out, `<c r="`, p.letters, row)
	style := p.numberStyle
	if cell.Kind == Text || cell.Kind == Boolean {
		style = p.textStyle
	}
	if style != "" {
		put(out, `" s="`, style)
	}
	put(out, cellTags[cell.Kind].open)
	switch {
	case cell.Kind == formula:
		put(out, markup.Replace(string(cell.Value)))
	case cell.Kind == Text && !isPlain(cell.Value):
		put(out, markup.Replace(escaped(string(cell.Value))))
	default:
		_, _ = out.Write(cell.Value)
	}
	put(out, cellTags[cell.Kind].close)
}

func writeRow(out *bufio.Writer, number int64, pens []pen, cells []Cell) error {
	row := strconv.FormatInt(number, 10)
	put(out, `<row r="`, row, `">`)
	for i, cell := range cells {
		pens[i].write(out, row, cell)
	}
	_, err := out.WriteString("</row>")
	return err
}

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#xD;")

func isPlain(text []byte) bool {
	special := func(r rune) bool { return r < ' ' || r == '&' || r == '<' || r == '>' || r >= utf8.RuneError }
	return !bytes.ContainsFunc(text, special) && !bytes.Contains(text, []byte("_x"))
}

// escapable matches a character that XML cannot hold, or text that starts like the spelling of one.
var escapable = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}`)

// escaped spells such a character as a workbook does, like _x001B_.
func escaped(text string) string {
	return escapable.ReplaceAllStringFunc(strings.ToValidUTF8(text, "\ufffd"), func(found string) string {
		first, size := utf8.DecodeRuneInString(found)
		return fmt.Sprintf("_x%04X_%s", first, found[size:])
	})
}

// storedRows streams the rows that a sheet has.
type storedRows struct {
	*items
	// row is the one in hand, or nil after the last.
	row    []byte
	number int64
}

func (b *Book) storedRows(ctx context.Context, s *sheet) (*storedRows, error) {
	list, err := b.items(ctx, s.part, sheetRows)
	return &storedRows{items: list}, err
}

var rowNumber = regexp.MustCompile(`^[^>]*?\sr\s*=\s*["'](\d+)`)

func (r *storedRows) advance() bool {
	r.row = r.next()
	r.number++
	if found := rowNumber.FindSubmatch(r.row[:bytes.IndexByte(r.row, '>')+1]); found != nil {
		r.number, _ = strconv.ParseInt(string(found[1]), 10, 64)
	}
	return r.row != nil
}

// mayHaveFormula is quick, and never wrongly false.
func (r *storedRows) mayHaveFormula() bool {
	return bytes.Contains(r.row, []byte("<f")) || bytes.Contains(r.row, []byte(":f"))
}

// storedCell is a cell of a parsed row. Its column counts from 0.
type storedCell struct {
	*element
	column int
}

func (r *storedRows) parse() (row *element, cells []storedCell, err error) {
	if row, err = parse(r.row); err != nil {
		return nil, nil, grid.Damaged(err)
	}
	column := -1
	for _, cell := range row.all("c") {
		column++
		if area, valid := parseArea(cell.attr("r")); valid {
			column = area.Left
		}
		cells = append(cells, storedCell{cell, column})
	}
	return row, cells, nil
}
