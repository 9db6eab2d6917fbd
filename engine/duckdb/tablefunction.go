package duckdb

/*
#include <stdlib.h>
#include <stdint.h>
void weftBindRows(void *);
void weftStartRows(void *);
void weftFillRows(void *, void *);
void weftReleaseRows(void *);
*/
import "C"

import (
	"errors"
	"reflect"
	"runtime"
	"runtime/cgo"
	"strconv"
	"strings"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"weft/engine/feed"
)

// This file is feed.Function. The driver's own table functions take a call for each value, so it uses DuckDB's C interface.

// connection returns the handle that the driver keeps in a private field.
func (s *Session) connection() mapping.Connection {
	return *(*mapping.Connection)(reflect.ValueOf(s.conn).Elem().FieldByName("conn").Addr().UnsafePointer())
}

// tableFunction is what one has of its session. If it picks, it asks a source only for the columns that the query uses.
type tableFunction struct {
	feeds *feeds
	picks bool
}

func (s *Session) registerFeeds() error {
	return errors.Join(s.registerFeed(feed.Function, false), s.registerFeed(feed.PickingFunction, true))
}

func (s *Session) registerFeed(name string, picks bool) error {
	function := mapping.CreateTableFunction()
	defer mapping.DestroyTableFunction(&function)
	text := mapping.CreateLogicalType(mapping.TypeVarchar)
	defer mapping.DestroyLogicalType(&text)
	mapping.TableFunctionSetName(function, name)
	mapping.TableFunctionSupportsProjectionPushdown(function, picks)
	mapping.TableFunctionAddParameter(function, text)
	mapping.TableFunctionAddParameter(function, text)
	mapping.TableFunctionSetExtraInfo(function, lend(&tableFunction{feeds: s.feeds, picks: picks}), C.weftReleaseRows)
	mapping.TableFunctionSetBind(function, C.weftBindRows)
	mapping.TableFunctionSetInit(function, C.weftStartRows)
	mapping.TableFunctionSetFunction(function, C.weftFillRows)
	if mapping.RegisterTableFunction(s.connection(), function) == mapping.StateError {
		return errors.New("start DuckDB: it does not take weft's reader")
	}
	return nil
}

// lend gives DuckDB a Go value to keep until it calls weftReleaseRows.
func lend[T any](value *T) unsafe.Pointer {
	cell := C.malloc(C.sizeof_uintptr_t)
	*(*cgo.Handle)(cell) = cgo.NewHandle(value)
	return cell
}

func lent[T any](cell unsafe.Pointer) *T { return (*cgo.Handle)(cell).Value().(*T) }

//export weftReleaseRows
func weftReleaseRows(cell unsafe.Pointer) {
	(*cgo.Handle)(cell).Delete()
	C.free(cell)
}

func textParameter(info mapping.BindInfo, position mapping.IdxT) string {
	value := mapping.BindGetParameter(info, position)
	defer mapping.DestroyValue(&value)
	if mapping.IsNullValue(value) {
		return ""
	}
	return mapping.GetVarchar(value)
}

//export weftBindRows
func weftBindRows(pointer unsafe.Pointer) {
	info := mapping.BindInfo{Ptr: pointer}
	source, found := feed.Find(textParameter(info, 0))
	if !found {
		mapping.BindSetError(info, feed.Function+" is weft's own. Name the file in tables, or as the step's source")
		return
	}
	asked := &request{source: source}
	for position := range strings.SplitSeq(textParameter(info, 1), ",") {
		column, _ := strconv.Atoi(position)
		asked.columns = append(asked.columns, column)
	}
	asked.types = source.Types(asked.columns)
	for i, t := range asked.types {
		logical := logicalType(t)
		mapping.BindAddResultColumn(info, feed.ColumnName(asked.columns[i]), logical)
		mapping.DestroyLogicalType(&logical)
	}
	mapping.BindSetCardinality(info, mapping.IdxT(source.Rows()), false)
	mapping.BindSetBindData(info, lend(asked), C.weftReleaseRows)
}

//export weftStartRows
func weftStartRows(pointer unsafe.Pointer) {
	info := mapping.InitInfo{Ptr: pointer}
	function := lent[tableFunction](mapping.InitGetExtraInfo(info))
	stream := &stream{request: lent[request](mapping.InitGetBindData(info)), feeds: function.feeds}
	if function.picks {
		stream.request = stream.picked(info)
	}
	mapping.InitSetInitData(info, lend(stream), C.weftReleaseRows)
	// DuckDB takes rows on several threads only where their order does not matter.
	mapping.InitSetMaxThreads(info, mapping.IdxT(runtime.GOMAXPROCS(0)))
}

func (r *request) picked(info mapping.InitInfo) *request {
	used := &request{source: r.source}
	for i := range mapping.InitGetColumnCount(info) {
		position := mapping.InitGetColumnIndex(info, i)
		used.columns = append(used.columns, r.columns[position])
		used.types = append(used.types, r.types[position])
	}
	return used
}

//export weftFillRows
func weftFillRows(pointer, output unsafe.Pointer) {
	info := mapping.FunctionInfo{Ptr: pointer}
	if err := lent[stream](mapping.FunctionGetInitData(info)).fill(mapping.DataChunk{Ptr: output}); err != nil {
		mapping.FunctionSetError(info, err.Error())
	}
}
