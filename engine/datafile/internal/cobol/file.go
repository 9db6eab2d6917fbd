package cobol

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/model/copybook"
)

// File is a file of records.
type File struct {
	*Plan
	// Label, if set, follows a record's number in the account of a bad value.
	Label   string
	path    string
	records model.Records
	rdw     descriptor
	skip    int64
	// isBinary has an entry for each byte of a record that has numbers which are not text. Those may look like a line end.
	isBinary []bool
}

// Open works out how a file's records are kept apart.
func Open(ctx context.Context, path string, plan *Plan, options model.SourceOptions) (f *File, err error) {
	f = &File{Plan: plan, path: path, records: cmp.Or(options.Records, model.FixedRecords), skip: *cmp.Or(options.Skip, new(int64))}
	f.skip += int64(*cmp.Or(options.Header, new(model.HeaderLines)))
	for _, place := range plan.Layout.Fields {
		if end := place.Offset + place.Size; !place.IsText() {
			f.isBinary = append(f.isBinary, make([]bool, max(end-len(f.isBinary), 0))...)
			copy(f.isBinary[place.Offset:], slices.Repeat([]bool{true}, place.Size))
		}
	}
	if f.records == model.RDWRecords {
		f.rdw, err = f.findDescriptor(ctx)
	}
	return f, err
}

// content leaves out the byte-order mark that an editor puts before text.
func (f *File) content() (*bufio.Reader, io.Closer, error) {
	in, file, err := grid.OpenBytes(f.path)
	if err != nil {
		return nil, nil, err
	}
	if mark, _ := in.Peek(len(grid.UTF8Mark)); string(mark) == grid.UTF8Mark && !f.charset.isEBCDIC {
		_, _ = in.Discard(len(mark))
	}
	return in, file, nil
}

// start returns the file's first bytes, and whether they are all.
func (f *File) start(size int) (data []byte, isAll bool, err error) {
	in, file, err := f.content()
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	data, err = io.ReadAll(io.LimitReader(in, int64(size)))
	return data, len(data) < size, err
}

// CheckSize spares the reading of a file that cannot be a whole number of records.
func (f *File) CheckSize() error {
	info, err := os.Stat(f.path)
	if err != nil || f.records != model.FixedRecords || grid.Gzipped(f.path) {
		return err
	}
	size := info.Size()
	if file, err := os.Open(f.path); err == nil {
		defer file.Close()
		if mark, _ := io.ReadAll(io.LimitReader(file, int64(len(grid.UTF8Mark)))); string(mark) == grid.UTF8Mark && !f.charset.isEBCDIC {
			size -= int64(len(mark))
		}
	}
	if size%int64(f.Layout.Size) != 0 {
		return f.notWhole(size)
	}
	return nil
}

func (f *File) notWhole(size int64) error {
	return fmt.Errorf("its %d bytes are not a whole number of records of %d bytes, the length that the copybook gives: %d are left over. "+
		"It may be cut short, or have another copybook. If its records end in line breaks or start with their length, "+
		"set records to lines or rdw in source_options", size, f.Layout.Size, size%int64(f.Layout.Size))
}

// split returns the first record of some data, and the bytes that it takes. Those are 0 where the data ends within it.
func (f *File) split(data []byte, isLast bool) (record []byte, used int) {
	switch f.records {
	case model.LineRecords:
		return f.splitLine(data, isLast)
	case model.RDWRecords:
		if used = f.rdw.measure(data); used <= 0 || used > len(data) {
			return nil, 0
		}
		return data[descriptorBytes:used], used
	}
	if size := f.Layout.Size; len(data) >= size {
		return data[:size], size
	}
	return nil, 0
}

func (f *File) splitLine(data []byte, isLast bool) (record []byte, used int) {
	end, size := f.lineEnd(data), f.Layout.Size
	if end < len(f.isBinary) && f.isBinary[end] {
		if len(data) > size && f.charset.lineEnds[data[size]] || len(data) == size && isLast {
			end = size
		} else if len(data) <= size && !isLast {
			return nil, 0
		}
	}
	switch rest := data[end:]; {
	case len(rest) > 1 && rest[0] == '\r' && rest[1] != '\r' && f.charset.lineEnds[rest[1]]:
		return data[:end], end + 2
	case len(rest) > 1, len(rest) == 1 && (isLast || rest[0] != '\r'):
		return data[:end], end + 1
	case isLast:
		return bytes.TrimSuffix(data, []byte(grid.EndOfFile)), len(data)
	}
	return nil, 0
}

// lineEnd returns the position of the first, or the size of the data.
func (f *File) lineEnd(data []byte) int {
	if !f.charset.isEBCDIC {
		return grid.LineEnd(data)
	}
	for i, b := range data {
		if f.charset.lineEnds[b] {
			return i
		}
	}
	return len(data)
}

