package engine

import (
	"cmp"
	"io"
)

// Relay lets receive read while send still writes. The reader ends with send's error, so that a part of the rows is never taken for all.
func Relay(send func(io.Writer) error, receive func(io.Reader) error) error {
	reader, writer := io.Pipe()
	sent := make(chan error, 1)
	go func() {
		err := send(writer)
		sent <- err
		writer.CloseWithError(err)
	}()
	err := receive(reader)
	select {
	case sendErr := <-sent:
		return cmp.Or(sendErr, err)
	default:
		// The receiver gave up first, so its error is the cause.
		reader.Close()
		return cmp.Or(err, <-sent)
	}
}
