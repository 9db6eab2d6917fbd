package pick

import (
	"context"
	"slices"
	"strings"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/runner/addresses"
	"weft/tui/internal/connections"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/session"
	"weft/tui/internal/start"
)

// tableList is a picker of tables that fills as files and database tables are found.
type tableList struct {
	*dialog.Picker
	s                    *session.Session
	elsewhere            connections.Question
	first, files, tables []dialog.Item
	// last lists the connections, whose names may be those of tables too.
	last []dialog.Item
	// listed is true once the database has named its tables.
	listed bool
}

func newTableList(s *session.Session, title string, set func(edit.Ref)) *tableList {
	l := &tableList{Picker: dialog.NewPicker(title, nil), s: s}
	l.Masking(addresses.Masked)
	l.elsewhere = connections.Question{S: s, Back: l.listConnections, Set: func(table edit.Ref) {
		l.Close()
		set(table)
	}}
	return l
}

func (l *tableList) listConnections() {
	l.last = l.elsewhere.Items()
	l.show()
}

func (l *tableList) item(name, detail string) dialog.Item {
	return dialog.Item{Label: name, Detail: detail, Pick: func() { l.elsewhere.Set(edit.Ref{Name: name}) }}
}

func (l *tableList) show() {
	seen := map[string]bool{}
	l.SetItems(append(slices.DeleteFunc(slices.Concat(l.first, l.files, l.tables), func(item dialog.Item) bool {
		repeated := seen[item.Label]
		seen[item.Label] = true
		return repeated
	}), l.last...))
}

// findFiles lists the data files at hand as items says.
func (l *tableList) findFiles(items func(names []string) []dialog.Item) {
	dir := l.s.Dir
	jobs.Start(l.s.Jobs, "files to pick", func(ctx context.Context) ([]dialog.Item, error) {
		_, data := start.Files(ctx, dir)
		return items(data), nil
	}, func(found []dialog.Item, _ error) {
		l.files = found
		l.show()
	})
}

func (l *tableList) fileItem(name, detail string) dialog.Item {
	return l.item(edit.Verbatim(name), detail)
}

func (l *tableList) existingFiles(names []string) (items []dialog.Item) {
	for _, name := range names {
		items = append(items, l.fileItem(name, "existing file"))
	}
	return items
}

func (l *tableList) findTables(detail string) {
	r := l.s.Runner
	jobs.Start(l.s.Jobs, "tables to pick", func(ctx context.Context) ([]string, error) { return r.Tables(ctx, "") }, func(names []string, err error) {
		for _, name := range names {
			l.tables = append(l.tables, l.item(edit.Verbatim(name), detail))
		}
		if err != nil {
			l.tables = []dialog.Item{{Label: "Database tables", Disabled: err.Error()}}
		}
		l.listed = err == nil
		l.show()
	})
}

// mayExist tells a table that the list would not show from a slip of the keys.
func (l *tableList) mayExist(name string) bool {
	writes := func(step model.Step) bool { return model.Fold(step.Target) == model.Fold(name) }
	return !l.listed || strings.ContainsAny(name, `.:{"/`) || slices.ContainsFunc(l.s.Workflow().Steps, writes)
}

// Source opens a picker of what a step at a position can read: the steps before it, the latest first,
// then the files at hand, the database's tables and the connections.
func Source(s *session.Session, title string, position int, set func(source edit.Ref)) {
	l := newTableList(s, title, set)
	for i := position - 1; i >= 0; i-- {
		detail := "step"
		for _, name := range edit.Results(s.Workflow(), i) {
			l.first = append(l.first, l.item(name, detail))
			detail = "route"
		}
	}
	l.Empty = "Type the name of a file or table."
	l.Typed = func(name string) (dialog.Item, bool) {
		if typed, ok := l.elsewhere.Typed(name); ok {
			return typed, true
		}
		// Many files have a - in their names.
		l.TypedFirst = name == model.Pipe
		if name == model.Pipe {
			return l.item(name, "standard input"), true
		}
		if datafile.IsFile(name) || datafile.HasRecordsExtension(name) {
			return l.item(name, "this file or pattern"), true
		}
		return l.item(name, "a table of this name"), l.mayExist(name)
	}
	l.Advice = "Type a file's path, or schema.table."
	l.listConnections()
	databaseFiles := l.elsewhere.FileFinder()
	l.findFiles(func(names []string) []dialog.Item {
		return append(start.DataItems(names, l.fileItem), databaseFiles()...)
	})
	l.findTables("table in " + s.Home())
	s.Dialogs.Open(l.Picker)
}

// Target opens a picker of where to write. It starts with new targets named after stem.
func Target(s *session.Session, title, stem string, tablesOnly bool, set func(target edit.Ref)) {
	l := newTableList(s, title, set)
	inDatabase := "table in " + s.Home()
	if slices.ContainsFunc(edit.Reads(s.Step()), func(source edit.Ref) bool { return edit.Stem(source.Name, "") == stem }) {
		stem += "_out"
	}
	if !tablesOnly {
		l.first = []dialog.Item{l.item(stem+".csv", "CSV file"), l.item(stem+".xlsx", "workbook"), l.item(stem+".parquet", "Parquet file")}
		for _, name := range Workbooks(s) {
			l.first = slices.Insert(l.first, 0, l.item(name, "another sheet of this workbook"))
		}
		l.findFiles(l.existingFiles)
	}
	l.first = append(l.first, l.item(stem, inDatabase))
	l.elsewhere.Writes, l.elsewhere.Stem = true, stem
	l.TypedFirst = true
	l.Typed = func(name string) (dialog.Item, bool) {
		if typed, ok := l.elsewhere.Typed(name); ok {
			return typed, true
		}
		if name == model.Pipe {
			return l.item(name, "standard output of weft run"), true
		}
		if datafile.LikelyFormat(name, "") == model.FixedFormat {
			return l.item(name, "new fixed-width file"), true
		}
		if datafile.IsFile(name) {
			return l.item(name, "new file"), true
		}
		return l.item(name, "new "+inDatabase), true
	}
	l.listConnections()
	l.findTables("existing " + inDatabase)
	s.Dialogs.Open(l.Picker)
}

// Routine opens a picker of the database's procedures, functions and macros.
func Routine(s *session.Session, set func(name string)) {
	l := newTableList(s, "Procedure to Call", func(routine edit.Ref) { set(routine.Name) })
	l.Empty = "Looking…"
	l.Typed = func(name string) (dialog.Item, bool) { return l.item(name, "call this name"), true }
	jobs.Start(s.Jobs, "routines to pick", s.Runner.Routines, func(names []string, err error) {
		for _, name := range names {
			l.first = append(l.first, l.item(name, ""))
		}
		l.Empty = "The database has none of its own. Type a name."
		if err != nil {
			l.Empty = err.Error()
		}
		l.show()
	})
	s.Dialogs.Open(l.Picker)
}
