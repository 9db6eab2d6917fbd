package store

import (
	"os"

	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/plan"
)

// TargetFile opens the start of a file that a step writes. It returns nil for one that is not there, is empty or has no header.
func (a *Access) TargetFile(target plan.Location, options model.TargetOptions) (*datafile.Table, error) {
	if !a.Holds(target) || target.Pattern || options.Format == model.FixedFormat || options.Header != nil && !*options.Header {
		return nil, nil
	}
	if info, err := os.Stat(a.store.path(target.Name)); err != nil || info.Size() == 0 {
		return nil, err
	}
	reading := model.SourceOptions{Format: options.Format, Delimiter: options.Delimiter, Sheet: options.Sheet}
	source := a.source(model.Input{Source: target.Name, SourceOptions: reading})
	if options.WritesWorkbook(target.Name) && options.Sheet == "" {
		// A write takes the first sheet, where a read would pass over one without a table.
		if sheets := datafile.Glance(source).Sheets; len(sheets) > 0 {
			source.Options.Sheet = sheets[0]
		}
	}
	table, err := a.store.library.Open(a.ctx, lazyDuck{a}, source, datafile.Sample)
	if err != nil {
		return nil, err
	}
	a.held[table] = true
	return table, nil
}
