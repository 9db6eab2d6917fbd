package layout

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// HoldsOnlyData reports whether an uncompressed CSV file surely has no total, no repeat of its header and no notes at its end.
// It looks only at the start of each line, on every core, which takes a small part of the time of a scan.
func (f *File) HoldsOnlyData(ctx context.Context, path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !f.endsPlainly(file, info.Size()) {
		return false
	}
	plain := make([]bool, runtime.GOMAXPROCS(0))
	share := info.Size()/int64(len(plain)) + 1
	var skimmers sync.WaitGroup
	for i := range plain {
		skimmers.Go(func() { plain[i] = f.skim(ctx, file, int64(i)*share, share) })
	}
	skimmers.Wait()
	return !slices.Contains(plain, false)
}

// mostlyFills reports whether a blank in a column would stand out.
func (f *File) mostlyFills(column int) bool {
	return 5*countFunc(f.head, func(row grid.Row) bool { return row.At(column).Blank() }) < len(f.head)
}

func (f *File) endsPlainly(file io.ReaderAt, size int64) bool {
	const tailBytes = 64 << 10
	tail, _ := io.ReadAll(io.NewSectionReader(file, max(size-tailBytes, 0), tailBytes))
	tail = bytes.TrimRight(tail, "\r\n")
	row, err := f.splitLine(tail[bytes.LastIndexByte(tail, '\n')+1:])
	if err != nil || len(row.Cells) != f.Text.Fields || row.Filled() < min(2, f.Text.Fields) {
		return false
	}
	for column, cell := range row.Cells {
		if cell.Blank() && f.mostlyFills(column) {
			return false
		}
	}
	return true
}

func (f *File) splitLine(line []byte) (*grid.Row, error) { return grid.SplitLine(line, f.Text.Dialect) }

// skim reports whether the lines that start after an offset, and no more than size bytes after it, all look like data.
func (f *File) skim(ctx context.Context, file io.ReaderAt, offset, size int64) bool {
	in := bufio.NewReaderSize(io.NewSectionReader(file, offset, 1<<62), 256<<10)
	lines := skimmer{file: f, echoes: newEchoes(f), firstIsFilled: f.mostlyFills(0)}
	passOver := int64(1)
	if offset == 0 {
		passOver = f.Text.Before
	}
	for read, number := int64(0), int64(0); read <= size; {
		line, err := in.ReadSlice('\n')
		read += int64(len(line))
		number++
		if number > passOver && !lines.looksLikeData(line) || number%4096 == 0 && ctx.Err() != nil {
			return false
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			line, err = in.ReadSlice('\n')
			read += int64(len(line))
		}
		if err != nil {
			return errors.Is(err, io.EOF)
		}
	}
	return true
}

type skimmer struct {
	file          *File
	echoes        *echoes
	firstIsFilled bool
	row           grid.Row
}

func (s *skimmer) looksLikeData(line []byte) bool {
	dialect := s.file.Text.Dialect
	s.row.Cells = s.row.Cells[:0]
	for rest := line; len(rest) > 0 && len(s.row.Cells) < labelColumns; {
		var text []byte
		text, rest = grid.CutField(rest, dialect)
		s.row.Cells = append(s.row.Cells, grid.Cell{Text: text})
	}
	first := s.row.At(0)
	keepsTotals := s.file.Found.Totals == model.KeepTotals
	if !first.Blank() && !s.echoes.mayStart(first) {
		return !isRule(&s.row) && (keepsTotals || labelOf(&s.row).kind == unlabelled)
	}
	row, err := s.file.splitLine(line)
	if err != nil {
		// It is a part of a value with line breaks, or an error that the query will meet.
		return true
	}
	repeated, err := s.echoes.repeats(row)
	mayBeTotal := labelOf(row).kind != unlabelled || first.Blank() && s.firstIsFilled && holdsOnlyNumbers(row)
	return !repeated && err == nil && (keepsTotals || !mayBeTotal)
}
