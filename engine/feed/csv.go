package feed

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
	"time"

	"weft/model"
)

// AppendCSV writes a batch as standard CSV, with each value as weft prints it. NULL is an empty field.
func (b *Batch) AppendCSV(out []byte, types []model.Type) []byte {
	nulls := make([][]int32, len(b.Vectors))
	for i := range nulls {
		nulls[i] = b.Vectors[i].Nulls
	}
	for row := range b.Rows {
		for i := range b.Vectors {
			if i > 0 {
				out = append(out, ',')
			}
			if len(nulls[i]) > 0 && int(nulls[i][0]) == row {
				nulls[i] = nulls[i][1:]
			} else {
				out = b.Vectors[i].appendField(out, row, &types[i])
			}
		}
		out = append(out, '\n')
	}
	return out
}

const day = 24 * time.Hour

func (v *Vector) appendField(out []byte, row int, t *model.Type) []byte {
	if t.Kind == model.Text {
		return AppendQuoted(out, v.TextAt(row))
	}
	switch n := v.Numbers[row]; t.Kind {
	case model.Boolean:
		return strconv.AppendBool(out, n != 0)
	case model.Float:
		return appendFloat(out, math.Float64frombits(uint64(n)))
	case model.Date:
		return time.Unix(n*int64(day.Seconds()), 0).UTC().AppendFormat(out, time.DateOnly)
	case model.Time:
		return time.UnixMicro(n).UTC().AppendFormat(out, "15:04:05.999999")
	case model.Timestamp:
		return time.UnixMicro(n).UTC().AppendFormat(out, "2006-01-02 15:04:05.999999")
	case model.Timestamptz:
		return time.UnixMicro(n).UTC().AppendFormat(out, "2006-01-02 15:04:05.999999+00")
	case model.Numeric:
		_, scale := t.Digits()
		return v.appendDecimal(out, row, scale)
	}
	return strconv.AppendInt(out, v.Numbers[row], 10)
}

// AppendQuoted adds a text as a CSV field in quotes.
func AppendQuoted(out, text []byte) []byte {
	out = append(out, '"')
	for {
		quote := bytes.IndexByte(text, '"')
		if quote < 0 {
			return append(append(out, text...), '"')
		}
		out = append(append(out, text[:quote+1]...), '"')
		text = text[quote+1:]
	}
}

func appendFloat(out []byte, value float64) []byte {
	switch {
	case math.IsInf(value, 1):
		return append(out, "Infinity"...)
	case math.IsInf(value, -1):
		return append(out, "-Infinity"...)
	}
	return strconv.AppendFloat(out, value, 'g', -1, 64)
}

func (v *Vector) appendDecimal(out []byte, row, scale int) []byte {
	var buffer [model.MaxPrecision + 2]byte
	low := v.Numbers[row]
	digits := strconv.AppendInt(buffer[:0], low, 10)
	if len(v.High) > 0 && v.High[row] != low>>63 {
		wide := new(big.Int).Lsh(big.NewInt(v.High[row]), 64)
		digits = wide.Add(wide, new(big.Int).SetUint64(uint64(low))).Append(buffer[:0], 10)
	}
	if digits[0] == '-' {
		out = append(out, '-')
		digits = digits[1:]
	}
	whole := len(digits) - scale
	if whole > 0 {
		out = append(out, digits[:whole]...)
	} else {
		out = append(out, '0')
	}
	if scale == 0 {
		return out
	}
	out = append(out, '.')
	for range -whole {
		out = append(out, '0')
	}
	return append(out, digits[max(whole, 0):]...)
}
