package encode

import (
	"bufio"
	"bytes"
	"encoding/json"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// JSON writes an object for each row, on a line of its own.
type JSON struct {
	out     *bufio.Writer
	columns []model.Column
	keys    [][]byte
	inArray bool
	// before goes ahead of the next object.
	before string
	line   bytes.Buffer
	texts  *json.Encoder
}

// NewJSON writes JSON Lines, or the items and the end of an array whose start is written already.
func NewJSON(out *bufio.Writer, columns []model.Column, inArray, hasItems bool) *JSON {
	j := &JSON{out: out, columns: columns, inArray: inArray}
	j.texts = json.NewEncoder(&j.line)
	j.texts.SetEscapeHTML(false)
	for _, column := range columns {
		j.writeText(column.Name)
		j.keys = append(j.keys, append(bytes.Clone(j.line.Bytes()), ':'))
		j.line.Reset()
	}
	if inArray && hasItems {
		j.before = ",\n"
	} else if inArray {
		j.before = "\n"
	}
	return j
}

func (j *JSON) writeText(text string) {
	_ = j.texts.Encode(text)
	j.line.Truncate(j.line.Len() - len("\n"))
}

// Write keeps numbers, booleans, JSON and arrays in their own types. All else is a string, NaN and the infinities included.
func (j *JSON) Write(cells []grid.Cell) error {
	j.line.Reset()
	j.line.WriteString(j.before + "{")
	for i, cell := range cells {
		if i > 0 {
			j.line.WriteByte(',')
		}
		j.line.Write(j.keys[i])
		t := j.columns[i].Type
		if isNull(cell) {
			j.line.WriteString("null")
		} else if native := t.IsNumber() || t.Array || t.Is(model.Boolean, model.JSON); !native || json.Compact(&j.line, cell.Text) != nil {
			j.writeText(string(cell.Text))
		}
	}
	j.line.WriteByte('}')
	if j.inArray {
		j.before = ",\n"
	} else {
		j.line.WriteByte('\n')
	}
	_, err := j.out.Write(j.line.Bytes())
	return err
}

// Close ends the array, if there is one.
func (j *JSON) Close() error {
	if j.inArray {
		_, _ = j.out.WriteString("\n]\n")
	}
	return j.out.Flush()
}
