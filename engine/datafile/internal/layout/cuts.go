package layout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Proposal is where the columns of a fixed-width text seem to be.
type Proposal struct {
	Columns []model.SourceColumn
	// Options has the lines that stand above the data.
	Options model.SourceOptions
}

// content is what the lines have at one place.
type content uint8

const (
	hasSpace content = 1 << iota
	hasDigit
	hasLetter
	hasOther
)

// ProposeCuts looks at every line of some files, so that no cut goes through a value. It follows any dashes under a header.
func ProposeCuts(ctx context.Context, paths []string, options model.SourceOptions) (Proposal, error) {
	if options.Records == model.FixedRecords {
		return Proposal{}, errors.New("without line breaks, only its columns can say where a record ends. Give source_columns their start and width")
	}
	head, _, err := fixedText{path: paths[0], options: options}.head()
	if err != nil {
		return Proposal{}, err
	} else if len(head) == 0 {
		return Proposal{}, ErrEmpty
	}
	const latestRule = 10
	rule := slices.IndexFunc(head[:min(len(head), latestRule)], func(line model.RawLine) bool { return isDrawn(line.Text) })
	if rule > 1 && options.Skip == nil && options.Header == nil {
		options.Skip = new(head[rule-1].Number - 1)
		head, rule = head[rule-1:], 1
	}
	if options.Header == nil && (rule == 1 || startsWithNames(head)) {
		options.Header = new(model.HeaderLines(1))
	}
	header := head[:min(int(*cmp.Or(options.Header, new(model.HeaderLines))), len(head))]
	places, err := survey(ctx, paths, options)
	if err != nil {
		return Proposal{}, err
	}
	var starts []int
	if rule > 0 && rule == len(header) {
		cutsValue := func(start int) bool { return start > 0 && (start >= len(places) || places[start-1]&^hasSpace != 0) }
		starts = slices.DeleteFunc(wordStarts(head[rule].Text), cutsValue)
		starts = append([]int{0}, starts[min(len(starts), 1):]...)
	}
	if len(starts) < 2 {
		starts = startsIn(places, header, head[len(header):])
	}
	if len(starts) > model.MaxColumns {
		return Proposal{}, fmt.Errorf("it seems to have %d columns, and a step takes at most 1,600. "+
			"Give source_columns their start and width", len(starts))
	}
	return Proposal{Columns: columnsAt(starts, len(places), header), Options: options}, nil
}

// startsWithNames reports whether the first line has only labels, and one of them stands over numbers.
func startsWithNames(head []model.RawLine) bool {
	isValue := func(word string) bool { return !isLabel(grid.Cell{Text: []byte(word)}) }
	hasValues := func(line model.RawLine) bool { return slices.ContainsFunc(strings.Fields(line.Text), isValue) }
	names := strings.Fields(head[0].Text)
	isCode := func(word string) bool { return unicode.IsDigit(rune(word[0])) }
	return len(names) > 1 && !hasValues(head[0]) && !slices.ContainsFunc(names, isCode) && 2*countFunc(head[1:], hasValues) > len(head)-1
}

