package spool

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/feed"
)

func spoolOf(t *testing.T, columns int, send func(context.Context, io.Writer) error) *Spool {
	t.Helper()
	s, err := New(t.Context(), t.TempDir(), columns, send)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// textsOf reads one column, in which NULL is nil.
func textsOf(ctx context.Context, s *Spool, column int) (texts [][]byte, err error) {
	err = s.Read(ctx, []int{s.columns, column}, func(batch *feed.Batch) error {
		for row := range batch.Rows {
			text := append([]byte{}, batch.Vectors[1].TextAt(row)...)
			if slices.Contains(batch.Vectors[1].Nulls, int32(row)) {
				text = nil
			}
			texts = append(texts, text)
			if batch.Vectors[0].Numbers[row] != int64(len(texts)) {
				return errors.New("a row has the wrong number")
			}
		}
		return nil
	})
	return texts, err
}

func TestEveryReadingGivesTheRowsThatWereSent(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	pieces := []string{"", `"`, ",", "\n", "\r\n", "é", "plain", `""`, strings.Repeat("long\n\"", 20)}
	for columns := 1; columns <= 3; columns++ {
		sent := make([][][]byte, columns)
		var csv []byte
		for row := range 6000 {
			values := make([][]byte, columns)
			for i := range values {
				for range random.IntN(4) {
					values[i] = append(append([]byte{}, values[i]...), pieces[random.IntN(len(pieces))]...)
				}
				if row == 3000 {
					values[i] = []byte(strings.Repeat("\"\n", pieceBytes))
				}
				sent[i] = append(sent[i], values[i])
			}
			csv = engine.AppendRecord(csv, values)
		}
		sendings := 0
		s := spoolOf(t, columns, func(_ context.Context, to io.Writer) error {
			sendings++
			_, err := to.Write(csv)
			return err
		})
		for i := range columns {
			if got, err := textsOf(t.Context(), s, i); err != nil || !reflect.DeepEqual(got, sent[i]) {
				t.Errorf("column %d of %d differs, with %d rows and the error %v", i, columns, len(got), err)
			}
		}
		if sendings != 1 {
			t.Errorf("the rows were sent %d times", sendings)
		}
	}
}

func TestAPartOfTheRowsIsNeverTakenForAll(t *testing.T) {
	gone := errors.New("the server is gone")
	for sent, failure := range map[string]error{"1,2\n": gone, "3,4\n": io.EOF, "1,2\n3,": nil, "1,\"2\n": nil, "1\n": nil, "1,2,3\n": nil} {
		s := spoolOf(t, 2, func(_ context.Context, to io.Writer) error {
			_, _ = io.WriteString(to, sent)
			return failure
		})
		if _, err := textsOf(t.Context(), s, 0); err == nil || failure != nil && !strings.Contains(err.Error(), failure.Error()) {
			t.Errorf("%q gives the error %v", sent, err)
		}
	}
}

func TestClosingEndsTheSender(t *testing.T) {
	ended := false
	s := spoolOf(t, 1, func(ctx context.Context, to io.Writer) error {
		_, _ = io.WriteString(to, strings.Repeat("1\n", pieceBytes))
		<-ctx.Done()
		ended = true
		return ctx.Err()
	})
	enough := errors.New("enough")
	if err := s.Read(t.Context(), nil, func(*feed.Batch) error { return enough }); !errors.Is(err, enough) {
		t.Errorf("the first rows give %v", err)
	}
	s.Close()
	if !ended {
		t.Error("the sender goes on")
	}
}
