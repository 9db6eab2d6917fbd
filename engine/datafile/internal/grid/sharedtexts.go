package grid

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"strings"
)

// sharedTexts is the list of texts that a workbook's cells refer to by position. It is read only as far as they do.
type sharedTexts struct {
	// part is nil after the last text.
	part  *largePart
	count int
	// places has, for each text, where it starts and ends in texts.
	texts, places spool
	// recent has short texts that came from the temporary file, by the lowest bits of their positions.
	recent       []recentText
	item, buffer []byte
}

type recentText struct {
	// number is the position, from 1.
	number int
	text   []byte
}

const (
	textsMemory = 8 << 20
	placeBytes  = 16
)

var errNoText = errors.New("there is no such text")

// sharedTexts opens the list for a reading, or goes on with it.
func (w *Workbook) sharedTexts(ctx context.Context) (_ *sharedTexts, err error) {
	if w.texts == nil {
		w.texts = &sharedTexts{texts: spool{memory: textsMemory}, places: spool{memory: textsMemory / 2}}
		if name := w.linked(func(l link) bool { return strings.HasSuffix(l.Type, "/sharedStrings") }); name != "" {
			w.texts.part, err = w.openLargePart(ctx, name)
		}
	}
	if w.texts.part != nil {
		w.texts.part.ctx = ctx
	}
	return w.texts, err
}

// at returns a text, which holds until the next call.
func (s *sharedTexts) at(position int) ([]byte, error) {
	const mostRecent, longestRecent = 1 << 16, 128
	for position >= s.count && s.part != nil {
		if err := s.readNext(); err != nil {
			return nil, err
		}
	}
	if position < 0 || position >= s.count {
		return nil, errNoText
	}
	if position == s.count-1 || s.texts.file == nil && s.places.file == nil {
		return s.stored(position)
	}
	if s.recent == nil {
		s.recent = make([]recentText, mostRecent)
	}
	slot := &s.recent[position%mostRecent]
	if slot.number == position+1 {
		return slot.text, nil
	}
	text, err := s.stored(position)
	if err == nil && len(text) <= longestRecent {
		*slot = recentText{position + 1, append(slot.text[:0], text...)}
	}
	return text, err
}

func (s *sharedTexts) stored(position int) ([]byte, error) {
	start := int64(position) * placeBytes
	place, err := s.places.read(start, start+placeBytes, &s.buffer)
	if err != nil {
		return nil, err
	}
	return s.texts.read(int64(binary.LittleEndian.Uint64(place)), int64(binary.LittleEndian.Uint64(place[8:])), &s.buffer)
}

// readNext adds a text, or ends the list.
func (s *sharedTexts) readNext() error {
	s.item = s.item[:0]
	for t := s.part.tags; ; {
		err := t.next()
		switch {
		case errors.Is(err, io.EOF):
			s.part.close()
			s.part = nil
			return nil
		case err != nil:
		case t.opens && string(t.name) == phoneticTag:
			err = t.skipElement()
		case t.opens:
		case string(t.name) == "t":
			s.item, err = appendWithin(s.item, t.text)
		case string(t.name) == "si":
			return s.add(unescapeText(s.item))
		}
		if err != nil {
			return err
		}
	}
}

// phoneticTag holds a guide to the pronunciation, which is no part of a cell's value.
const phoneticTag = "rPh"

// appendWithin joins the runs of a text.
func appendWithin(text, more []byte) ([]byte, error) {
	if len(text)+len(more) > MaxLineBytes {
		return nil, errLongXML
	}
	return append(text, more...), nil
}

func (s *sharedTexts) add(text []byte) error {
	var place [placeBytes]byte
	binary.LittleEndian.PutUint64(place[:], uint64(s.texts.size()))
	binary.LittleEndian.PutUint64(place[8:], uint64(s.texts.size())+uint64(len(text)))
	s.count++
	if err := s.places.add(place[:]); err != nil {
		return err
	}
	return s.texts.add(text)
}

// finish reads to the end, where the archive's checksum shows whether the texts were sound.
func (s *sharedTexts) finish() error {
	for s.part != nil {
		if err := s.readNext(); err != nil {
			return err
		}
	}
	return nil
}

func (s *sharedTexts) close() {
	if s.part != nil {
		s.part.close()
	}
	s.texts.discard()
	s.places.discard()
}
