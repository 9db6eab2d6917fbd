package reading

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/guide"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

func (r *Reader) stackAction() action.Action {
	s := r.s
	return action.Action{
		Name: "stack-files", Title: "All Files Like This One", Hint: "all such files",
		Help:    "stack the files whose names are like the source's, in any format",
		Aliases: []string{"combine files", "from folder", "append files", "concatenate files", "glob"},
		Group:   action.Shaping,
		Disabled: func() string {
			in := edit.Table(s.Step(), s.Cursor().Table)
			isFile := datafile.IsFile(in.Source) && in.Connection == ""
			return action.Unless(isFile && !datafile.IsPattern(in.Source) && in.Source != model.Pipe, "the source is not one file")
		},
		Run: func() { r.stack(s.Cursor().Table) },
	}
}

// stack replaces a table's file by a pattern for it and those like it.
func (r *Reader) stack(table int) {
	s := r.s
	dir, step, source := s.Dir, s.Index(), edit.Table(s.Step(), table).Source
	find := func(context.Context) (datafile.Family, error) { return familyOf(dir, filepath.Clean(source)) }
	jobs.Start(s.Jobs, "files alike", find, func(family datafile.Family, err error) {
		switch {
		case s.Index() != step || edit.Table(s.Step(), table).Source != source:
		case err != nil:
			s.Warn("%s", err)
		case family.Pattern == "":
			s.Warn("No other file is named like %s. Type a pattern with * as the source.", source)
		default:
			s.Edit("read "+family.Pattern, edit.SetSource(s.Step(), table, edit.Ref{Name: family.Pattern}))
			guide.Reinspect(s, table)
			s.Say("Reading %s: %s.", family.Pattern, screen.Count(len(family.Files), "file"))
		}
	})
}

func familyOf(dir, source string) (datafile.Family, error) {
	folder := filepath.Dir(source)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(dir, folder)
	}
	entries, err := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && datafile.HoldsData(filepath.Join(folder, entry.Name())) {
			names = append(names, filepath.Join(filepath.Dir(source), entry.Name()))
		}
	}
	for _, family := range datafile.Families(names) {
		if slices.Contains(family.Files, source) {
			return family, nil
		}
	}
	return datafile.Family{}, err
}
