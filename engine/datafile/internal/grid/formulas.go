package grid

import "encoding/binary"

// placeList holds any number of places.
type placeList struct{ spool }

const listedPlaceBytes = 8

func newPlaceList() *placeList { return &placeList{spool{memory: smallSpool}} }

func (l *placeList) add(p Place) error {
	var entry [listedPlaceBytes]byte
	binary.LittleEndian.PutUint32(entry[:], uint32(p.Column))
	binary.LittleEndian.PutUint32(entry[4:], uint32(p.Line))
	return l.spool.add(entry[:])
}

func (l *placeList) firstIn(area Area) (first Place, found bool, err error) {
	var buffer []byte
	for start := int64(0); start < l.size(); {
		end := l.size()
		if start < l.stored {
			end = min(start+pageBytes, l.stored)
		}
		entries, err := l.read(start, end, &buffer)
		if err != nil {
			return first, false, err
		}
		for ; len(entries) > 0; entries = entries[listedPlaceBytes:] {
			first = Place{int(binary.LittleEndian.Uint32(entries)), int64(binary.LittleEndian.Uint32(entries[4:]))}
			if area.Holds(first) {
				return first, true, nil
			}
		}
		start = end
	}
	return first, false, nil
}

// formulaResults finds the formulas that were never computed.
type formulaResults struct {
	missing *placeList
	// zeros are the formulas whose stored result is 0. Libraries that cannot compute store that for every formula, and ask the
	// spreadsheet to compute them. It is nil where the workbook does not ask, or a formula has another result.
	zeros *placeList
}

func (f *formulaResults) add(at Place, cell *rawCell) error {
	switch {
	case len(cell.value) == 0 && (cell.kind != formulaText || !cell.stored):
		return f.missing.add(at)
	case f.zeros == nil:
	case string(cell.value) == "0" && cell.kind != sharedText:
		return f.zeros.add(at)
	default:
		f.zeros.discard()
		f.zeros = nil
	}
	return nil
}

// FirstUncomputed finds a cell of an area whose formula has no stored result.
func (s *Sheet) FirstUncomputed(area Area) (first Place, found bool, err error) {
	first, found, err = s.formulas.missing.firstIn(area)
	if found || err != nil || s.formulas.zeros == nil {
		return first, found, err
	}
	return s.formulas.zeros.firstIn(area)
}
