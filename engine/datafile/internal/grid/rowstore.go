package grid

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
)

// rowStore holds a sheet's rows in pages. A row is its number, its size and its cells, and a cell is its column, kind, size and text.
// Only the cells with a value are there, so that one far to the right costs no more than another.
type rowStore struct {
	spool spool
	pages []page
	// open is the page that is being filled.
	open []byte
	// count is that of the rows, first the lowest of their numbers and last the highest.
	count       int
	first, last int64
	disordered  bool
}

type page struct{ firstLine, start int64 }

const (
	pageBytes     = 64 << 10
	rowHeadBytes  = 8
	cellHeadBytes = 3
)

func newRowStore() *rowStore { return &rowStore{spool: spool{memory: smallSpool}} }

func appendCell(cells []byte, column int, cell Cell) []byte {
	cells = append(cells, byte(column), byte(column>>8), byte(cell.Kind))
	cells = binary.AppendUvarint(cells, uint64(len(cell.Text)))
	return append(cells, cell.Text...)
}

func cutCell(cells []byte) (column int, cell Cell, rest []byte) {
	size, start := int(cells[cellHeadBytes]), cellHeadBytes+1
	if size >= 0x80 {
		long, width := binary.Uvarint(cells[cellHeadBytes:])
		size, start = int(long), cellHeadBytes+width
	}
	end := start + size
	return int(cells[0]) | int(cells[1])<<8, Cell{Text: cells[start:end:end], Kind: Kind(cells[2])}, cells[end:]
}

func (s *rowStore) add(line int64, cells []byte) error {
	if len(s.open) == 0 {
		s.pages = append(s.pages, page{line, s.spool.size()})
	}
	s.open = binary.LittleEndian.AppendUint32(s.open, uint32(line))
	s.open = binary.LittleEndian.AppendUint32(s.open, uint32(len(cells)))
	s.open = append(s.open, cells...)
	s.disordered = s.disordered || line <= s.last
	s.count++
	s.first = min(cmp.Or(s.first, line), line)
	s.last = max(s.last, line)
	if len(s.open) < pageBytes {
		return nil
	}
	return s.closePage()
}

func (s *rowStore) closePage() error {
	err := s.spool.add(s.open)
	s.open = s.open[:0]
	return err
}

// finish returns the store to read from, which has the rows in order.
func (s *rowStore) finish() (*rowStore, error) {
	err := s.closePage()
	s.open = nil
	if err != nil || !s.disordered {
		return s, err
	}
	defer s.spool.discard()
	return s.sorted()
}

// sorted joins the cells of a row that the sheet lists more than once.
func (s *rowStore) sorted() (*rowStore, error) {
	type place struct{ line, start, end int64 }
	places := make([]place, 0, s.count)
	var end int64
	for rows := s.from(0); ; {
		found, err := rows.next()
		if err != nil {
			return nil, err
		} else if !found {
			break
		}
		start := end + rowHeadBytes
		end = start + int64(len(rows.cells))
		places = append(places, place{rows.line, start, end})
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(a.line, b.line) })
	sorted := newRowStore()
	var row, buffer []byte
	for i, p := range places {
		cells, err := s.spool.read(p.start, p.end, &buffer)
		if err == nil {
			row, err = appendWithin(row, cells)
		}
		if err == nil && (i+1 == len(places) || places[i+1].line != p.line) {
			err = sorted.add(p.line, row)
			row = row[:0]
		}
		if err != nil {
			return nil, err
		}
	}
	return sorted.finish()
}

// storedRows goes through a store. The cells of the row in hand hold until the next.
type storedRows struct {
	line  int64
	cells []byte

	store        *rowStore
	top          int64
	nextPage     int
	rest, buffer []byte
}

// from starts at the first row with a number from top on.
func (s *rowStore) from(top int64) *storedRows {
	below := sort.Search(len(s.pages), func(i int) bool { return s.pages[i].firstLine > top })
	return &storedRows{store: s, top: top, nextPage: max(below-1, 0)}
}

func (r *storedRows) next() (found bool, err error) {
	for {
		if len(r.rest) == 0 {
			if r.nextPage == len(r.store.pages) {
				return false, nil
			}
			if r.rest, err = r.store.page(r.nextPage, &r.buffer); err != nil {
				return false, err
			}
			r.nextPage++
		}
		r.line = int64(binary.LittleEndian.Uint32(r.rest))
		end := rowHeadBytes + binary.LittleEndian.Uint32(r.rest[4:])
		r.cells, r.rest = r.rest[rowHeadBytes:end], r.rest[end:]
		if r.line >= r.top {
			return true, nil
		}
	}
}

func (s *rowStore) page(position int, buffer *[]byte) ([]byte, error) {
	end := s.spool.size()
	if position+1 < len(s.pages) {
		end = s.pages[position+1].start
	}
	return s.spool.read(s.pages[position].start, end, buffer)
}
