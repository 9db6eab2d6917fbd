package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"weft/model"
)

// refuseProtected returns the reason why a file that is there must not be replaced. Renaming another over it
// would need only the folder's permission.
func refuseProtected(to Destination) error {
	target, err := filepath.EvalSymlinks(to.Path)
	if err != nil {
		return nil //nolint:nilerr // There is no file to protect.
	}
	info, err := os.Stat(target)
	switch format, known := FormatFor(to.Path, to.Options.Format); {
	case err != nil:
		return err
	case IsWorkflow(target):
		return errors.New("it is a workflow file, so it is never overwritten. Name another target")
	case model.IsReadOnly(target, info):
		return errors.New("it is read-only, so it is never overwritten. Make it writable, or name another target")
	case known && format.protect != nil && info.Mode().IsRegular():
		return format.protect(target)
	}
	return nil
}

// refuseOpened looks for the lock files of Excel and LibreOffice. They would save the old workbook over the new one.
func refuseOpened(to Destination) error {
	if !to.Options.WritesWorkbook(to.Path) {
		return nil
	}
	// A spreadsheet may have opened the file itself, or a link to it.
	target, _ := filepath.EvalSymlinks(to.Path)
	for _, path := range []string{to.Path, cmp.Or(target, to.Path)} {
		folder, name := filepath.Split(path)
		for _, lock := range []struct{ program, name string }{{"Excel", "~$" + name}, {"LibreOffice", ".~lock." + name + "#"}} {
			if _, err := os.Lstat(folder + lock.name); err == nil {
				return fmt.Errorf("it is open in %s, so it is left alone. Close it there and run again. "+
					"If it is open nowhere, delete the lock file %s beside it", lock.program, lock.name)
			}
		}
	}
	return nil
}

// ChangedError says that another program changed a file while a run was using it.
type ChangedError struct{ Shown string }

func (e *ChangedError) Error() string {
	return fmt.Sprintf("another program changed %s during the run, so the step stopped. Run it again once that program is done", e.Shown)
}
