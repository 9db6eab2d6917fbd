package datafile

import (
	"fmt"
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

// isPattern reports whether the source stands for all the files that match it.
func (src Source) isPattern() bool {
	_, isPattern := src.glob()
	return isPattern
}

// matches returns the files that a source names, in name order, and apart from them what else a pattern matches.
func (src Source) matches() (paths, strays []string, err error) {
	pattern, isPattern := src.glob()
	if !isPattern {
		return []string{src.Path}, nil, nil
	}
	found, err := filepath.Glob(pattern)
	if err != nil {
		return nil, nil, err
	}
	for _, standIn := range src.StandIns {
		found = append(found, standIn.For)
	}
	slices.Sort(found)
	apart := ""
	for _, path := range slices.Compact(found) {
		if !src.Covers(path) {
			continue
		}
		if src.LeaveOut != nil && src.LeaveOut(path) {
			apart = ", apart from the workflow's own targets"
			continue
		}
		if err := src.allow(path); err != nil {
			return nil, nil, err
		}
		if src.isStray(path) {
			strays = append(strays, path)
		} else {
			paths = append(paths, path)
		}
	}
	if len(paths) > 0 {
		return paths, strays, nil
	} else if apart == "" && len(strays) > 0 {
		apart = ", apart from " + src.describeStrays(strays)
	}
	return nil, nil, missingError(fmt.Sprintf("no file matches %s%s", src.Shown, apart))
}

func (src Source) allow(path string) error {
	if src.Allow == nil {
		return nil
	}
	return src.Allow(path)
}

// of says in a message which of the source's files is meant, unless there is only the one.
func (src Source) of(shown string) string {
	if shown == src.Shown {
		return ""
	}
	return " of " + shown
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
