package layout

import (
	"io"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

const recordUnit = "record"

// OpenJSON prepares to read objects. The Names are known only as the rows are read.
func OpenJSON(path string, options model.SourceOptions) *File {
	f := &File{Found: options, Unit: recordUnit}
	f.open = func() (grid.Reader, io.Closer, error) {
		text, err := grid.OpenText(path, options.Encoding)
		if err != nil {
			return nil, nil, err
		}
		return &records{grid.NewJSON(text), f}, text, nil
	}
	return f
}

type records struct {
	*grid.JSON
	file *File
}

func (r *records) Next() (*grid.Row, error) {
	for {
		row, err := r.JSON.Next()
		if len(r.Keys) > len(r.file.Names) {
			r.file.Names = r.Keys
		}
		if skip := r.file.Found.Skip; err != nil || skip == nil || row.Line > *skip {
			return row, err
		}
	}
}
