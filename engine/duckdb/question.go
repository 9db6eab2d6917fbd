package duckdb

/*
void weftAnswer(void *, void *, void *);
void weftReleaseRows(void *);
*/
import "C"

import (
	"context"
	"errors"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"
)

// Answerer returns an answer to one question for each of some texts. It may be called from several goroutines.
type Answerer func(ctx context.Context, question string, texts []string) ([]string, error)

type answerFunction struct {
	feeds  *feeds
	answer Answerer
}

// Define gives SQL a function name(question, text), which is answered for many rows at a time. The question must be a constant.
func (s *Session) Define(name string, answer Answerer) error {
	function := mapping.CreateScalarFunction()
	defer mapping.DestroyScalarFunction(&function)
	text := mapping.CreateLogicalType(mapping.TypeVarchar)
	defer mapping.DestroyLogicalType(&text)
	mapping.ScalarFunctionSetName(function, name)
	mapping.ScalarFunctionAddParameter(function, text)
	mapping.ScalarFunctionAddParameter(function, text)
	mapping.ScalarFunctionSetReturnType(function, text)
	mapping.ScalarFunctionSetExtraInfo(function, lend(&answerFunction{feeds: s.feeds, answer: answer}), C.weftReleaseRows)
	mapping.ScalarFunctionSetFunction(function, C.weftAnswer)
	if mapping.RegisterScalarFunction(s.connection(), function) == mapping.StateError {
		return errors.New("start DuckDB: it does not take the function " + name)
	}
	return nil
}

func textAt(vector mapping.Vector, row int) string {
	return mapping.StringTData(&unsafe.Slice((*mapping.StringT)(mapping.VectorGetData(vector)), row+1)[row])
}

//export weftAnswer
func weftAnswer(pointer, input, output unsafe.Pointer) {
	info, chunk, answered := mapping.FunctionInfo{Ptr: pointer}, mapping.DataChunk{Ptr: input}, mapping.Vector{Ptr: output}
	function := lent[answerFunction](mapping.ScalarFunctionGetExtraInfo(info))
	asked := mapping.DataChunkGetVector(chunk, 1)
	validity := mapping.VectorGetValidity(asked)
	var texts []string
	var rows []int
	var nulls []int32
	for row := range int(mapping.DataChunkGetSize(chunk)) {
		if validity == nil || unsafe.Slice((*uint64)(validity), row/64+1)[row/64]>>(row%64)&1 == 1 {
			texts = append(texts, textAt(asked, row))
			rows = append(rows, row)
		} else {
			nulls = append(nulls, int32(row))
		}
	}
	copyNulls(answered, nulls, 0, len(rows)+len(nulls))
	if len(rows) == 0 {
		return
	}
	answers, err := function.answer(function.feeds.statement(), textAt(mapping.DataChunkGetVector(chunk, 0), rows[0]), texts)
	if err != nil {
		function.feeds.fail(err)
		mapping.ScalarFunctionSetError(info, err.Error())
		return
	}
	for i, row := range rows {
		mapping.VectorAssignStringElement(answered, mapping.IdxT(row), answers[i])
	}
}
