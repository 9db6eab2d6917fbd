package grid

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Merge is some merged cells that show a value.
type Merge struct {
	Area
	Value Cell
}

// AddMerges completes a sheet that LacksMerges, which takes the time to inflate all of it.
func (w *Workbook) AddMerges(ctx context.Context, sheet *Sheet) error {
	entry, err := w.findSheet(sheet.Name)
	if err != nil {
		return err
	}
	part, err := w.openLargePart(ctx, w.partOf(entry))
	if err == nil {
		defer part.close()
		sheet.LacksMerges = false
		err = sheet.readMerges(part)
	}
	return readingError(ctx, err)
}

var mergeTag = regexp.MustCompile(`^<(?:[\w.-]+:)?mergeCell\s[^>]*\bref\s*=\s*["']([^"']*)`)

// readMerges searches the rest of a sheet, whose rows a sample has no time to parse.
func (s *Sheet) readMerges(in io.Reader) error {
	found := bufio.NewScanner(in)
	found.Buffer(make([]byte, pageBytes), MaxLineBytes)
	found.Split(splitMergeTags)
	for found.Scan() {
		ref := mergeTag.FindSubmatch(found.Bytes())
		if ref == nil {
			continue
		}
		first, last, _ := strings.Cut(string(ref[1]), ":")
		left, top, firstErr := excelize.CellNameToCoordinates(first)
		right, bottom, lastErr := excelize.CellNameToCoordinates(last)
		if firstErr == nil && lastErr == nil && int64(top) <= s.rows.last {
			s.merges = append(s.merges, Area{Left: left - 1, Right: right, Top: int64(top), Bottom: int64(bottom)})
		}
	}
	slices.SortStableFunc(s.merges, func(a, b Area) int { return cmp.Compare(a.Top, b.Top) })
	return found.Err()
}

// splitMergeTags gives the tags that hold the word mergeCell.
func splitMergeTags(data []byte, _ bool) (advance int, tag []byte, err error) {
	whole := data[:bytes.LastIndexByte(data, '>')+1]
	// A capital C is rare in a sheet's XML, and so quick to search for.
	for at := 0; ; at++ {
		further := bytes.Index(whole[at:], []byte("Cell"))
		if further < 0 {
			return len(whole), nil, nil
		}
		at += further
		if bytes.HasSuffix(whole[:at], []byte("merge")) {
			end := at + bytes.IndexByte(whole[at:], '>') + 1
			return end, whole[max(bytes.LastIndexByte(whole[:at], '<'), 0):end], nil
		}
	}
}

// HasMerges reports whether the sheet is known to have merged cells.
func (s *Sheet) HasMerges() bool { return len(s.merges) > 0 }

// mergeSweep follows the merged cells down the rows.
type mergeSweep struct {
	// open are those that cover the row in hand, and waiting those that start below it.
	open    []Merge
	waiting []Area
}

// sweepFrom returns a sweep for the rows from top on, and the row at which it must start to learn their values.
func (s *Sheet) sweepFrom(top int64) (sweep mergeSweep, start int64) {
	start = top
	if first := slices.IndexFunc(s.merges, func(merge Area) bool { return merge.Bottom >= top }); first >= 0 {
		start = min(start, s.merges[first].Top)
	}
	first := sort.Search(len(s.merges), func(i int) bool { return s.merges[i].Top >= start })
	return mergeSweep{waiting: s.merges[first:]}, start
}

// pass takes the next row's cells, with their columns, and clears what some programs leave under merged ones.
func (s *mergeSweep) pass(line int64, cells []Cell, columns []int) error {
	s.open = slices.DeleteFunc(s.open, func(merge Merge) bool { return merge.Bottom < line })
	cover := func(merge Area) {
		for i, column := range columns {
			if at := (Place{column, line}); merge.Holds(at) && at != (Place{merge.Left, merge.Top}) {
				cells[i] = Cell{}
			}
		}
	}
	for _, merge := range s.open {
		cover(merge.Area)
	}
	for ; len(s.waiting) > 0 && s.waiting[0].Top <= line; s.waiting = s.waiting[1:] {
		merge := s.waiting[0]
		corner := slices.Index(columns, merge.Left)
		if merge.Top < line || corner < 0 || cells[corner].Blank() {
			continue
		}
		if len(s.open) == excelize.MaxColumns {
			return Damaged(errors.New("its merged cells overlap"))
		}
		s.open = append(s.open, Merge{merge, Cell{bytes.Clone(cells[corner].Text), cells[corner].Kind}})
		cover(merge)
	}
	return nil
}
