package reading

import (
	"context"
	"os"
	"path"
	"path/filepath"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/guide"
	"weft/tui/internal/jobs"
)

const neighboursJob = "copybooks"

// neighbours are the copybooks beside a source, as the workflow would name them. own counts the first, which have its name.
type neighbours struct {
	isFile    bool
	copybooks []string
	own       int
}

// withNeighbours looks into the folder of one of the step's tables.
func (r *Reader) withNeighbours(table int, then func(neighbours)) {
	s, index := r.s, r.s.Index()
	written := edit.Table(s.Step(), table).Source
	source, _ := s.Workflow().Variables.Expand(written)
	file := source
	if !filepath.IsAbs(file) {
		file = filepath.Join(s.Dir, file)
	}
	jobs.Start(s.Jobs, neighboursJob, func(context.Context) (found neighbours, _ error) {
		info, err := os.Stat(file)
		found.isFile = err == nil && info.Mode().IsRegular()
		found.copybooks, found.own = datafile.CopybooksBeside(file)
		for i, name := range found.copybooks {
			found.copybooks[i] = path.Join(path.Dir(source), name)
		}
		return found, nil
	}, func(found neighbours, _ error) {
		if s.Index() == index && edit.Table(s.Step(), table).Source == written {
			then(found)
		}
	})
}

// offerLayouts asks how a new source is laid out, where its name does not say or it has a copybook of its own. Otherwise it goes on.
func (r *Reader) offerLayouts(table int, otherwise func()) {
	r.withNeighbours(table, func(found neighbours) {
		source := edit.Table(r.s.Step(), table).Source
		isNamed := datafile.IsFile(source)
		if !found.isFile || isNamed && found.own == 0 || !isNamed && r.s.Table(table).Err == nil || r.s.Dialogs.Top() != nil {
			otherwise()
			return
		}
		if isNamed {
			found.copybooks = found.copybooks[:found.own]
		}
		items := r.copybookItems(table, found.copybooks)
		format := func(label, detail, name string) dialog.Item {
			return dialog.Item{Label: label, Detail: detail, Pick: func() { r.setLayout(table, model.SourceOptions{Format: name}) }}
		}
		separated := format("Separated values", "with commas, tabs or bars", "csv")
		if isNamed {
			separated.Pick = otherwise
		}
		items = append(items, format("Fixed-width text", "cut the lines with a ruler", model.FixedFormat), separated,
			dialog.Item{Label: "Something else", Detail: "open the reading options", Pick: func() { r.Open(table) }})
		r.s.Message = nil
		r.s.Dialogs.Open(dialog.NewPicker("How Is "+path.Base(source)+" Laid Out?", items))
	})
}

func (r *Reader) copybookItems(table int, names []string) (items []dialog.Item) {
	for _, name := range names {
		items = append(items, dialog.Item{Label: name, Detail: "COBOL records by this copybook", Pick: func() {
			now := edit.Table(r.s.Step(), table).SourceOptions
			r.setLayout(table, model.SourceOptions{Copybook: name, Encoding: now.Encoding, Records: now.Records})
		}})
	}
	return items
}

func (r *Reader) pickCopybook(table int) {
	r.withNeighbours(table, func(found neighbours) {
		picker := dialog.NewPicker("Copybook", r.copybookItems(table, found.copybooks))
		picker.Empty = "None is beside the file. Type its path."
		picker.Typed = func(name string) (dialog.Item, bool) { return r.copybookItems(table, []string{name})[0], true }
		r.s.Dialogs.Open(picker.StartAt(edit.Table(r.s.Step(), table).SourceOptions.Copybook))
	})
}

// setLayout replaces a table's options, since what was worked out for one format says nothing about another.
func (r *Reader) setLayout(table int, options model.SourceOptions) {
	step := edit.ForgetCopies(r.s.Step(), table)
	in := edit.Table(step, table)
	if in.SourceOptions.CutsLines() || options.CutsLines() {
		in.SourceColumns = nil
	}
	in.SourceOptions = options
	if r.open == nil && (options.CutsLines() || options.Copybook != "") {
		r.unseen = in.Source
	}
	r.s.Edit("set the file's layout", edit.WithTable(step, table, in))
	guide.Reinspect(r.s, table)
}

// showLayout opens the ruler or the fields of a table that was just given its layout, once it can be read.
func (r *Reader) showLayout() (isShown bool) {
	for table, in := range r.s.Step().Inputs() {
		if live := r.s.Table(table); in.Source != r.unseen || in.Source == "" || live.Loading || live.Err != nil {
			continue
		}
		r.unseen = ""
		if in.SourceOptions.Copybook != "" {
			r.openFields(table)
		} else if in.SourceOptions.CutsLines() {
			r.openRuler(table)
		}
		return r.s.Dialogs.Top() != nil
	}
	return false
}
