package duckdb

import (
	"encoding/binary"
	"slices"
	"unsafe"

	bindings "github.com/duckdb/duckdb-go-bindings"
	"github.com/duckdb/duckdb-go/v2/mapping"

	"weft/engine/feed"
	"weft/model"
)

var vectorTypes = map[model.Kind]mapping.Type{
	model.Text: mapping.TypeVarchar, model.Boolean: mapping.TypeBoolean, model.Float: mapping.TypeDouble,
	model.Smallint: mapping.TypeSmallInt, model.Integer: mapping.TypeInteger, model.Bigint: mapping.TypeBigInt,
	model.Date: mapping.TypeDate, model.Time: mapping.TypeTime, model.Timestamp: mapping.TypeTimestamp, model.Timestamptz: mapping.TypeTimestampTZ,
}

func logicalType(t model.Type) mapping.LogicalType {
	if t.Is(model.Numeric) {
		precision, scale := t.Digits()
		return mapping.CreateDecimalType(uint8(precision), uint8(scale))
	}
	return mapping.CreateLogicalType(vectorTypes[t.Kind])
}

// copyVector writes some rows straight into DuckDB's memory.
func copyVector(to mapping.Vector, from *feed.Vector, t model.Type, first, end int) {
	// DuckDB keeps a decimal in the narrowest integer that holds its digits.
	const shortDigits, intDigits = 4, 9
	data := mapping.VectorGetData(to)
	precision, _ := t.Digits()
	isDecimal := t.Is(model.Numeric)
	switch {
	case t.Is(model.Text):
		copyTexts(to, from, first, end)
	case t.Is(model.Boolean):
		narrow[int8](data, from.Numbers[first:end])
	case t.Is(model.Smallint), isDecimal && precision <= shortDigits:
		narrow[int16](data, from.Numbers[first:end])
	case t.Is(model.Integer, model.Date), isDecimal && precision <= intDigits:
		narrow[int32](data, from.Numbers[first:end])
	case feed.IsWide(t):
		for i := range unsafe.Slice((*[2]int64)(data), end-first) {
			*(*[2]int64)(unsafe.Add(data, 16*i)) = [2]int64{from.Numbers[first+i], from.High[first+i]}
		}
	default:
		copy(unsafe.Slice((*int64)(data), end-first), from.Numbers[first:end])
	}
	copyNulls(to, from.Nulls, first, end)
}

func narrow[T int8 | int16 | int32](data unsafe.Pointer, numbers []int64) {
	to := unsafe.Slice((*T)(data), len(numbers))
	for i, number := range numbers {
		to[i] = T(number)
	}
}

func copyNulls(to mapping.Vector, nulls []int32, first, end int) {
	start, _ := slices.BinarySearch(nulls, int32(first))
	stop, _ := slices.BinarySearch(nulls, int32(end))
	if start == stop {
		return
	}
	mapping.VectorEnsureValidityWritable(to)
	valid := unsafe.Slice((*uint64)(mapping.VectorGetValidity(to)), (end-first+63)/64)
	for _, row := range nulls[start:stop] {
		at := int(row) - first
		valid[at/64] &^= 1 << (at % 64)
	}
}

// storedText is duckdb_string_t: a length, and then a short text itself, or a long one's first four bytes and its address.
type storedText [16]byte

const longestInlined = 12

// copyTexts has DuckDB copy all the texts as one, which the vector then owns, and points each long value into that.
func copyTexts(to mapping.Vector, from *feed.Vector, first, end int) {
	stored := unsafe.Slice((*storedText)(mapping.VectorGetData(to)), end-first)
	base := from.Start(first)
	var address uint64
	start := base
	for i, stop := range from.Ends[first:end] {
		text := from.Text[start:stop]
		if len(text) > longestInlined && address == 0 {
			bindings.UnsafeVectorAssignStringElementLen(to, mapping.IdxT(i), from.Text[base:from.Ends[end-1]])
			address = binary.NativeEndian.Uint64(stored[i][8:])
		}
		stored[i] = storedText{}
		binary.NativeEndian.PutUint32(stored[i][:], uint32(len(text)))
		copy(stored[i][4:], text)
		if len(text) > longestInlined {
			binary.NativeEndian.PutUint64(stored[i][8:], address+uint64(start-base))
		}
		start = stop
	}
}
