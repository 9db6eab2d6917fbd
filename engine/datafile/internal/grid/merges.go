package grid

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

var mergeTag = regexp.MustCompile(`<(?:[\w.-]+:)?mergeCell\s[^>]*\bref\s*=\s*["']([^"']*)`)

// readMerges searches the rest of a sheet tag by tag. They stand after all the rows, which a sample has no time to parse.
func readMerges(ctx context.Context, in *bufio.Reader) (merges []Area, err error) {
	for read := 0; err == nil || errors.Is(err, bufio.ErrBufferFull); read++ {
		if read%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		var tag []byte
		tag, err = in.ReadSlice('>')
		if !bytes.Contains(tag, []byte("mergeCell")) {
			continue
		}
		if found := mergeTag.FindSubmatch(tag); found != nil {
			first, last, _ := strings.Cut(string(found[1]), ":")
			left, top, firstErr := excelize.CellNameToCoordinates(first)
			right, bottom, lastErr := excelize.CellNameToCoordinates(last)
			if firstErr == nil && lastErr == nil {
				merges = append(merges, Area{Left: left - 1, Right: right, Top: int64(top), Bottom: int64(bottom)})
			}
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return merges, err
}

// setMerges keeps those that show a value, and clears what some programs leave under them.
func (s *Sheet) setMerges(merges []Area) {
	for _, merge := range merges {
		if s.Corner(merge).Blank() {
			continue
		}
		s.Merges = append(s.Merges, merge)
		for _, row := range s.rowsIn(merge) {
			for i, column := range row.columns {
				if at := (Place{int(column), row.line}); merge.Holds(at) && at != (Place{merge.Left, merge.Top}) {
					row.cells[i] = Cell{}
				}
			}
		}
	}
}
