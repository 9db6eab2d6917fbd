package datafile

import (
	"io"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/model/copybook"
)

// Glimpse is what a file shows before it is read.
type Glimpse struct {
	// RawLines are a text file's first lines as they stand.
	RawLines []string
	// Sheets are those of a workbook, and Paths lead to the arrays of records in a JSON object.
	Sheets, Paths []string
	// Layout is that of a copybook, and Records are the first that it describes.
	Layout  *copybook.Layout
	Records []Record
}

// Glance looks at a source's first file of each format.
// It works on files that cannot be read as a table, and returns nothing for those that cannot be opened.
func Glance(src Source) Glimpse { return glance(src, true) }

// QuickGlance leaves out the Paths, which take a pass through much of a file.
func QuickGlance(src Source) Glimpse { return glance(src, false) }

func glance(src Source, withPaths bool) (glimpse Glimpse) {
	state, _ := src.state()
	if src.Copybook != "" && len(state.files) > 0 {
		return glanceAtRecords(src, state.files[0].path)
	}
	seen := map[*Format]bool{}
	for _, file := range state.files {
		if seen[file.format] || file.format.glance == nil {
			continue
		}
		seen[file.format] = true
		more := file.format.glance(file.path, src.Options)
		if withPaths && file.format.HasPaths {
			more.Paths = recordPaths(file.path, src.Options.Encoding)
		}
		glimpse = Glimpse{
			RawLines: firstOf(glimpse.RawLines, more.RawLines),
			Sheets:   firstOf(glimpse.Sheets, more.Sheets),
			Paths:    firstOf(glimpse.Paths, more.Paths),
		}
	}
	return glimpse
}

func firstOf(known, other []string) []string {
	if len(known) > 0 {
		return known
	}
	return other
}

func glanceAtText(path string, options model.SourceOptions) Glimpse {
	const mostLines = 50
	text, err := grid.OpenText(path, options.Encoding)
	if err != nil {
		return Glimpse{}
	}
	defer text.Close()
	start, _ := io.ReadAll(io.LimitReader(text, 64<<10))
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(string(start), "\ufffd"))
	rawLines := strings.SplitN(strings.TrimSuffix(lines, "\n"), "\n", mostLines+1)
	return Glimpse{RawLines: rawLines[:min(len(rawLines), mostLines)]}
}
