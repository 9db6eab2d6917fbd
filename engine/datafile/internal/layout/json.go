package layout

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

const recordUnit = "record"

// OpenJSON prepares to read the objects at the path of the options, or else the file's own.
// The Names are known only as the rows are read.
func OpenJSON(path string, options model.SourceOptions) *File {
	f := &File{Found: options, Unit: recordUnit, RecordsAt: options.Path}
	// Only a file that spells a key in two ways pays for this further pass.
	keysApart := sync.OnceValue(func() map[string]bool {
		text, err := grid.OpenText(path, options.Encoding)
		if err != nil {
			return nil
		}
		defer text.Close()
		return grid.NewJSON(text, options.Path).KeysApart()
	})
	f.open = func(f *File) (grid.Reader, io.Closer, error) {
		text, err := grid.OpenText(path, options.Encoding)
		if err != nil {
			return nil, nil, err
		}
		reader := grid.NewJSON(text, options.Path)
		reader.SameKey = func(folded string) bool { return !keysApart()[folded] }
		return &records{reader, f, path}, text, nil
	}
	if options.Path == "" && options.Skip == nil {
		f.cut = func(f *File) (cutText, error) { return cutJSON(path, f) }
	}
	return f
}

func cutJSON(path string, f *File) (cutText, error) {
	if len(f.Names) == 0 || len(f.Names) != len(slices.Compact(slices.Sorted(slices.Values(f.Names)))) {
		return cutText{}, grid.ErrUnusual
	}
	text, err := grid.OpenText(path, f.Found.Encoding)
	if err != nil {
		return cutText{}, err
	}
	newReader := func(*grid.Habits) grid.PieceReader { return grid.NewJSONLines(text, f.Names) }
	return cutText{PieceCutter: grid.NewCutter(text, 0), Closer: text, newReader: newReader}, nil
}

// FindRecords is OpenJSON for a file that may be one object around its records. For a sample, its start may be enough.
func FindRecords(path string, options model.SourceOptions, isSample bool) (*File, error) {
	if options.Path != "" {
		return OpenJSON(path, options), nil
	}
	if isSample {
		if f := sampleRecords(path, options); f != nil {
			return f, nil
		}
	}
	envelope := EnvelopeOf(path, options.Encoding)
	if envelope == nil || len(envelope.Paths) == 0 {
		return OpenJSON(path, options), nil
	}
	if len(envelope.Paths) > 1 {
		return nil, fmt.Errorf("it holds several arrays of records. Set path in source_options to one of: %s", envelope.Choices())
	}
	options.Path = envelope.Paths[0]
	f := OpenJSON(path, options)
	if envelope.Beside != "" {
		f.remark("read the records at %s, and left out the keys beside them, such as %s. "+
			"To read the whole object as one row, set path: %q in source_options", options.Path, envelope.Beside, grid.WholeObject)
	}
	return f, nil
}

// sampleRecords returns nil unless the start of a long object has one array of records. Another may yet follow.
func sampleRecords(path string, options model.SourceOptions) *File {
	const enoughBytes = 128 << 10
	text, err := grid.OpenText(path, options.Encoding)
	if err != nil {
		return nil
	}
	defer text.Close()
	start := &io.LimitedReader{R: text, N: enoughBytes}
	envelope := grid.SurveyEnvelope(start)
	if start.N > 0 || envelope == nil || len(envelope.Paths) != 1 {
		return nil
	}
	options.Path = envelope.Paths[0]
	f := OpenJSON(path, options)
	f.Found.Path = ""
	f.partial = true
	return f
}

// EnvelopeOf returns nil unless a file can be opened, and is one JSON object.
func EnvelopeOf(path, encoding string) *grid.Envelope {
	text, err := grid.OpenText(path, encoding)
	if err != nil {
		return nil
	}
	defer text.Close()
	return grid.SurveyEnvelope(text)
}

type records struct {
	*grid.JSON
	file *File
	path string
}

func (r *records) Next() (*grid.Row, error) {
	for {
		row, err := r.JSON.Next()
		if errors.Is(err, grid.ErrNoRecords) {
			return nil, r.wrongPath()
		}
		if len(r.Keys) > len(r.file.Names) {
			r.file.Names = r.Keys
		}
		if skip := r.file.Found.Skip; err != nil || skip == nil || row.Line > *skip {
			return row, err
		}
	}
}

func (r *records) wrongPath() error {
	options := r.file.Found
	advice := "Clear path in source_options to read its own objects"
	if envelope := EnvelopeOf(r.path, options.Encoding); envelope != nil && len(envelope.Paths) > 0 {
		advice = "Set path in source_options to one of: " + envelope.Choices()
	}
	return fmt.Errorf("%w %s. %s", grid.ErrNoRecords, r.file.RecordsAt, advice)
}
