package layout

import (
	"bytes"

	"weft/engine/datafile/internal/grid"
)

// passComments makes its trial below the lines that start with #, unless the last of them is the header or they are data.
func (s *csvSource) passComments(start []byte, try func() *trial) *trial {
	before := s.skip
	var last []byte
	var comments, lastLine int64
	for i, line := range bytes.Split(start, []byte("\n"))[min(before, int64(bytes.Count(start, []byte("\n")))):] {
		if bytes.HasPrefix(bytes.TrimPrefix(line, []byte(`"`)), []byte("#")) {
			last = line
			lastLine = before + int64(i) + 1
			comments++
		} else if len(bytes.Trim(line, "\r,;\t ")) > 0 {
			break
		}
	}
	if comments == 0 || s.options.Skip != nil {
		return try()
	}
	s.skip = lastLine
	s.comments = comments
	below := try()
	switch s.roleOfComment(last, below) {
	case namesRow:
		s.skip--
		s.comments--
	case dataRow:
		s.skip = before
		s.comments = 0
	default:
		return below
	}
	return try()
}

// roleOfComment says what the last line that starts with # is, given the table below it.
func (s *csvSource) roleOfComment(line []byte, below *trial) role {
	if len(below.rows) == 0 {
		return dataRow
	}
	row, err := grid.SplitLine(line, below.dialect)
	first, rest := below.rows[below.heading.start], below.rows[below.heading.start+1:]
	spaced := bytes.HasPrefix(line, []byte("# "))
	switch {
	case err != nil || row.Span() < first.Span() || row.Span() > len(first.Cells), namesTypedColumns(first, rest):
		return commentRow
	case isSplitProse(*row) && !isSplitProse(first):
		return commentRow
	case holdsValues(*row) && holdsValues(first):
		return dataRow
	case s.options.Header != nil && *s.options.Header == 0:
		return commentRow
	case !holdsValues(first) && spaced && (s.comments > 1 || below.fields == 1 || namesColumns(first)):
		return commentRow
	case !holdsValues(first) && !spaced:
		// In a table of text, any of these may be the header.
		return dataRow
	}
	return namesRow
}
