package spool

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"weft/engine/feed"
	"weft/model"
)

// This file makes a Spool a feed.Source. Its columns are text, and the one after the last numbers the rows from 1.

// Types has that of each of some columns.
func (s *Spool) Types(columns []int) []model.Type {
	types := make([]model.Type, len(columns))
	for i, column := range columns {
		types[i] = model.Of(model.Text)
		if column == s.columns {
			types[i] = model.Of(model.Bigint)
		}
	}
	return types
}

// Rows guesses their number, which no sender tells beforehand.
func (*Spool) Rows() int64 { return 100_000 }

// Read calls each for every batch in order, as the rows arrive. No column may be asked for twice.
func (s *Spool) Read(ctx context.Context, columns []int, each func(*feed.Batch) error) error {
	in := &follower{ctx: ctx, spool: s}
	batch := &feed.Batch{Vectors: make([]feed.Vector, len(columns))}
	vectors := make([]*feed.Vector, s.columns+1)
	for i, column := range columns {
		vectors[column] = &batch.Vectors[i]
	}
	var text []byte
	for sent := int64(0); ; sent += int64(batch.Rows) {
		text = slices.Grow(text, max(pieceBytes, len(text)))
		read, err := in.Read(text[len(text):cap(text)])
		switch {
		case errors.Is(err, io.EOF) && len(text) > 0:
			return errors.New("the rows end in the middle of one")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		text = text[:len(text)+read]
		whole := wholeRows(text)
		for i := range batch.Vectors {
			batch.Vectors[i].Reset()
		}
		if batch.Rows, err = split(text[:whole], vectors[:s.columns]); err != nil {
			return err
		}
		if numbers := vectors[s.columns]; numbers != nil {
			numbers.Count(batch.Rows, sent+1, 1)
		}
		if batch.Rows > 0 {
			err = each(batch)
		}
		if err != nil {
			return err
		}
		text = text[:copy(text, text[whole:])]
	}
}

// CopyTo writes the rows as they arrive, and returns their number.
func (s *Spool) CopyTo(ctx context.Context, csv io.Writer) (int64, error) {
	counter := &rowCounter{}
	_, err := io.CopyBuffer(io.MultiWriter(counter, csv), &follower{ctx: ctx, spool: s}, make([]byte, pieceBytes))
	return counter.rows, err
}

type rowCounter struct {
	rows     int64
	inQuotes bool
}

func (c *rowCounter) Write(text []byte) (int, error) {
	for piece := range bytes.SplitSeq(text, quote) {
		if !c.inQuotes {
			c.rows += int64(bytes.Count(piece, []byte{'\n'}))
		}
		c.inQuotes = !c.inQuotes
	}
	// No quote follows the last piece.
	c.inQuotes = !c.inQuotes
	return len(text), nil
}

var quote = []byte{'"'}

// wholeRows returns the length of the text up to its last line end outside quotes.
func wholeRows(text []byte) int {
	quotes := bytes.Count(text, quote)
	for end := len(text); ; {
		last := bytes.LastIndexByte(text[:end], '\n')
		quotes -= bytes.Count(text[last+1:end], quote)
		if last < 0 || quotes%2 == 0 {
			return last + 1
		}
		end = last
	}
}

var errShape = errors.New("the database sent a row with other columns than it had described. Run the step again")

// split adds the fields of whole rows to their vectors, of which any may be nil.
func split(text []byte, vectors []*feed.Vector) (rows int, err error) {
	if len(vectors) == 0 {
		return bytes.Count(text, []byte{'\n'}), nil
	}
	var unwanted feed.Vector
	for at := 0; at < len(text); rows++ {
		for i, vector := range vectors {
			if vector == nil {
				unwanted.Reset()
				vector = &unwanted
			}
			at = addField(vector, text, at)
			if (text[at] == '\n') != (i == len(vectors)-1) {
				return rows, errShape
			}
			at++
		}
	}
	return rows, nil
}

// addField returns the position of the comma or line end after the field.
func addField(to *feed.Vector, text []byte, start int) int {
	end := start
	if text[start] != '"' {
		for text[end] != ',' && text[end] != '\n' {
			end++
		}
		if end == start {
			to.AddNull(model.Of(model.Text))
		} else {
			to.AddText(text[start:end])
		}
		return end
	}
	for start++; ; start = end + 1 {
		end = start + bytes.IndexByte(text[start:], '"') + 1
		if text[end] != '"' {
			to.AddText(text[start : end-1])
			return end
		}
		// Of two quotes, one is text.
		to.Text = append(to.Text, text[start:end]...)
	}
}
