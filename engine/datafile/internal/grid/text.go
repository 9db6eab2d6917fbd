package grid

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is the content of a text file as UTF-8, without its byte-order mark.
type Text struct {
	io.Reader
	io.Closer
	// Recoded is true when the file itself is in another encoding, and Marked when it has the mark of UTF-8.
	Recoded, Marked bool
}

// OpenRaw opens a file that weft wrote, whose first bytes are data whatever they look like.
func OpenRaw(path string) (*Text, error) {
	file, err := os.Open(path)
	return &Text{Reader: file, Closer: file}, err
}

// Gzipped reports whether a file's name says that it is compressed.
func Gzipped(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".gz") }

// OpenBytes opens a file's content, which is unpacked if its name says so.
func OpenBytes(path string) (*bufio.Reader, io.Closer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	in := bufio.NewReader(file)
	if !Gzipped(path) {
		return in, file, nil
	}
	unzipped, err := gzip.NewReader(in)
	if err != nil {
		file.Close()
		return nil, nil, fmt.Errorf("it is not a gzip file (%w). If it is plain text, drop .gz from its name", err)
	}
	return bufio.NewReader(gzipErrors{unzipped}), file, nil
}

// OpenText opens a file in the named encoding. A byte-order mark overrules the name, and "" is UTF-8.
func OpenText(path, encodingName string) (*Text, error) {
	charset, err := FindEncoding(encodingName)
	if err != nil {
		return nil, err
	}
	in, file, err := OpenBytes(path)
	if err != nil {
		return nil, err
	}
	mark, _ := in.Peek(len(UTF8Mark))
	switch {
	case string(mark) == UTF8Mark:
		_, _ = in.Discard(len(mark))
		return &Text{Reader: in, Closer: file, Marked: true}, nil
	case IsEBCDIC(encodingName):
		return &Text{Reader: transform.NewReader(in, transform.Chain(charset.NewDecoder(), nextLines)), Closer: file, Recoded: true}, nil
	case charset != unicode.UTF8, bytes.HasPrefix(mark, []byte("\xff\xfe")), bytes.HasPrefix(mark, []byte("\xfe\xff")):
		return &Text{Reader: transform.NewReader(in, unicode.BOMOverride(charset.NewDecoder())), Closer: file, Recoded: true}, nil
	}
	return &Text{Reader: in, Closer: file}, nil
}

// UTF8Mark is the byte-order mark of UTF-8.
const UTF8Mark = "\xef\xbb\xbf"

// CheckEncoding reports the first wrong byte of some of the text, which starts at a line.
func (t *Text) CheckEncoding(raw []byte, line int64) error {
	if t.isValid(raw) {
		return nil
	}
	return encodingError(fmt.Sprintf("line %d", line+countBreaks(raw[:bytes.IndexRune(raw, utf8.RuneError)])))
}

func (t *Text) isValid(raw []byte) bool {
	return utf8.Valid(raw) && (!t.Recoded || !bytes.ContainsRune(raw, utf8.RuneError))
}

func encodingError(place string) error {
	return fmt.Errorf("%s has bytes that are not valid in the file's encoding, which is UTF-8 unless set. "+
		"Set encoding in source_options; files saved on Windows are often windows-1252", place)
}

// gzipErrors names the cause of a failed read, which would otherwise look like an early end of the text.
type gzipErrors struct{ io.Reader }

func (g gzipErrors) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip data is damaged or cut short: %s", err.Error())
	}
	return n, err
}
