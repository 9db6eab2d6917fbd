package sqlite

import (
	"io"
	"os"
	"slices"
	"sync"
)

// opened has the files that IsFile has read. They stay open, since closing any descriptor of a file
// frees all the locks that this process's connections hold on it.
var opened struct {
	sync.Mutex
	files []*os.File
}

// IsFile reports whether a file starts as SQLite's do, or is empty, as one without tables is.
func IsFile(path string) bool {
	const header = "SQLite format 3\x00"
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	opened.Lock()
	defer opened.Unlock()
	i := slices.IndexFunc(opened.files, func(file *os.File) bool {
		other, err := file.Stat()
		return err == nil && os.SameFile(info, other)
	})
	if i < 0 {
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		i = len(opened.files)
		opened.files = append(opened.files, file)
	}
	start, err := io.ReadAll(io.NewSectionReader(opened.files[i], 0, int64(len(header))))
	return err == nil && (len(start) == 0 || string(start) == header)
}
