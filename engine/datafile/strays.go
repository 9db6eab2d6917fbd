package datafile

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"weft/model"
	"weft/model/edit"
)

// noTable matches the names of documents, pictures, programs and what weft and file browsers leave in a folder.
var noTable = regexp.MustCompile(`(?i)(\.(md|rst|pdf|docx?|odt|rtf|pptx?|png|jpe?g|gif|svg|log|sh|py|sql|ini|lnk|ya?ml|duckdb|wal)` +
	`|^(readme|license|makefile|thumbs\.db))$`)

// isStray reports whether something that a pattern matches surely holds none of its rows.
func (src Source) isStray(path string) bool {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return true
	}
	if path == src.Copybook {
		return true
	}
	if name := filepath.Base(path); IsCopybook(name) || noTable.MatchString(name) {
		// With a format, a pattern such as *.log means these very files.
		return !src.Options.NamesFormat() || filepath.Ext(src.Path) != filepath.Ext(name)
	}
	if startsWithRecords(path) || !IsWorkflow(path) {
		return false
	}
	// JSON that only looks like a workflow may be data, and its reader asks.
	document, err := model.Load(path)
	if err != nil {
		return false
	}
	readsThis := func(step model.Step) bool { return slices.Contains(edit.Reads(step), edit.Ref{Name: src.Shown}) }
	isSound := src.Options.Path == "" && !model.HasErrors(document.Problems) && len(document.Workflow.Steps) > 0
	return isSound || slices.ContainsFunc(document.Workflow.Steps, readsThis)
}

// describeStrays says which of them were left out.
func (src Source) describeStrays(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = src.shown(path)
	}
	if len(names) == 1 {
		return names[0] + ", which is not a data file"
	}
	return firstFew(names) + ", which are not data files"
}

// firstFew lists the first of some names, and counts the rest.
func firstFew(names []string) string {
	const mostShown = 3
	list := strings.Join(names[:min(len(names), mostShown)], ", ")
	if len(names) > mostShown {
		list += fmt.Sprintf(" and %d more", len(names)-mostShown)
	}
	return list
}

// unreadableMatch stops at a file that may hold rows, such as an .xls, since a stack without them would be wrong.
func (src Source) unreadableMatch(path string) error {
	return fmt.Errorf("%s matches %s, but %w. Save it as one of these, move it away, or narrow the pattern",
		src.Shown, src.shown(path), noFormatError())
}
