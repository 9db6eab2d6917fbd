package layout

import (
	"bytes"
	"io"
	"os"

	"weft/engine/datafile/internal/grid"
)

// endsUnusually reports whether a CSV file's last line would end a reading in pieces, as a total or a note does.
// It only spares that reading, so it is false wherever the line cannot be had at once.
func (f *File) endsUnusually(path string) bool {
	const tailBytes = 64 << 10
	if f.Text == nil || f.Text.Recoded || grid.Gzipped(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	tail, _ := io.ReadAll(io.NewSectionReader(file, max(size-tailBytes, 0), tailBytes))
	tail = bytes.TrimRight(tail, "\r\n")
	start := bytes.LastIndexAny(tail, "\r\n") + 1
	line := tail[start:]
	// With an odd number of quotes, it is the end of a value that has line breaks.
	if start == 0 || bytes.Count(line, []byte{f.Text.Dialect.Quote})%2 == 1 {
		return false
	}
	row, err := grid.SplitLine(line, f.Text.Dialect)
	if err != nil || f.isGap(row) {
		return false
	}
	check := newRowCheck(f)
	return !check.passes(row) || !check.mayEnd(row)
}
