package datafile

import (
	"io"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Glance returns the first lines of a text file as they stand, or the sheets of a workbook.
// It works on files that cannot be read as a table, and returns nothing for those that cannot be opened.
func Glance(src Source) (rawLines, sheets []string) {
	state, err := src.state()
	if err != nil || state.format.glance == nil {
		return nil, nil
	}
	return state.format.glance(state.paths[0], src.Options)
}

func glanceAtText(path string, options model.SourceOptions) (rawLines, sheets []string) {
	const mostLines = 50
	text, err := grid.OpenText(path, options.Encoding)
	if err != nil {
		return nil, nil
	}
	defer text.Close()
	start, _ := io.ReadAll(io.LimitReader(text, 64<<10))
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(string(start), "\ufffd"))
	rawLines = strings.SplitN(strings.TrimSuffix(lines, "\n"), "\n", mostLines+1)
	return rawLines[:min(len(rawLines), mostLines)], nil
}
