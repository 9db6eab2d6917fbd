package datafile

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"weft/model"
)

// state identifies the present content of a source's files.
type state struct {
	files []sourceFile
	// strays are what a pattern matches besides them.
	strays []string
	bytes  int64
	digest string
	// copybookVersion is part of the digest.
	copybookVersion string
}

// sourceFile is one of them. path is that of its stand-in, if it has one.
type sourceFile struct {
	path, version string
	format        *Format
	bytes         int64
	// writtenSheets are those of a workbook that the workflow fills.
	writtenSheets []string
}

func (src Source) state() (found state, err error) {
	paths, strays, err := src.matches()
	if err != nil {
		return found, err
	}
	found.strays = strays
	var digest strings.Builder
	for _, path := range paths {
		file, size, err := src.fileAt(path)
		if err != nil {
			return state{}, err
		}
		found.files = append(found.files, file)
		found.bytes += size
		digest.WriteString(file.path + file.version)
	}
	if src.Copybook != "" {
		if err := src.allow(src.Copybook); err != nil {
			return state{}, err
		}
		if found.copybookVersion, _, err = fingerprint(src.Copybook); err != nil {
			// The source itself is there, so this is no missing file that an earlier step could make.
			return state{}, errors.New(src.inCopybook(err).Error())
		}
	}
	found.digest = digest.String() + strings.Join(strays, "") + found.copybookVersion
	return found, nil
}

func (src Source) fileAt(path string) (file sourceFile, size int64, err error) {
	format, known := src.formatOf(path)
	if !known && src.isPattern() {
		return file, 0, src.unreadableMatch(path)
	} else if !known {
		return file, 0, explain(src.Shown, noFormatError())
	}
	if err := src.allow(path); err != nil {
		return file, 0, err
	}
	file = sourceFile{path: src.standInFor(path), format: format}
	if src.WrittenSheets != nil && format.HasSheets {
		file.writtenSheets = src.WrittenSheets(path)
	}
	file.version, size, err = fingerprint(file.path)
	file.bytes = size
	if errors.Is(err, fs.ErrNotExist) {
		return file, 0, fmt.Errorf("%w%s", explain(src.shown(path), err), suggestFile(path))
	}
	return file, size, explain(src.shown(path), err)
}

// isTyped reports whether DuckDB reads all the files in their own types.
func (s state) isTyped() bool {
	return !slices.ContainsFunc(s.files, func(file sourceFile) bool { return !file.format.IsTyped() })
}

func (s state) paths() (paths, versions []string) {
	for _, file := range s.files {
		paths = append(paths, file.path)
		versions = append(versions, file.version)
	}
	return paths, versions
}

// formatOf returns the format of one of the source's files.
func (src Source) formatOf(path string) (*Format, bool) {
	if src.Options.Copybook != "" {
		return copybookFormat, true
	}
	if src.Shown == model.Pipe {
		path = model.Pipe
	}
	return FormatFor(path, src.Options.Format)
}

// fingerprint takes in the time of the last change, which no program can set back. That clock ticks
// only every few milliseconds, so it takes in the start of the content as well.
func fingerprint(path string) (version string, size int64, err error) {
	stamp, err := stampOf(path)
	if err != nil {
		return "", 0, err
	}
	version, err = knownVersions.of(stamp, func() (string, error) {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		sum := crc32.NewIEEE()
		_, err = io.Copy(sum, io.LimitReader(file, 64<<10))
		return fmt.Sprintln(stamp, sum.Sum32()), err
	})
	return version, stamp.size, err
}

var knownVersions stampCache[string]

func (s state) key(src Source, depth Depth) key {
	saved := make([]model.SourceColumn, len(src.Saved))
	for i, column := range src.Saved {
		column.Distinct = false
		column.TypeChosen = false
		saved[i] = column
	}
	var written [][]string
	for _, file := range s.files {
		written = append(written, file.writtenSheets)
	}
	settings, _ := json.Marshal(struct {
		Options model.SourceOptions
		Saved   []model.SourceColumn
		Written [][]string
	}{src.Options, saved, written})
	return key{src.Path, s.digest, fmt.Sprintf("%d %q %s", depth, src.Shown, settings)}
}
