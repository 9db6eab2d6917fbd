package xlsx

import (
	"bufio"
	"bytes"
	"context"
	"strconv"
)

// textSet holds positions in the list of texts that a workbook's sheets share.
type textSet struct{ bits []uint64 }

// mostTexts bounds the set's memory. Any later text counts as being in it.
const mostTexts = 1 << 28

func (s *textSet) has(position int) bool {
	return position >= mostTexts || position/64 < len(s.bits) && s.bits[position/64]&(1<<(position%64)) != 0
}

// addUsedBy adds the value after each t="s" of a row. That may be too many, but spares parsing it.
func (s *textSet) addUsedBy(row []byte) {
	for _, mark := range []string{`"s"`, `'s'`} {
		for rest, found := row, true; found; {
			if _, rest, found = bytes.Cut(rest, []byte(mark)); found {
				s.addFirstValue(rest)
			}
		}
	}
}

func (s *textSet) addFirstValue(cell []byte) {
	var previous []byte
	for tag := range bytes.SplitSeq(cell, []byte("<")) {
		if bytes.HasPrefix(tag, []byte("/")) && bytes.Contains(tag, []byte("v")) {
			break
		}
		previous = tag
	}
	digits := bytes.TrimSpace(previous[bytes.IndexByte(previous, '>')+1:])
	position, err := strconv.Atoi(string(digits))
	if err != nil || position < 0 || position >= mostTexts {
		return
	}
	for position/64 >= len(s.bits) {
		s.bits = append(s.bits, 0)
	}
	s.bits[position/64] |= 1 << (position % 64)
}

// eraseTexts empties the shared texts that are no longer used, so that a replaced sheet's values do not stay in the file.
// The others keep their positions, and so the sheets that use them need no change.
func (b *Book) eraseTexts(ctx context.Context, used *textSet) error {
	for _, part := range b.linked(b.main, "sharedStrings") {
		root, err := b.eachText(ctx, part, func(int, []byte) {})
		if err != nil {
			return err
		}
		root.unset("count", "uniqueCount")
		blank := root.sibling("si")
		blank.add("t")
		erased := blank.bytes()
		root.fill = func(out *bufio.Writer) error {
			_, err := b.eachText(ctx, part, func(position int, text []byte) {
				if !used.has(position) && bytes.HasSuffix(text, []byte("si>")) {
					text = erased
				}
				_, _ = out.Write(text)
			})
			return err
		}
		b.store(part, root)
	}
	return nil
}

func (b *Book) eachText(ctx context.Context, part string, visit func(position int, text []byte)) (*element, error) {
	texts, err := b.items(ctx, part, sharedTexts)
	if err != nil {
		return nil, err
	}
	defer texts.close()
	position := 0
	for text := texts.next(); text != nil; text = texts.next() {
		visit(position, text)
		position++
	}
	return texts.finish()
}
