package layout

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// usualDelimiters are in the order that settles a tie.
const usualDelimiters = "\t;,|"

// codeFence stands above and below a table that was copied from Markdown.
const codeFence = "```"

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([^"\r\n])"?[,;\t]*(?:\r|\n|$)`)

// ParseDelimiter reads the delimiter option.
func ParseDelimiter(written string) (string, error) {
	if strings.EqualFold(written, "tab") || written == `\t` {
		return "\t", nil
	}
	if strings.ContainsAny(written, "\"\r\n\x00") {
		return "", fmt.Errorf("delimiter is %q, and cannot hold a quote or a line end", written)
	}
	return written, nil
}

func parseQuote(written string) (byte, error) {
	switch {
	case written == "":
		return '"', nil
	case strings.EqualFold(written, "none"), written == "false":
		return 0, nil
	case len(written) != 1 || written[0] <= ' ':
		return 0, fmt.Errorf("quote is %q, and must be one ASCII character, or none", written)
	}
	return written[0], nil
}

func parseEscape(written string, quote byte) (byte, error) {
	switch {
	case written == "", len(written) == 1 && written[0] == quote:
		return 0, nil
	case strings.EqualFold(written, "backslash"), written == "true":
		return '\\', nil
	case len(written) != 1 || written[0] <= ' ':
		return 0, fmt.Errorf(`escape is %q, and must be one ASCII character, such as '\'`, written)
	}
	return written[0], nil
}

// trial is the start of a file as one dialect reads it.
type trial struct {
	dialect grid.Dialect
	// rows leaves out blank ones; ends has the last line of each.
	rows    []grid.Row
	ends    []int64
	whole   bool
	err     error
	heading heading
	// fitting counts the rows that agree with the header, and clean is the share of cells that hold no other delimiter.
	fitting, fields int
	clean           float64
	commaNumbers    bool
}

func (s *csvSource) detect(usual string) (*trial, error) {
	delimiter, err := ParseDelimiter(s.options.Delimiter)
	if err != nil {
		return nil, err
	}
	quote, err := parseQuote(s.options.Quote)
	if err != nil {
		return nil, err
	}
	escape, err := parseEscape(s.options.Escape, quote)
	if err != nil {
		return nil, err
	}
	start, err := s.start()
	if err != nil {
		return nil, err
	}
	if named := separatorLine.FindSubmatch(start); named != nil {
		delimiter = cmp.Or(delimiter, string(named[1]))
		s.skip = 1
	}
	s.fenced = bytes.HasPrefix(start, []byte(codeFence))
	if s.fenced {
		s.skip = 1
	}
	if s.options.Skip != nil {
		s.skip = max(s.skip, *s.options.Skip)
	}
	if strings.IndexByte(delimiter, quote) >= 0 || strings.IndexByte(delimiter, escape) >= 0 {
		return nil, errors.New("delimiter must differ from quote and escape")
	}
	given := grid.Dialect{Delimiter: delimiter, Quote: quote, Escape: escape}
	best := s.passComments(start, func() *trial { return s.bestDialect(given, usual, start) })
	// Any later error comes up again when the rows are read, unless they stop short of it.
	if best.err != nil && len(best.rows) <= best.heading.start+best.heading.lines {
		return nil, askAboutQuotes(best.err)
	}
	return best, nil
}

// bestDialect works out what the given one leaves open.
func (s *csvSource) bestDialect(given grid.Dialect, usual string, start []byte) *trial {
	best := s.try(withDelimiter(given, cmp.Or(given.Delimiter, usual)))
	if given.Delimiter == "" {
		best = s.bestDelimiter(best, start)
	}
	if s.options.Quote == "" && bytes.IndexByte(start, '\'') >= 0 && !strings.Contains(best.dialect.Delimiter, "'") {
		singleQuoted := best.dialect
		singleQuoted.Quote = '\''
		if single := s.try(singleQuoted); single.quotesBetterThan(best) {
			return single
		}
	}
	return best
}

func withDelimiter(dialect grid.Dialect, delimiter string) grid.Dialect {
	dialect.Delimiter = delimiter
	return dialect
}

func (s *csvSource) start() ([]byte, error) {
	text, err := grid.OpenText(s.path, s.options.Encoding)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	start, err := io.ReadAll(io.LimitReader(text, 64<<10))
	if len(start) >= 4 && (start[0]|start[2] == 0 || start[1]|start[3] == 0) {
		return nil, errors.New("line 1 has NUL bytes, as UTF-16 has. Set encoding in source_options to utf-16le or utf-16be")
	}
	if bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte("\x1f\x8b")) {
		return nil, errors.New("it is compressed, not text. Give it the extension of its format, such as .xlsx or .csv.gz")
	}
	// Wrong bytes would end the right dialect's trial, and leave another's complaint about quotes.
	return start, cmp.Or(err, text.CheckEncoding(start[:bytes.LastIndexAny(start, "\r\n")+1], 1))
}

