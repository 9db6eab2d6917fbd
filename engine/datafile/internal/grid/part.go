package grid

import (
	"archive/zip"
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
)

// maxExpansion is far more than real sheets reach, and stops an archive built to exhaust memory or disk.
const maxExpansion = 500

func expandsTooFar(size, packed uint64) bool {
	return size > MaxLineBytes && size/maxExpansion > packed
}

// OpenPart opens one of the files within a workbook.
func OpenPart(entry *zip.File) (io.ReadCloser, error) {
	if expandsTooFar(entry.UncompressedSize64, entry.CompressedSize64) {
		return nil, fmt.Errorf("%s expands more than %d times", entry.Name, maxExpansion)
	}
	return entry.Open()
}

func (w *Workbook) openPart(part string) (content io.ReadCloser, size uint64, err error) {
	for _, entry := range w.archive.File {
		if strings.EqualFold(WithSlashes(entry.Name), part) {
			content, err = OpenPart(entry)
			return content, entry.UncompressedSize64, err
		}
	}
	return nil, 0, fmt.Errorf("the part %q is missing", part)
}

// largePart is one that is inflated on another core, a little ahead of its reader.
type largePart struct {
	*tags
	// ctx is that of whoever reads it now.
	ctx  context.Context
	pipe *io.PipeReader
	// unread counts the bytes that the tags have not been given.
	unread uint64
	done   chan struct{}
}

func (w *Workbook) openLargePart(ctx context.Context, name string) (*largePart, error) {
	const mostChunkBytes = 128 << 10
	content, size, err := w.openPart(name)
	if err != nil {
		return nil, err
	}
	chunk := int(min(size, mostChunkBytes)) + 1
	from, to := io.Pipe()
	part := &largePart{ctx: ctx, pipe: from, unread: size, done: make(chan struct{})}
	part.tags = newTags(part, 2*chunk)
	go func() {
		defer close(part.done)
		defer content.Close()
		out := bufio.NewWriterSize(to, chunk)
		_, err := out.ReadFrom(content)
		_ = out.Flush() // It fails only once nobody reads.
		to.CloseWithError(err)
	}()
	return part, nil
}

func (p *largePart) Read(into []byte) (int, error) {
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	size, err := p.pipe.Read(into)
	p.unread -= uint64(size)
	return size, err
}

func (p *largePart) close() {
	p.pipe.Close()
	<-p.done
}
