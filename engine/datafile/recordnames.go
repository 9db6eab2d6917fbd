package datafile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"weft/model"
)

var recordsExtensions = []string{".dat", ".fwf", ".prn", ".ebc", ".ebcdic"}

// HasRecordsExtension reports whether a file is named as fixed-width and COBOL files often are. The options must still say so.
func HasRecordsExtension(name string) bool {
	return slices.Contains(recordsExtensions, filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")))
}

// MayHoldRecords reports whether a name's extension leaves it open that a copybook describes the file.
func MayHoldRecords(name string) bool {
	return name != "" && !IsFile(name) || strings.EqualFold(filepath.Ext(name), ".txt")
}

// SeemsToHoldRecords reports whether a file has such an extension, or is of no known kind and has a copybook beside it.
func SeemsToHoldRecords(path string) bool {
	if IsCopybook(path) || noTable.MatchString(filepath.Base(path)) {
		return false
	}
	beside, _ := CopybooksBeside(path)
	return HasRecordsExtension(path) || len(beside) > 0
}

// LikelyFormat returns the option format for a step's new target, given that of its last. It is empty where the extension decides.
func LikelyFormat(target, last string) string {
	if HasRecordsExtension(target) || last == model.FixedFormat && strings.EqualFold(filepath.Ext(target), ".txt") {
		return model.FixedFormat
	}
	return ""
}

var copybookExtensions = []string{".cpy", ".cob", ".cbl", ".copy", ".copybook"}

// IsCopybook reports whether a file is named as copybooks are.
func IsCopybook(name string) bool {
	return slices.Contains(copybookExtensions, strings.ToLower(filepath.Ext(name)))
}

// CopybooksBeside names the copybooks in a file's folder. own counts the first of them, which have the file's own name.
func CopybooksBeside(path string) (names []string, own int) {
	stemOf := func(name string) string {
		name = strings.TrimSuffix(strings.ToLower(name), ".gz")
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !IsCopybook(name) || entry.IsDir() || name == filepath.Base(path):
		case stemOf(name) == stemOf(filepath.Base(path)) || stemOf(name) == strings.ToLower(filepath.Base(path)):
			names = slices.Insert(names, own, name)
			own++
		default:
			names = append(names, name)
		}
	}
	return names, own
}
