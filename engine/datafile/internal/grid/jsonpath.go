package grid

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrNoRecords means that a JSON file has no array at the path that it was to be read at.
var ErrNoRecords = errors.New("it has no array of records at the path")

// route is the way through a file's objects to the arrays at one path.
type route struct {
	path string
	// open has, for each object that the decoder is in, what the paths of its keys start with.
	open []string
	// met is true once the outermost of them has had the path.
	met bool
}

// enterArray moves into the next array at the path, or returns io.EOF.
func (j *JSON) enterArray() error {
	r := j.route
	for {
		token, err := j.token()
		key, isKey := token.(string)
		switch {
		case errors.Is(err, io.EOF) && len(r.open) == 0:
			return io.EOF
		case err != nil:
			return j.brokenEnvelope(err)
		case len(r.open) == 0 && token == json.Delim('{'):
			r.open = append(r.open, "")
			r.met = false
		case len(r.open) == 0, !isKey && len(r.open) == 1 && !r.met:
			return ErrNoRecords
		case !isKey:
			r.open = r.open[:len(r.open)-1]
		default:
			if err := j.takeValue(r.open[len(r.open)-1] + key); err != nil || j.inArray {
				return err
			}
		}
	}
}

// takeValue enters a value that is on the route, and passes over any other.
func (j *JSON) takeValue(path string) error {
	r := j.route
	for depth := 0; ; {
		token, err := j.token()
		switch {
		case err != nil:
			return j.brokenEnvelope(err)
		case depth == 0 && token == json.Delim('[') && path == r.path:
			j.inArray = true
			r.met = true
			return nil
		case depth == 0 && token == json.Delim('{') && strings.HasPrefix(r.path, path+"."):
			r.open = append(r.open, path+".")
			return nil
		case token == json.Delim('[') || token == json.Delim('{'):
			depth++
		case token == json.Delim(']') || token == json.Delim('}'):
			depth--
		}
		if depth == 0 {
			return nil
		}
	}
}

func (j *JSON) token() (json.Token, error) {
	j.source.sinceRow = 0
	return j.decoder.Token()
}

func (j *JSON) brokenEnvelope(err error) error {
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON object around the records is not closed; the file may be cut short")
	case errors.Is(err, errLongRow):
		return fmt.Errorf("a value beside the records %w", err)
	}
	return fmt.Errorf("line %d is not valid JSON: %s", j.line(), err.Error())
}
