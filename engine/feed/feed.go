// Package feed is how rows that weft reads itself reach an engine: in batches of typed columns.
package feed

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"
	"sync"

	"weft/model"
)

// Source gives the same rows as often as it is asked.
type Source interface {
	// Types has that of each of some columns, which are given by position.
	Types(columns []int) []model.Type
	// Rows guesses their number, for an engine's plans.
	Rows() int64
	// Read calls each for every batch in order. A batch is valid until each returns.
	Read(ctx context.Context, columns []int, each func(*Batch) error) error
}

// Function names the table function by which SQL reads a source: Function('token', '0,3') gives its columns c0 and c3.
const Function = "weft_rows"

// PickingFunction is Function for a view: it reads only those of the columns that a query uses.
const PickingFunction = "weft_picked_rows"

// Call is the SQL by which Function or PickingFunction reads some columns of the source that has a token.
func Call(function, token string, columns []int) string {
	positions := make([]string, len(columns))
	for i, column := range columns {
		positions[i] = strconv.Itoa(column)
	}
	return function + "('" + token + "', '" + strings.Join(positions, ",") + "')"
}

// ColumnName is what those functions call a source's column.
func ColumnName(column int) string { return "c" + strconv.Itoa(column) }

var offered sync.Map

// Offer lets SQL that knows the token read a source, until it is withdrawn.
func Offer(source Source) (token string) {
	token = rand.Text()
	offered.Store(token, source)
	return token
}

// Withdraw ends an offer.
func Withdraw(token string) { offered.Delete(token) }

// Find returns the source that was offered under a token.
func Find(token string) (Source, bool) {
	source, found := offered.Load(token)
	if !found {
		return nil, false
	}
	return source.(Source), true
}
