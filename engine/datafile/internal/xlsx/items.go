package xlsx

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"regexp"

	"weft/engine/datafile/internal/grid"
)

// items streams the children of one element of a large part, such as a sheet's rows, without parsing them.
type items struct {
	ctx     context.Context
	content io.ReadCloser
	scanner *bufio.Scanner
	opening *regexp.Regexp
	// around is the rest of the part. inside is true within the element, and passed after it.
	around         []byte
	inside, passed bool
}

var (
	sheetRows   = regexp.MustCompile(`<(?:[\w.-]+:)?sheetData(?:\s[^>]*|/)?>`)
	sharedTexts = regexp.MustCompile(`<(?:[\w.-]+:)?sst(?:\s[^>]*|/)?>`)
)

// items opens a part as it is stored. opening matches the element's first tag.
func (a *archive) items(ctx context.Context, part string, opening *regexp.Regexp) (*items, error) {
	content, err := a.open(part)
	if err != nil {
		return nil, grid.Damaged(err)
	}
	s := &items{ctx: ctx, content: content, scanner: bufio.NewScanner(content), opening: opening}
	s.scanner.Buffer(make([]byte, 256<<10), grid.MaxLineBytes)
	s.scanner.Split(s.split)
	return s, nil
}

// next returns a child, which holds until the next call, or nil after the last.
func (s *items) next() []byte {
	for s.ctx.Err() == nil && s.scanner.Scan() {
		if item := s.scanner.Bytes(); len(item) > 0 {
			return item
		}
	}
	return nil
}

// finish returns the part without those children.
func (s *items) finish() (*element, error) {
	root, err := parse(s.around)
	if err = cmp.Or(s.scanner.Err(), err); err != nil {
		return nil, cmp.Or(s.ctx.Err(), grid.Damaged(err))
	}
	return root, nil
}

func (s *items) close() { s.content.Close() }

// split gives an empty token for what is no child.
func (s *items) split(data []byte, atEnd bool) (advance int, token []byte, err error) {
	if len(data) == 0 {
		return 0, nil, nil
	}
	if s.inside {
		return s.splitChild(data)
	}
	if !s.passed {
		if tag := s.opening.FindIndex(data); tag != nil {
			data = data[:tag[1]]
			s.passed = true
			s.inside = !bytes.HasSuffix(data, []byte("/>"))
		} else if !atEnd {
			return 0, nil, nil
		}
	}
	s.around = append(s.around, data...)
	return len(data), data[:0], nil
}

func (s *items) splitChild(data []byte) (advance int, token []byte, err error) {
	if data[0] != '<' {
		return max(bytes.IndexByte(data, '<'), 1), data[:0], nil
	}
	tag := data[:bytes.IndexByte(data, '>')+1]
	switch {
	case len(tag) == 0:
		return 0, nil, nil
	case tag[1] == '/':
		s.inside = false
		return s.split(data, false)
	case bytes.HasPrefix(tag, []byte("<!--")):
		if end := bytes.Index(data, []byte("-->")); end >= 0 {
			return end + len("-->"), data[:0], nil
		}
		return 0, nil, nil
	case bytes.HasSuffix(tag, []byte("/>")):
		return len(tag), tag, nil
	}
	closing := bytes.Index(data, append([]byte("</"), tag[1:bytes.IndexAny(tag, " \t\r\n>")]...))
	if closing < 0 {
		return 0, nil, nil
	}
	end := bytes.IndexByte(data[closing:], '>')
	if end < 0 {
		return 0, nil, nil
	}
	return closing + end + 1, data[:closing+end+1], nil
}
