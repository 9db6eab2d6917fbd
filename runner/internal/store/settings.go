package store

import (
	"context"
	"fmt"
	"runtime"

	"weft/engine"
	"weft/sqlgen/plan"
)

// setDuckDB changes a setting until restore is called. Failing to restore one costs only speed.
func setDuckDB(ctx context.Context, duck engine.Querier, name, value string) (restore func(), err error) {
	_, err = duck.Exec(ctx, "SET "+name+" = "+value)
	return func() { _, _ = duck.Exec(context.WithoutCancel(ctx), "RESET "+name) }, err
}

// bufferMegabytes is the room for each thread's rows on their way out.
const bufferMegabytes = 64

// bufferLittle limits the memory of a statement that only passes rows on. To keep them in order,
// DuckDB buffers the more of them the longer it runs, and is no faster for it.
func (a *Access) bufferLittle(query plan.Statement) (restore func(), err error) {
	if a.onServer() || a.readsTables || query.HoldsRows {
		return func() {}, nil
	}
	return setDuckDB(a.ctx, a.db, "operator_memory_limit", fmt.Sprintf("'%dMB'", bufferMegabytes*runtime.NumCPU()))
}
