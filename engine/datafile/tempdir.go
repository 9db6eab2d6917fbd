package datafile

import (
	"os"
	"path/filepath"

	"weft/engine/datafile/internal/staging"
)

// NewTempDir makes a private folder for temporary files, and removes those that killed programs left.
func NewTempDir() (dir string, remove func(), err error) {
	area, err := staging.Begin(filepath.Join(os.TempDir(), "weft-temp"))
	if err != nil {
		return "", nil, explain("cannot make a temporary folder in "+os.TempDir(), err)
	}
	return area.Dir(), area.Discard, nil
}
