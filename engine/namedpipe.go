package engine

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// ThroughPipe lets read take what write sends to a named pipe in a folder, while it is sent. What read leaves is dropped.
func ThroughPipe(dir string, write func(path string) error, read func(io.Reader) error) (writeErr, readErr error) {
	path := filepath.Join(dir, FreshName())
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return err, nil
	}
	defer os.Remove(path)
	// With a writer of our own, the pipe ends when write does, even one that never opens it. Opened both ways, it waits for no reader.
	writer, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err, nil
	}
	defer writer.Close()
	pipe, err := os.Open(path)
	if err != nil {
		return err, nil
	}
	defer pipe.Close()
	done := make(chan error)
	go func() {
		err := read(pipe)
		// DuckDB cannot be interrupted while it waits for room in the pipe.
		_, _ = io.Copy(io.Discard, pipe)
		done <- err
	}()
	writeErr = write(path)
	writer.Close()
	return writeErr, <-done
}
