package form

import (
	"encoding/csv"
	"errors"
	"strings"
)

// JoinValues writes values with commas between them, and quotes around those that need it.
func JoinValues(values []string) string {
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = value
		if value == "" || strings.ContainsAny(value, `,"`) || value != strings.TrimSpace(value) {
			written[i] = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
		}
	}
	return strings.Join(written, ", ")
}

// SplitValues reads what JoinValues writes.
func SplitValues(text string) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(strings.TrimRight(text, ", ")))
	reader.TrimLeadingSpace = true
	values, err := reader.Read()
	if err != nil {
		return nil, errors.New(`Put commas between the values, and quotes around one that holds a comma: a, "b, c"`)
	}
	for i := range values {
		if _, column := reader.FieldPos(i); text[column-1] != '"' {
			values[i] = strings.TrimSpace(values[i])
		}
	}
	return values, nil
}
