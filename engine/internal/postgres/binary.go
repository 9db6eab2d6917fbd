package postgres

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"strconv"
	"strings"

	"weft/engine/feed"
	"weft/model"
)

// What stands before and after the rows in COPY's binary format.
const (
	binaryHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	binaryTrailer = "\xff\xff"
	nullField     = "\xff\xff\xff\xff"
)

// The server counts time from the year 2000.
const (
	epochDays   = 10_957
	epochMicros = epochDays * 86_400_000_000
)

var (
	wire      = binary.BigEndian
	errMisfit = errors.New("a value does not fit its column")
)

// encoder appends a row's value, with its length. It returns nil for one that the server would change without a word.
type encoder func(out []byte, v *feed.Vector, row int) []byte

// encoderFor sends vectors of the type stored, whose values have the type given, to a column.
// It returns nil where the column could round them, or would have to parse them.
func encoderFor(stored, given model.Type, to nativeType) encoder {
	_, scale := given.Digits()
	switch isSame := given == model.Of(sameTypes[to.plain]) && to.full == to.plain; {
	case given.Is(model.Text) && (to.plain == "text" || to.plain == "character"):
		return appendText
	case given.Is(model.Text) && to.plain == "character varying":
		return boundedText(to)
	case given.IsInteger() && integerBytes[to.plain] > 0:
		return integers(integerBytes[to.plain], 0)
	case to.plain == "numeric" && (given.IsInteger() || given.Is(model.Numeric)) && keepsPlaces(to, scale):
		_, storedScale := stored.Digits()
		return decimals(storedScale, scale)
	case !isSame:
		return nil
	case given.Is(model.Boolean):
		return integers(1, 0)
	case given.Is(model.Date):
		return integers(4, epochDays)
	case given.Is(model.Float, model.Time):
		return integers(8, 0)
	case given.Is(model.Timestamp, model.Timestamptz):
		return integers(8, epochMicros)
	}
	return nil
}

var integerBytes = map[string]int{"smallint": 2, "integer": 4, "bigint": 8}

func keepsPlaces(to nativeType, scale int) bool {
	if to.full == to.plain {
		return true
	}
	sized, err := model.ParseType(to.full)
	_, places := sized.Digits()
	return err == nil && places >= scale
}

func appendText(out []byte, v *feed.Vector, row int) []byte {
	text := v.TextAt(row)
	return append(wire.AppendUint32(out, uint32(len(text))), text...)
}

// boundedText is for varchar(n). The server refuses longer text, except where it can cut spaces off its end.
func boundedText(to nativeType) encoder {
	length, err := strconv.Atoi(strings.Trim(strings.TrimPrefix(to.full, to.plain), "()"))
	if err != nil {
		return appendText
	}
	return func(out []byte, v *feed.Vector, row int) []byte {
		if text := v.TextAt(row); len(text) > length && text[len(text)-1] == ' ' {
			return nil
		}
		return appendText(out, v, row)
	}
}

// integers sends numbers, counted from origin, in so many bytes.
func integers(size int, origin int64) encoder {
	spare := 64 - 8*size
	return func(out []byte, v *feed.Vector, row int) []byte {
		n := v.Numbers[row] - origin
		if n<<spare>>spare != n {
			return nil
		}
		out = wire.AppendUint64(wire.AppendUint32(out, uint32(size)), uint64(n<<spare))
		return out[:len(out)-8+size]
	}
}

// decimals sends exact numbers that have some places, to be shown with as many or more.
// The server's digits are groups of four, which start at the point.
func decimals(places, shown int) encoder {
	const base, groupDigits, negative, headerBytes = 10_000, 4, 0x4000, 8
	fractionGroups := (places + groupDigits - 1) / groupDigits
	lastBase := [groupDigits]uint64{base, 10, 100, 1000}[places%groupDigits]
	return func(out []byte, v *feed.Vector, row int) []byte {
		low, high := uint64(v.Numbers[row]), uint64(v.Numbers[row]>>63)
		if len(v.High) > 0 {
			high = uint64(v.High[row])
		}
		var sign uint16
		if int64(high) < 0 {
			sign = negative
			var borrow uint64
			low, borrow = bits.Sub64(0, low, 0)
			high, _ = bits.Sub64(0, high, borrow)
		}
		var groups [model.MaxPrecision/groupDigits + 2]uint16
		count := 0
		for divisor := lastBase; low|high != 0; divisor = base {
			var rest uint64
			low, rest = bits.Div64(high%divisor, low, divisor)
			high /= divisor
			groups[count] = uint16(rest * (base / divisor))
			count++
		}
		out = wire.AppendUint32(out, uint32(headerBytes+2*count))
		for _, word := range [...]uint16{uint16(count), uint16(count - fractionGroups - 1), sign, uint16(shown)} {
			out = wire.AppendUint16(out, word)
		}
		for i := count - 1; i >= 0; i-- {
			out = wire.AppendUint16(out, groups[i])
		}
		return out
	}
}

// field is how one column of a COPY is made of a batch's vector.
type field struct {
	vector int
	encode encoder
}

// appendRows writes a batch in COPY's binary format.
func appendRows(out []byte, batch *feed.Batch, fields []field) ([]byte, error) {
	nulls := make([][]int32, len(fields))
	for i, f := range fields {
		nulls[i] = batch.Vectors[f.vector].Nulls
	}
	for row := range batch.Rows {
		out = wire.AppendUint16(out, uint16(len(fields)))
		for i, f := range fields {
			if len(nulls[i]) > 0 && int(nulls[i][0]) == row {
				nulls[i] = nulls[i][1:]
				out = append(out, nullField...)
			} else if out = f.encode(out, &batch.Vectors[f.vector], row); out == nil {
				return nil, errMisfit
			}
		}
	}
	return out, nil
}
