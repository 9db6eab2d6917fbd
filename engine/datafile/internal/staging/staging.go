// Package staging makes a file appear whole or not at all.
package staging

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const prefix, suffix = ".weft-", ".staging"

// Area is a hidden folder beside a target. It is locked while its program lives,
// so one that can be locked is the litter of a run that was killed.
type Area struct {
	target string
	folder *os.File
	// made lists the folders that had to be made for the target, the innermost first.
	made []string
}

// Begin makes the target's folder if needed, sweeps it, and makes an area in it.
func Begin(target string) (*Area, error) {
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	area, parent := &Area{target: target}, filepath.Dir(target)
	for missing := parent; isMissing(missing); missing = filepath.Dir(missing) {
		area.made = append(area.made, missing)
	}
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return nil, err
	}
	// The parent's lock keeps another run from sweeping the new area before that is locked.
	if guard, err := os.Open(parent); err == nil {
		defer guard.Close()
		if unix.Flock(int(guard.Fd()), unix.LOCK_EX) == nil {
			sweep(guard)
		}
	}
	path, err := os.MkdirTemp(parent, prefix+"*"+suffix)
	if err != nil {
		return nil, err
	}
	if area.folder, err = os.Open(path); err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	tryLock(area.folder)
	return area, nil
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func tryLock(folder *os.File) bool {
	return unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil
}

func sweep(parent *os.File) {
	names, _ := parent.Readdirnames(0)
	for _, name := range names {
		if !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, suffix) {
			continue
		}
		if folder, err := os.Open(filepath.Join(parent.Name(), name)); err == nil {
			if tryLock(folder) {
				os.RemoveAll(folder.Name())
			}
			folder.Close()
		}
	}
}

// Dir is the area itself, for working files.
func (a *Area) Dir() string { return a.folder.Name() }

// Path is where the target's new content is to be written.
func (a *Area) Path() string { return filepath.Join(a.Dir(), "content") }

// Flushing puts the content on the disk while write produces it, which leaves Seal little to wait for.
func (a *Area) Flushing(write func() error) error {
	const interval = 100 * time.Millisecond
	written, flushed := make(chan struct{}), make(chan error)
	go func() {
		// The system reports a failed write only once, so Seal would miss it.
		var failure error
		for tick := time.Tick(interval); ; {
			select {
			case <-written:
				flushed <- failure
				return
			case <-tick:
				if file, err := os.Open(a.Path()); err == nil {
					failure = cmp.Or(failure, file.Sync(), file.Close())
				}
			}
		}
	}()
	err := write()
	close(written)
	return cmp.Or(err, <-flushed)
}

// Seal gives the new content the owner and permissions of the old, and puts it on the disk.
func (a *Area) Seal() error {
	file, err := os.Open(a.Path())
	if err != nil {
		return err
	}
	defer file.Close()
	if old, err := os.Stat(a.target); err == nil {
		if owner, known := old.Sys().(*syscall.Stat_t); known && file.Chown(int(owner.Uid), int(owner.Gid)) != nil {
			// Only root can give a file away, but a member can keep its group.
			_ = file.Chown(-1, int(owner.Gid))
		}
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	return file.Sync()
}

// Commit replaces the target, if check allows it while other runs are kept from doing the same.
func (a *Area) Commit(check func() error) error {
	defer a.Discard()
	parent, err := os.Open(filepath.Dir(a.target))
	if err != nil {
		return err
	}
	defer parent.Close()
	// Not every file system has locks or can sync a folder, and the rename is atomic without them.
	_ = unix.Flock(int(parent.Fd()), unix.LOCK_EX)
	if err := check(); err != nil {
		return err
	}
	if err := os.Rename(a.Path(), a.target); err != nil {
		return err
	}
	a.made = nil
	_ = parent.Sync()
	return nil
}

// Discard removes the area, and any folder that was made for it and is empty. It may be called again.
func (a *Area) Discard() {
	os.RemoveAll(a.Dir())
	a.folder.Close()
	for _, folder := range a.made {
		os.Remove(folder)
	}
	a.made = nil
}