// survey returns what the lines have at each place. Those of the header count only as something or nothing.
func survey(ctx context.Context, paths []string, options model.SourceOptions) (places []content, err error) {
	var ofByte [256]content
	for b := range ofByte {
		ofByte[b] = contentOf(rune(b))
	}
	for _, path := range paths {
		headerLines := *cmp.Or(options.Header, new(model.HeaderLines))
		err := fixedText{path: path, options: options}.eachLine(func(number int64, line []byte, isNarrow bool) bool {
			if len(line) == 0 || (line[0] == '-' || line[0] == '=') && isDrawn(string(line)) {
				return true
			}
			var runes []rune
			size := len(line)
			if !isNarrow || headerLines > 0 {
				runes = []rune(string(line))
				size = len(runes)
			}
			if size > len(places) {
				places = append(places, make([]content, size-len(places))...)
			}
			for i, r := range runes {
				if headerLines <= 0 {
					places[i] |= contentOf(r)
				} else if r != ' ' {
					places[i] |= hasOther
				}
			}
			if runes == nil {
				for i, b := range line {
					places[i] |= ofByte[b]
				}
			}
			headerLines = max(headerLines-1, 0)
			return size <= model.MaxWidth && (number%4096 != 0 || ctx.Err() == nil)
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	if len(places) > model.MaxWidth {
		return nil, errors.New("it has a line of more than 1,000,000 characters. Give source_columns their start and width")
	}
	return places, nil
}

func contentOf(r rune) content {
	switch {
	case r == ' ' || r == 0:
		return hasSpace
	case r >= '0' && r <= '9':
		return hasDigit
	case unicode.IsLetter(r):
		return hasLetter
	}
	return hasOther
}

func wordStarts(line string) (starts []int) {
	for i := range line {
		if line[i] != ' ' && line[i] != '+' && (i == 0 || line[i-1] == ' ' || line[i-1] == '+') {
			starts = append(starts, i)
		}
	}
	return starts
}

// stripe is some places in a row, of which each has something in some line.
type stripe struct{ start, end int }

func (s stripe) of(line model.RawLine) string {
	runes := []rune(line.Text)
	return string(runes[min(s.start, len(runes)):min(s.end, len(runes))])
}

func (s stripe) firstPlace() stripe { return stripe{s.start, s.start + 1} }

func (s stripe) lastPlace() stripe { return stripe{s.end - 1, s.end} }

func (s stripe) isFilledIn(line model.RawLine) bool { return strings.TrimSpace(s.of(line)) != "" }

// stripesIn parts the places at those that are always blank, and where a code of digits runs into a name.
func stripesIn(places []content) (stripes []stripe) {
	const shortestCode = 3
	digits := 0
	for i, found := range places {
		last := len(stripes) - 1
		startsName := digits >= shortestCode && i+2 < len(places) && found&^hasSpace == hasLetter && (places[i+1]|places[i+2])&hasDigit == 0 &&
			places[i+1]&hasLetter != 0
		switch {
		case found&^hasSpace == 0:
		case last < 0 || stripes[last].end < i || startsName:
			stripes = append(stripes, stripe{i, i + 1})
		default:
			stripes[last].end++
		}
		if digits++; found != hasDigit {
			digits = 0
		}
	}
	return stripes
}

// startsIn gives the blanks between two columns to the one whose longer values would take them.
func startsIn(places []content, header, rows []model.RawLine) (starts []int) {
	var last stripe
	for _, s := range stripesIn(places) {
		switch {
		case len(starts) == 0:
			starts = append(starts, 0)
		case s.start == last.end+1 && continues(last, s, header, rows):
			s.start = last.start
		case s.start > last.end+1 && growsLeft(s, rows):
			starts = append(starts, last.end+1)
		default:
			starts = append(starts, s.start)
		}
		last = s
	}
	if len(starts) == 0 {
		return []int{0}
	}
	return starts
}

// continues reports whether a stripe, one blank after another, is more words of the same value or name.
func continues(last, next stripe, header, rows []model.RawLine) bool {
	if len(header) > 0 {
		isOnlyName := len(rows) > 0 && (!slices.ContainsFunc(rows, last.isFilledIn) || !slices.ContainsFunc(rows, next.isFilledIn))
		isOneName := slices.ContainsFunc(header, last.lastPlace().isFilledIn) && slices.ContainsFunc(header, next.firstPlace().isFilledIn)
		return !slices.ContainsFunc(header, next.isFilledIn) || isOnlyName && isOneName
	}
	standsAlone := func(line model.RawLine) bool {
		return next.isFilledIn(line) && !last.lastPlace().isFilledIn(line)
	}
	return !slices.ContainsFunc(rows, standsAlone) && 2*countFunc(rows, next.isFilledIn) <= len(rows)
}

// growsLeft reports whether a stripe holds numbers that all end at its right edge.
func growsLeft(s stripe, rows []model.RawLine) bool {
	return !slices.ContainsFunc(rows, func(line model.RawLine) bool {
		text := strings.TrimSpace(s.of(line))
		return text != "" && (!isNumber(grid.Cell{Text: []byte(text)}) || !s.lastPlace().isFilledIn(line))
	})
}

func columnsAt(starts []int, end int, header []model.RawLine) []model.SourceColumn {
	columns, names := make([]model.SourceColumn, len(starts)), &model.Names{}
	for i, start := range starts {
		s := stripe{start, max(end, start+1)}
		if i+1 < len(starts) {
			s.end = starts[i+1]
		}
		var words []string
		for _, line := range header {
			words = append(words, strings.Fields(s.of(line))...)
		}
		name := names.AddFree(cmp.Or(strings.Join(words, " "), fmt.Sprint("column", i+1)))
		columns[i] = model.SourceColumn{Source: name, Start: int64(s.start + 1), Width: int64(s.end - s.start)}
	}
	return columns
}
