package datafile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var literalMarks = strings.NewReplacer(`\`, `\\`, "[", `\[`, "?", `\?`)

// glob returns the source's path as a pattern for the library, and whether it is one.
func (src Source) glob() (pattern string, isPattern bool) {
	fixed := ""
	if strings.HasPrefix(src.Path, src.Dir) {
		fixed = src.Dir
	}
	rest := src.Path[len(fixed):]
	return strings.ReplaceAll(literalMarks.Replace(fixed), "*", `\*`) + literalMarks.Replace(rest), strings.Contains(rest, "*")
}

// Covers reports whether a file, which need not exist, is one that the source names.
func (src Source) Covers(path string) bool {
	pattern, _ := src.glob()
	matched, _ := filepath.Match(pattern, path)
	// As in a shell, a star leaves out hidden files. A spreadsheet's lock file starts with ~$.
	name := filepath.Base(path)
	hidden := (name[0] == '.' || strings.HasPrefix(name, "~$")) && filepath.Base(pattern)[0] == '*'
	return matched && !hidden
}

// matches returns the files that a source names, in name order.
func (src Source) matches() ([]string, error) {
	pattern, isPattern := src.glob()
	if !isPattern {
		return []string{src.Path}, nil
	}
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	for _, standIn := range src.StandIns {
		paths = append(paths, standIn.For)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return !src.Covers(path) || err == nil && info.IsDir()
	})
	if len(paths) == 0 {
		return nil, missingError(fmt.Sprintf("no file matches %s", src.Shown))
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	if src.LeaveOut != nil {
		paths = slices.DeleteFunc(paths, src.LeaveOut)
	}
	if len(paths) == 0 {
		return nil, missingError(fmt.Sprintf("no file matches %s, apart from the workflow's own targets", src.Shown))
	}
	return paths, nil
}

func (src Source) standInFor(path string) string {
	for _, standIn := range src.StandIns {
		if standIn.For == path {
			return standIn.Path
		}
	}
	return path
}

// shown names one of a source's files for messages.
func (src Source) shown(path string) string {
	for _, standIn := range src.StandIns {
		if standIn.Path == path {
			path = standIn.For
		}
	}
	if path == src.Path {
		return src.Shown
	}
	if relative, err := filepath.Rel(src.Dir, path); err == nil && !filepath.IsAbs(src.Shown) {
		return relative
	}
	return path
}
