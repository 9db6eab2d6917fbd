package store

import (
	"weft/engine"
	"weft/engine/datafile"
)

// RefuseChangedFiles fails if a file that was opened since the last Forget is no longer what it was when this work first opened it.
func (a *Access) RefuseChangedFiles() error {
	for _, f := range a.files {
		for i, path := range f.Files {
			identity := resolved(path)
			if a.versions[identity] == "" {
				a.versions[identity] = f.Versions[i]
			}
			if first := a.versions[identity]; f.Versions[i] != first || datafile.Version(path) != first {
				return &datafile.ChangedError{Shown: a.store.shown(path)}
			}
		}
	}
	return nil
}

// Wrote accepts the change that this work has made to a file.
func (a *Access) Wrote(name string) {
	if path := a.store.path(name); a.versions[resolved(path)] != "" {
		a.versions[resolved(path)] = datafile.Version(path)
	}
}

// Version returns a text that changes whenever a table's rows do.
func (a *Access) Version(table engine.Table) (string, error) { return a.db.Version(a.ctx, table) }
