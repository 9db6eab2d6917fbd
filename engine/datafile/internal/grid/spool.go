package grid

import (
	"fmt"
	"os"
)

// spool holds bytes that are only added to: the last of them in memory, and the rest in a temporary file.
// That has no name, so it goes with the spool, however the program ends. Several may read a spool that no longer grows.
type spool struct {
	// memory is the most bytes that it holds there.
	memory int
	file   *os.File
	stored int64
	tail   []byte
}

// smallSpool is the memory of a spool that a table may keep.
const smallSpool = 256 << 10

// spoolError is no fault of the file that is read.
type spoolError struct{ cause error }

func (e spoolError) Error() string { return fmt.Sprint("cannot keep a temporary copy: ", e.cause) }

func (s *spool) size() int64 { return s.stored + int64(len(s.tail)) }

// add keeps its bytes together, in memory or in the file.
func (s *spool) add(data []byte) error {
	s.tail = append(s.tail, data...)
	if len(s.tail) <= s.memory {
		return nil
	}
	if s.file == nil {
		file, err := os.CreateTemp("", "weft-sheet-*")
		if err != nil {
			return spoolError{err}
		}
		os.Remove(file.Name())
		s.file = file
	}
	if _, err := s.file.Write(s.tail); err != nil {
		return spoolError{err}
	}
	s.stored += int64(len(s.tail))
	s.tail = s.tail[:0]
	if cap(s.tail) > 2*s.memory {
		s.tail = nil
	}
	return nil
}

// read returns bytes that were added together. They must not be changed, and may be in the buffer, which grows as needed.
func (s *spool) read(start, end int64, buffer *[]byte) ([]byte, error) {
	if start >= s.stored {
		return s.tail[start-s.stored : end-s.stored], nil
	}
	if int64(cap(*buffer)) < end-start {
		*buffer = make([]byte, end-start, (end-start)*5/4)
	}
	data := (*buffer)[:end-start]
	if _, err := s.file.ReadAt(data, start); err != nil {
		return nil, spoolError{err}
	}
	return data, nil
}

// discard frees the file at once.
func (s *spool) discard() {
	if s.file != nil {
		s.file.Close()
	}
}
