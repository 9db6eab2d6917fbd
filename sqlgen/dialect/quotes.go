package dialect

import "strings"

// Quotes are the marks around the name of a table or column.
type Quotes struct{ open, end string }

// StandardQuotes are those of the SQL standard.
var StandardQuotes = Quotes{open: `"`, end: `"`}

// Name quotes a table or column name.
func (q Quotes) Name(name string) string {
	return q.open + strings.ReplaceAll(name, q.end, q.end+q.end) + q.end
}

// NameList quotes names and joins them with commas.
func (q Quotes) NameList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = q.Name(name)
	}
	return strings.Join(quoted, ", ")
}
