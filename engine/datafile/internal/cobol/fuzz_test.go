package cobol_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"weft/engine/datafile/internal/cobol"
	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/model/copybook"
)

const everyKind = `01 R. 05 K PIC X. 05 N PIC 9. 05 T OCCURS 0 TO 2 DEPENDING ON N. 10 M PIC 9. 10 P PIC S9V9 COMP-3 OCCURS 2 DEPENDING ON M.
05 A PIC S9P SIGN LEADING SEPARATE. 05 B REDEFINES A PIC S9(4) COMP-5. 05 E PIC $Z.9-. 05 F COMP-1. 05 S PIC 9.9E+9. 05 Z PIC SVP9.`

// FuzzDecode holds that any bytes give cells that an engine can take, and the same ones however the file is cut.
func FuzzDecode(f *testing.F) {
	f.Add(everyKind, []byte("A11\x01\x2d+1$1.5-\x00\x00\x80\x3f1.5E+1}\r\nB0\n"), uint8(1))
	f.Add(everyKind, []byte("\x00\x08\x00\x00\xc1\xf1\xf0\x4e\x00\x05\x00\x00\xc2"), uint8(5))
	f.Add("01 R. 05 K PIC X(2). 05 A PIC S99.", []byte("é1Jab  "), uint8(0))
	path := filepath.Join(f.TempDir(), "records")
	f.Fuzz(func(t *testing.T, text string, data []byte, choice uint8) {
		book, err := copybook.Parse(text)
		if err != nil {
			return
		}
		layout, err := book.Layout(false)
		if err != nil || layout.Size > 1<<12 {
			return
		}
		options := model.SourceOptions{
			Records:  []model.Records{model.FixedRecords, model.LineRecords, model.RDWRecords}[choice%3],
			Encoding: []string{"", "ibm037", "shift_jis"}[choice/3%3],
		}
		if choice > 127 {
			options.Branches = []model.Branch{{Item: "A", Field: "K", Values: []string{"A"}}}
		}
		plan, err := cobol.NewPlan(layout, options, func(string) bool { return false })
		if err != nil {
			return
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := cobol.Open(t.Context(), path, plan, options)
		if err != nil {
			return
		}
		_, _, _, _ = file.LooksLikeLines(), file.MisfitsEncoding(), file.Overrun(), file.LeavesRoomEmpty()
		if whole, cut := decodeAll(t, file, len(data)+1), decodeAll(t, file, 1); whole != cut {
			t.Fatalf("as one piece:\n%s\nin small ones:\n%s", whole, cut)
		}
	})
}

func decodeAll(t *testing.T, file *cobol.File, pieceBytes int) string {
	cutter, err := file.Cut()
	if err != nil {
		t.Fatal(err)
	}
	defer cutter.Close()
	var out strings.Builder
	rows := grid.InTurn(smallPieces{cutter, pieceBytes}, file.NewReader())
	for {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return out.String()
		} else if err != nil {
			return out.String() + err.Error()
		}
		for _, cell := range row.Cells {
			_, notNumber := strconv.ParseFloat(string(cell.Text), 64)
			if !utf8.Valid(cell.Text) || bytes.IndexByte(cell.Text, 0) >= 0 || cell.Kind == grid.Native && notNumber != nil {
				t.Fatalf("record %d has the cell %q", row.Line, cell.Text)
			}
			fmt.Fprintf(&out, "%d %d %s|", row.Line, cell.Kind, cell.Text)
		}
	}
}

type smallPieces struct {
	*cobol.Cutter
	size int
}

func (s smallPieces) Next(buffer []byte, _ int) (grid.Piece, error) {
	return s.Cutter.Next(buffer, s.size)
}
