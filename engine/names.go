package engine

import (
	"crypto/rand"
	"fmt"
	"strings"

	"weft/sqlgen/dialect"
)

// The statements of this package are standard SQL, which all the engines take.
var (
	quoteName  = dialect.StandardQuotes.Name
	quoteNames = dialect.StandardQuotes.NameList
)

// CallNumber names the column that ties a routine's outputs to its arguments.
const CallNumber = "weft_call"

// CallArgument names argument i, counted from 0, in the table that Call reads.
func CallArgument(i int) string { return fmt.Sprintf("weft_in%d", i+1) }

// CallOutput names output i, counted from 0, in the table that Call returns.
func CallOutput(i int) string { return fmt.Sprintf("weft_out%d", i+1) }

// SplitName reads name or schema.name.
func SplitName(written string) (schema, name string) {
	if schema, name, qualified := strings.Cut(written, "."); qualified && schema != "" && name != "" {
		return schema, name
	}
	return "", written
}

// FreshName returns a table name that nothing else has. It needs no quotes.
func FreshName() string { return "weft_" + strings.ToLower(rand.Text()[:16]) }
