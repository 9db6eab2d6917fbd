package store

import (
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
)

// Identity returns a name that is the same for the same file or table from any folder.
func (a *Access) Identity(name string) (string, error) {
	if datafile.IsFile(name) {
		return resolved(a.store.path(name)), nil
	}
	table, err := a.Table(name)
	return a.tableIdentity(table), err
}

func (a *Access) tableIdentity(table engine.Table) string {
	if !a.store.Dialect().CaseSensitiveNames {
		table.SQL = strings.ToLower(table.SQL)
	}
	return a.store.database.Place() + " " + table.SQL
}

// BareName is a table's name without its schema and catalog.
func BareName(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// Covers reports whether reading a name reads a target, which need not exist.
func (a *Access) Covers(name, target string) bool {
	switch isFile := datafile.IsFile(name); {
	case name == target:
		return true
	case isFile != datafile.IsFile(target):
		return false
	case datafile.IsPattern(name):
		return a.source(model.Input{Source: name}).Covers(a.store.path(target))
	case isFile:
		return a.resolvedOnce(name) == a.resolvedOnce(target)
	case model.Fold(BareName(name)) != model.Fold(BareName(target)):
		return false
	}
	read, _ := a.ExistingTable(name)
	written, err := a.Table(target)
	return err == nil && a.tableIdentity(read) == a.tableIdentity(written)
}

func (a *Access) resolvedOnce(name string) string {
	if a.paths[name] == "" {
		a.paths[name] = resolved(a.store.path(name))
	}
	return a.paths[name]
}

// ViewsOver names the views that read a table, directly or through others, as far as the words of their SQL tell.
func (a *Access) ViewsOver(table string) []string {
	if db, err := a.Session(); err == nil && !a.viewsListed {
		// A database that cannot be asked is reported by the step that needs it.
		a.views, _ = db.Views(a.ctx)
		a.viewsListed = true
	}
	names := []string{BareName(table)}
	for next := 0; next < len(names); next++ {
		for _, view := range a.views {
			if !slices.Contains(names, view.Name) && engine.Mentions(view.SQL, names[next]) {
				names = append(names, view.Name)
			}
		}
	}
	return names[1:]
}