func (s *csvSource) bestDelimiter(usual *trial, start []byte) *trial {
	best := usual
	for _, delimiter := range strings.Split(usualDelimiters, "") {
		if delimiter == usual.dialect.Delimiter || delimiter[0] == usual.dialect.Quote || s.skip == 0 && !bytes.Contains(start, []byte(delimiter)) {
			continue
		}
		other := s.try(withDelimiter(usual.dialect, delimiter))
		if other.plausible() && (!best.plausible() || other.beats(best, best == usual && usual.dialect.Delimiter == ",")) {
			best = other
		}
	}
	if best.holdsCommaNumbers() {
		best = s.try(withDelimiter(usual.dialect, ";"))
		best.commaNumbers = true
	}
	return best
}

func (s *csvSource) try(dialect grid.Dialect) *trial {
	t := &trial{dialect: dialect}
	t.err = s.readHead(t)
	t.heading = findHeading(t.rows, s.options)
	if len(t.rows) == 0 {
		return t
	}
	t.fields = len(t.rows[t.heading.start].Cells)
	cells, clean := 0, 0
	for _, row := range t.rows[t.heading.start:] {
		if len(row.Cells) >= t.rows[t.heading.start].Span() && row.Span() <= t.fields {
			t.fitting++
		}
		cells += len(row.Cells)
		clean += countFunc(row.Cells, func(cell grid.Cell) bool {
			return cell.Kind == grid.Quoted || !bytes.ContainsAny(cell.Text, usualDelimiters+`"`) || infer.IsValue(cell)
		})
	}
	t.clean = float64(clean) / float64(cells)
	return t
}

func (s *csvSource) readHead(t *trial) error {
	const headBytes = 256 << 10
	text, err := grid.OpenText(s.path, s.options.Encoding)
	if err != nil {
		return err
	}
	defer text.Close()
	reader := grid.NewCSV(text, t.dialect)
	if _, err := reader.SkipLines(s.skip); err != nil {
		return err
	}
	wanted := 2
	if s.options.Header != nil {
		wanted += int(*s.options.Header)
	}
	for len(t.rows) < wanted || len(t.rows) < headRows && reader.Bytes < headBytes {
		row, err := reader.Next()
		t.whole = errors.Is(err, io.EOF)
		if t.whole {
			break
		} else if err != nil {
			return err
		}
		if row.Filled() > 0 {
			t.rows = append(t.rows, row.Clone())
			t.ends = append(t.ends, reader.Lines)
		}
	}
	return nil
}

// plausible is false for one column of text that merely holds the delimiter, as a list of tags does.
func (t *trial) plausible() bool {
	if t.fields < 2 {
		return false
	}
	if t.heading.start == 0 || t.dialect.Delimiter == "," {
		return true
	}
	first, header := t.rows[0], t.rows[t.heading.start]
	oneWord := len(first.Cells) == 1 && !bytes.Contains(first.Cells[0].Text, []byte(" "))
	return !oneWord || header.Line > first.Line+int64(t.heading.start) || !holdsValues(header) && slices.ContainsFunc(t.rows, holdsValues)
}

// beats gives a tie with the comma to the other delimiter, since text holds commas more often.
func (t *trial) beats(other *trial, otherIsComma bool) bool {
	order := cmp.Or(cmp.Compare(t.fitting, other.fitting), cmp.Compare(t.clean, other.clean), cmp.Compare(t.fields, other.fields))
	// A row that is broken must not hand the file to a delimiter that its header lacks.
	if t.heading.start > other.heading.start && t.fitting <= len(other.rows)/2 {
		return false
	}
	return order > 0 || order == 0 && otherIsComma && t.dialect.Delimiter != "|"
}

var commaNumber = regexp.MustCompile(`^\s*-?[0-9][0-9. \x{a0}\x{202f}]*,[0-9]+\s*$`)

// holdsCommaNumbers recognizes one column under one name whose commas are decimal marks.
func (t *trial) holdsCommaNumbers() bool {
	if t.dialect.Delimiter != "," || t.fields != 1 || len(t.rows) < 3 {
		return false
	}
	split := countFunc(t.rows, func(row grid.Row) bool { return len(row.Cells) > 1 })
	numbers := countFunc(t.rows, func(row grid.Row) bool {
		return len(row.Cells) == 2 && commaNumber.MatchString(string(row.Cells[0].Text)+","+string(row.Cells[1].Text))
	})
	return split == numbers && 2*numbers > len(t.rows)-1
}

// quotesBetterThan wants single quotes to mend broken rows, or to stand around most of the text.
func (t *trial) quotesBetterThan(double *trial) bool {
	quoted, labels := t.countCells(isQuoted), t.countCells(isLabel)
	if t.err != nil || quoted == 0 || double.countCells(isQuoted) > 0 {
		return false
	}
	return t.fitting > double.fitting || t.fitting == double.fitting && quoted >= max(labels-t.fields, 2)
}

func isQuoted(cell grid.Cell) bool { return cell.Kind == grid.Quoted }

func (t *trial) countCells(matches func(grid.Cell) bool) int {
	n := 0
	for _, row := range t.rows {
		n += countFunc(row.Cells, matches)
	}
	return n
}

// quotedAbove reports whether a title or header holds a quote or a line break.
func (t *trial) quotedAbove() bool {
	return slices.ContainsFunc(t.rows[:t.heading.start+t.heading.lines], func(row grid.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell grid.Cell) bool { return bytes.ContainsAny(cell.Text, "\"'\r\n") })
	})
}
