package datafile

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"weft/model"
)

// state identifies the present content of a source's files.
type state struct {
	format *Format
	paths  []string
	// versions has that of each file.
	versions []string
	bytes    int64
	digest   string
}

func (src Source) state() (state, error) {
	format, known := src.formatOf(src.Path)
	if !known {
		return state{}, explain(src.Shown, noFormatError())
	}
	paths, err := src.matches()
	if err != nil {
		return state{}, err
	}
	found := state{format: format}
	for _, path := range paths {
		if src.Allow != nil {
			if err := src.Allow(path); err != nil {
				return state{}, err
			}
		}
		path = src.standInFor(path)
		version, size, err := fingerprint(path)
		if errors.Is(err, fs.ErrNotExist) {
			return state{}, fmt.Errorf("%w%s", explain(src.shown(path), err), suggestFile(path))
		} else if err != nil {
			return state{}, explain(src.shown(path), err)
		}
		found.paths = append(found.paths, path)
		found.versions = append(found.versions, version)
		found.bytes += size
	}
	found.digest = strings.Join(found.paths, "") + strings.Join(found.versions, "")
	return found, nil
}

// formatOf returns the format of one of the source's files.
func (src Source) formatOf(path string) (*Format, bool) {
	if src.Shown == model.Pipe {
		path = model.Pipe
	}
	return FormatFor(path, src.Options.Format)
}

// fingerprint takes in the time of the last change, which no program can set back. That clock ticks
// only every few milliseconds, so it takes in the start of the content as well.
func fingerprint(path string) (version string, size int64, err error) {
	var info unix.Stat_t
	if err := unix.Stat(path, &info); errors.Is(err, unix.ENOTDIR) {
		return "", 0, fs.ErrNotExist
	} else if err != nil {
		return "", 0, err
	}
	if info.Mode&unix.S_IFMT != unix.S_IFREG {
		return "", 0, errors.New("it is a folder, pipe or device, not a file")
	}
	digest := sha256.New()
	fmt.Fprintln(digest, info.Dev, info.Ino, info.Size, info.Mtim, info.Ctim)
	file, err := os.Open(path)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	_, err = io.Copy(digest, io.LimitReader(file, 64<<10))
	return string(digest.Sum(nil)), info.Size, err
}

func (s state) key(src Source, depth Depth) key {
	saved := make([]model.SourceColumn, len(src.Saved))
	for i, column := range src.Saved {
		column.Distinct = false
		column.TypeChosen = false
		saved[i] = column
	}
	settings, _ := json.Marshal(struct {
		Options model.SourceOptions
		Saved   []model.SourceColumn
	}{src.Options, saved})
	return key{src.Path, s.digest, fmt.Sprintf("%d %q %s", depth, src.Shown, settings)}
}
