package datafile

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/model/edit"
)

// IsWorkflow reports whether path names YAML, or a .json file that looks like a workflow, be it one with mistakes.
func IsWorkflow(path string) bool {
	const enoughBytes = 1 << 20
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
		return true
	case ".json":
		members, alone := outlineStart(path, enoughBytes)
		return alone && looksLikeWorkflow(members)
	}
	return false
}

// startsWithRecords is a quick way to tell that a .json file is data, for one who must ask of many.
func startsWithRecords(path string) bool {
	const enoughBytes = 1 << 10
	if !strings.EqualFold(filepath.Ext(path), ".json") {
		return false
	}
	stamp, err := stampOf(path)
	if err != nil {
		return false
	}
	starts, _ := knownStarts.of(stamp, func() (bool, error) {
		members, alone := outlineStart(path, enoughBytes)
		return !alone || slices.ContainsFunc(members, isForeignRecords) && !looksLikeWorkflow(members), nil
	})
	return starts
}

var knownStarts stampCache[bool]

func isForeignRecords(m grid.Member) bool { return isForeign(m) && holdsRecords(m) }

// outlineStart is grid.OutlineObject for a file's first bytes.
func outlineStart(path string, bytes int64) (members []grid.Member, alone bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	text, err := grid.OpenText(path, "")
	if err != nil {
		return nil, false
	}
	defer text.Close()
	return grid.OutlineObject(io.LimitReader(text, bytes))
}

// HoldsData reports whether path names a data file with something in it, which steps are never read from or saved into.
func HoldsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0 && IsFile(path) && !IsWorkflow(path)
}

var (
	// tellingKeys are those that no data is likely to have, and plainKeys those that say nothing.
	tellingKeys = []string{"source_columns", "source_options", "source_where", "target_columns", "target_options", "dynamic_columns"}
	plainKeys   = []string{"name", "version", "description", "$schema"}
	// readingKeys say what a step reads.
	readingKeys = []string{"source", "sources", "sql", "procedure"}
)

// looksLikeWorkflow leans to yes, since a workflow that is taken for data would print as a row, while the reverse stops.
func looksLikeWorkflow(members []grid.Member) bool {
	if slices.ContainsFunc(members, isTelling) || slices.ContainsFunc(members, isStepList) {
		return true
	}
	if slices.ContainsFunc(members, holdsRecords) {
		return false
	}
	if slices.ContainsFunc(members, isForeign) {
		return readsLikeStep(members)
	}
	return len(members) != 1 || members[0].Key != "name"
}

func isTelling(m grid.Member) bool { return slices.Contains(tellingKeys, m.Key) }

func isStepList(m grid.Member) bool {
	return resembles(m.Key, "steps") && (slices.ContainsFunc(m.Fields, isTelling) || readsLikeStep(m.Fields))
}

func resembles(key, meant string) bool { return model.Distance(model.Fold(key), meant) <= 2 }

// holdsRecords tells an array of data from one of steps, tables or columns, whose keys are mostly a workflow's.
func holdsRecords(m grid.Member) bool {
	own := 0
	for _, field := range m.Fields {
		if model.IsKey(field.Key) && (field.Key != "name" || model.IsTopKey(m.Key)) {
			own++
		}
	}
	return 2*own <= len(m.Fields) && len(m.Fields) > 0
}

// isForeign reports whether a workflow or a step would not have a member.
func isForeign(m grid.Member) bool {
	switch m.Key {
	case "version":
		_, err := strconv.Atoi(m.Text)
		return err != nil
	case "steps":
		return m.Shape != grid.Collection && m.Text != "null"
	}
	return !model.IsTopKey(m.Key) && !slices.Contains(plainKeys, m.Key) && !strings.HasPrefix(m.Key, "x-")
}

// readsLikeStep weighs what speaks for a step that reads something, or a list of such, against the keys that it would not have.
func readsLikeStep(members []grid.Member) bool {
	reads := false
	weight := 0
	for _, m := range members {
		namesFile := resembles(m.Key, "source") && edit.HasDataExtension(m.Text)
		reads = reads || namesFile || slices.Contains(readingKeys, m.Key) || m.Key == "steps" && m.Shape == grid.Collection
		switch {
		case namesFile:
			weight += 3
		case strings.Contains(m.Text, "table.") || strings.Contains(m.Text, "func."):
			weight++
		case isForeign(m) && m.Shape == grid.Word:
			// Records are full of numbers, and steps have few.
			weight -= 2
		case isForeign(m):
			weight--
		case !slices.Contains(plainKeys, m.Key):
			weight++
		}
	}
	return reads && weight >= 0
}