// Cutter cuts a file into pieces of whole records.
type Cutter struct {
	io.Closer
	file    *File
	in      io.Reader
	ahead   []byte
	ended   bool
	records int64
}

// Cut starts on the file.
func (f *File) Cut() (*Cutter, error) {
	in, file, err := f.content()
	return &Cutter{Closer: file, file: f, in: in}, err
}

// Next reads a piece of about size bytes, into buffer if that has the room.
func (c *Cutter) Next(buffer []byte, size int) (grid.Piece, error) {
	data := append(buffer[:0], c.ahead...)
	piece, end := grid.Piece{Lines: c.records}, 0
	for ; end == 0 && !c.ended; size *= 2 {
		if len(data) > copybook.MaxRecordBytes {
			return piece, c.broken(data)
		}
		data = slices.Grow(data, size)
		read, err := io.ReadFull(c.in, data[len(data):len(data)+size])
		data = data[:len(data)+read]
		c.ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !c.ended {
			return piece, err
		}
		end = c.passRecords(data)
		if c.file.records == model.RDWRecords && c.file.rdw.measure(data) < 0 {
			return piece, c.broken(data)
		}
	}
	c.ahead = append(c.ahead[:0], data[end:]...)
	switch {
	case len(data) == 0:
		return piece, io.EOF
	case end == 0:
		return piece, c.broken(data)
	}
	piece.Data = data[:end]
	return piece, nil
}

// passRecords counts the whole records at the start of some data, and returns where they end.
func (c *Cutter) passRecords(data []byte) (end int) {
	if size := c.file.Layout.Size; c.file.records == model.FixedRecords {
		c.records += int64(len(data) / size)
		return len(data) - len(data)%size
	}
	for end < len(data) {
		_, used := c.file.split(data[end:], c.ended)
		if used == 0 {
			break
		}
		end += used
		c.records++
	}
	return end
}

// broken explains data that starts with no whole record.
func (c *Cutter) broken(data []byte) error {
	f := c.file
	switch f.records {
	case model.FixedRecords:
		return f.notWhole(c.records*int64(f.Layout.Size) + int64(len(data)))
	case model.LineRecords:
		return fmt.Errorf("record %d has no line end in 64 MB. Check records and encoding in source_options", c.records+1)
	}
	return f.rdw.explain(data, c.records+1)
}

// Reader decodes the pieces of a Cutter.
type Reader struct {
	*Decoder
	file   *File
	unread []byte
	count  int64
}

// NewReader returns a reader of its own for each worker.
func (f *File) NewReader() *Reader {
	r := &Reader{Decoder: f.NewDecoder(), file: f}
	r.Label = f.Label
	return r
}

// Start forgets the piece before.
func (r *Reader) Start(piece grid.Piece) { r.unread, r.count = piece.Data, piece.Lines }

// isGap reports whether a line is blank and short.
func (f *File) isGap(record []byte) bool {
	return f.records == model.LineRecords && len(record) < f.Layout.Size && f.charset.isBlank(record) && bytes.IndexByte(record, 0) < 0
}

// nextRecord passes over blank lines, and the records that are skipped.
func (r *Reader) nextRecord() (record []byte, found bool) {
	for len(r.unread) > 0 {
		record, used := r.file.split(r.unread, true)
		r.unread = r.unread[used:]
		r.count++
		if r.count > r.file.skip && !r.file.isGap(record) {
			return record, true
		}
	}
	return nil, false
}

// Next ends each piece with io.EOF.
func (r *Reader) Next() (*grid.Row, error) {
	record, found := r.nextRecord()
	if !found {
		return nil, io.EOF
	}
	return r.Decode(record, r.count)
}

// Rest is empty, since pieces hold whole records.
func (r *Reader) Rest() grid.Piece { return grid.Piece{} }

// Unread is the size of what is left of the piece.
func (r *Reader) Unread() int { return len(r.unread) }

// Record is one of a file's, with its number from 1.
type Record struct {
	Number int64
	Bytes  []byte
}

// First returns some records from the start, as far as they can be told apart.
func (f *File) First(most int) (records []Record) {
	const sampleBytes = 256 << 10
	cutter, err := f.Cut()
	if err != nil {
		return nil
	}
	defer cutter.Close()
	piece, _ := cutter.Next(nil, sampleBytes)
	reader := &Reader{file: f}
	reader.Start(piece)
	for len(records) < most {
		record, found := reader.nextRecord()
		if !found {
			break
		}
		records = append(records, Record{reader.count, record})
	}
	return records
}
