package trino

import (
	"encoding/json"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Trino keeps column names in lower case, and holds smallint as integer and json as varchar.
// The last line of a table's comment has what is lost so. It commits together with the rows.
const remarksMark = "weft columns: "

type remark struct {
	Name string `json:"name"`
	Type string `json:"dtype,omitempty"`
}

// remember returns a comment with the remarks on some columns, if they need any.
func remember(comment string, columns []model.Column) string {
	var remarks []remark
	for _, column := range columns {
		r := remark{Name: column.Name}
		if kind := column.Type.Kind; kind == model.Smallint || kind == model.JSON {
			r.Type = column.Type.String()
		}
		if r.Type != "" || r.Name != strings.ToLower(r.Name) {
			remarks = append(remarks, r)
		}
	}
	if len(remarks) == 0 {
		return comment
	}
	// Strings always encode.
	line, _ := json.Marshal(remarks)
	return strings.TrimPrefix(comment+"\n"+remarksMark+string(line), "\n")
}

// recall applies a comment's remarks to the fields that still fit them, and returns the rest of the comment.
func recall(comment string, fields []dialect.Field) string {
	start := strings.LastIndex(comment, "\n") + 1
	line, marked := strings.CutPrefix(comment[start:], remarksMark)
	var remarks []remark
	if !marked || json.Unmarshal([]byte(line), &remarks) != nil {
		return comment
	}
	byName := map[string]remark{}
	for _, r := range remarks {
		byName[strings.ToLower(r.Name)] = r
	}
	for i := range fields {
		r, found := byName[fields[i].Name]
		if !found {
			continue
		}
		fields[i].Name = r.Name
		if t, err := model.ParseType(r.Type); err == nil && dialect.Trino.TypeName(t) == dialect.Trino.TypeName(fields[i].Type) {
			fields[i].Type = t
		}
	}
	return strings.TrimSuffix(comment[:start], "\n")
}
