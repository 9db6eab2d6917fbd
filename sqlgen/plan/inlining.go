package plan

import (
	"slices"

	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// PostgreSQL pastes a CTE's values into each place that reads them, so a chain of values that are each read
// twice doubles with every link. Storing a CTE's rows ends that, but also ends parallel work and costs room.
// So one is stored only where its copies, or the chain behind it, would pass these limits.
const (
	maxCopiedBytes = 8 << 10
	maxChain       = 24
)

// expansion estimates what a CTE's values become once all that they read is pasted in.
type expansion struct {
	position int
	// bytes is the size of the largest computed value, and chain the number of CTEs that merge into one.
	bytes, chain int
}

// limitInlining marks the CTEs that the engine must store. scans has the positions of those that read files.
func limitInlining(d *dialect.Dialect, ctes []sqltree.CTE, scans []int) {
	expansions := map[string]expansion{}
	for position, cte := range ctes {
		body := measure(d, cte.Body, slices.Contains(scans, position))
		own := expansion{position: position, chain: 1}
		for name := range body.reads {
			input, isCTE := expansions[name]
			if !isCTE {
				continue
			}
			copied := input.bytes * body.mostReads
			if body.mostReads > 1 && copied > maxCopiedBytes || input.chain >= maxChain {
				ctes[input.position].Stored = true
			}
			if !ctes[input.position].Stored {
				own.bytes = max(own.bytes, copied)
				own.chain = max(own.chain, input.chain+1)
			}
		}
		own.bytes += body.largestValue
		expansions[d.CTE(cte.Name).SQL] = own
	}
}

type bodySize struct {
	// reads counts how often the body reads each column and table, and mostReads is the highest count.
	reads     map[string]int
	mostReads int
	// largestValue is the size of the largest value that it computes.
	largestValue int
}

// guessedBytes is the most that a value is taken to have where it is not known.
const guessedBytes = maxCopiedBytes / maxChain

func measure(d *dialect.Dialect, body sqltree.Body, isScan bool) bodySize {
	size := bodySize{reads: map[string]int{}}
	sqltree.Walk(body, sqltree.Visitor{Value: func(value sqltree.Expr) { value.CountNames(size.reads) }})
	for _, count := range size.reads {
		size.mostReads = max(size.mostReads, count)
	}
	s, isSelect := body.(sqltree.Select)
	if !isSelect || isScan {
		size.largestValue = min(len(d.SQL(body)), guessedBytes)
		return size
	}
	for _, item := range s.Items {
		if !item.Value.IsName {
			size.largestValue = max(size.largestValue, len(item.Value.SQL)+len(" AS ")+len(d.Name(item.Name)))
		}
	}
	return size
}
