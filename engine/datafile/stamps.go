package datafile

import (
	"errors"
	"io/fs"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// fileStamp is what the file system says of a file. Its times are in nanoseconds.
type fileStamp struct {
	device, inode           uint64
	size, modified, changed int64
}

func stampOf(path string) (fileStamp, error) {
	var info unix.Stat_t
	if err := unix.Stat(path, &info); errors.Is(err, unix.ENOTDIR) {
		return fileStamp{}, fs.ErrNotExist
	} else if err != nil {
		return fileStamp{}, err
	}
	if info.Mode&unix.S_IFMT != unix.S_IFREG {
		return fileStamp{}, errors.New("it is a folder, pipe or device, not a file")
	}
	return fileStamp{uint64(info.Dev), info.Ino, info.Size, info.Mtim.Nano(), info.Ctim.Nano()}, nil //nolint:unconvert // Dev differs by system.
}

// stampCache spares a pattern of many files a look into each of them whenever it is opened.
type stampCache[T any] struct {
	mutex sync.Mutex
	// known has the files that were read so long after their last change that any further one must alter their stamp.
	known map[fileStamp]T
}

func (c *stampCache[T]) of(stamp fileStamp, read func() (T, error)) (T, error) {
	// The margin is more than the tick of any file system's clock.
	const settlingTime, mostKnown = 5 * time.Second, 50_000
	c.mutex.Lock()
	answer, isKnown := c.known[stamp]
	c.mutex.Unlock()
	if isKnown {
		return answer, nil
	}
	isSettled := time.Since(time.Unix(0, stamp.changed)) > settlingTime
	answer, err := read()
	if err != nil || !isSettled {
		return answer, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.known == nil || len(c.known) == mostKnown {
		c.known = map[fileStamp]T{}
	}
	c.known[stamp] = answer
	return answer, nil
}
