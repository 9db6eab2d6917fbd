package grid

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Piece is some whole lines of a text. It starts with a row, unless a value with line breaks goes on from the piece before.
type Piece struct {
	Data []byte
	// Lines counts those before it. Last is true where the text ends with it.
	Lines int64
	Last  bool
}

// Then returns an unfinished row together with the piece that follows it.
func (p Piece) Then(next Piece) Piece {
	return Piece{Data: slices.Concat(p.Data, next.Data), Lines: p.Lines, Last: next.Last}
}

// PieceReader reads the rows of one piece after another. Next ends each with io.EOF.
type PieceReader interface {
	Reader
	Start(Piece)
	// Rest returns the row that the piece left unfinished, which has no Data if there is none.
	Rest() Piece
	// Unread is the size of Rest, which is quicker to ask for each row.
	Unread() int
}

// PieceCutter reads a piece of about size bytes, into buffer if that has the room. It ends with io.EOF.
type PieceCutter interface {
	Next(buffer []byte, size int) (Piece, error)
}

// TurnBytes is the size of pieces that are read one after another.
const TurnBytes = 64 << 10

// InTurn reads the rows of all a cutter's pieces, none of which may end within a row.
func InTurn(cutter PieceCutter, rows PieceReader) Reader {
	return &piecesInTurn{cutter: cutter, rows: rows}
}

type piecesInTurn struct {
	cutter PieceCutter
	rows   PieceReader
	piece  Piece
}

func (p *piecesInTurn) Next() (*Row, error) {
	for {
		row, err := p.rows.Next()
		if !errors.Is(err, io.EOF) {
			return row, err
		}
		if p.piece, err = p.cutter.Next(p.piece.Data, TurnBytes); err != nil {
			return nil, err
		}
		p.rows.Start(p.piece)
	}
}

// Cutter cuts a text into pieces at its line ends, without a look at its quotes.
type Cutter struct {
	in    io.Reader
	lines int64
	// ahead is the start of the next piece.
	ahead []byte
	ended bool
}

// NewCutter starts after some lines.
func NewCutter(in io.Reader, lines int64) *Cutter { return &Cutter{in: in, lines: lines} }

// Next reads a piece of about size bytes, into buffer if that has the room.
func (c *Cutter) Next(buffer []byte, size int) (Piece, error) {
	if c.ended {
		return Piece{}, io.EOF
	}
	data := append(buffer[:0], c.ahead...)
	end := 0
	for ; end == 0 && !c.ended; size *= 2 {
		if len(data) > MaxLineBytes {
			return Piece{}, fmt.Errorf("line %d %w", c.lines+1, errLongRow)
		}
		data = slices.Grow(data, size)
		read, err := io.ReadFull(c.in, data[len(data):len(data)+size])
		data = data[:len(data)+read]
		c.ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !c.ended {
			return Piece{}, err
		}
		end = afterLastLine(data)
	}
	if c.ended {
		end = len(data)
	}
	piece := Piece{Data: data[:end], Lines: c.lines, Last: c.ended}
	c.ahead = append(c.ahead[:0], data[end:]...)
	c.lines += countBreaks(piece.Data)
	return piece, nil
}

// afterLastLine is 0 where no line surely ends. A line feed may yet follow a carriage return at the very end.
func afterLastLine(data []byte) int {
	if at := bytes.LastIndexByte(data, '\n'); at >= 0 {
		return at + 1
	}
	return bytes.LastIndexByte(data[:max(len(data)-1, 0)], '\r') + 1
}

// Cutter hands over the lines that have not been read.
func (c *CSV) Cutter() *Cutter {
	return NewCutter(io.MultiReader(bytes.NewReader(c.unread), c.text), c.Lines)
}

// ForPieces returns a reader of the same dialect and encoding for the pieces of a Cutter.
func (c *CSV) ForPieces() *CSV { return &CSV{text: c.text, dialect: c.dialect, inPieces: true} }

// Start forgets the piece before.
func (c *CSV) Start(piece Piece) {
	c.Habits = Habits{}
	c.Lines = piece.Lines
	c.drained = piece.Last
	c.take(piece.Data)
}

// Rest returns what is left of the piece.
func (c *CSV) Rest() Piece { return Piece{Data: c.unread, Lines: c.Lines} }

// Unread is the size of Rest.
func (c *CSV) Unread() int { return len(c.unread) }

// With returns the habits of two parts of one text.
func (h Habits) With(other Habits) Habits {
	return Habits{
		LineEnds: h.LineEnds | other.LineEnds, Multiline: h.Multiline || other.Multiline, Spaced: h.Spaced || other.Spaced,
		Unended: h.Unended || other.Unended, LongestRow: max(h.LongestRow, other.LongestRow),
	}
}
