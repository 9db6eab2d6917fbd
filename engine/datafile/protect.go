package datafile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"weft/model"
)

// refuseProtected returns the reason why a file that is there must not be replaced. Renaming another over it
// would need only the folder's permission.
func refuseProtected(path string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil //nolint:nilerr // There is no file to protect.
	}
	info, err := os.Stat(target)
	switch format, known := FormatOf(path); {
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

// ChangedError says that another program changed a file while a run was using it.
type ChangedError struct{ Shown string }

func (e *ChangedError) Error() string {
	return fmt.Sprintf("another program changed %s during the run, so the step stopped. Run it again once that program is done", e.Shown)
}
