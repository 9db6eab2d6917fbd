package edit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/exprparse"
	"weft/model"
)

// JSONKey is a key of some JSON objects, and the dtype that holds its values.
type JSONKey struct{ Name, DType string }

// JSONKeys lists the keys of those values that are objects, in the order in which they first appear.
func JSONKeys(sample []string) []JSONKey {
	var keys []JSONKey
	positions := map[string]int{}
	for _, value := range sample {
		decoder := json.NewDecoder(strings.NewReader(value))
		if first, _ := decoder.Token(); first != json.Delim('{') {
			continue
		}
		for decoder.More() {
			token, _ := decoder.Token()
			name, isKey := token.(string)
			var item json.RawMessage
			if !isKey || decoder.Decode(&item) != nil {
				break
			}
			if _, known := positions[name]; !known {
				positions[name] = len(keys)
				keys = append(keys, JSONKey{Name: name})
			}
			key := &keys[positions[name]]
			key.DType = widerJSONType(key.DType, item)
		}
	}
	return keys
}

// widerJSONType returns the dtype that holds the values of another, which is empty for none, and one more.
func widerJSONType(dtype string, item json.RawMessage) string {
	own := "text"
	_, notWhole := strconv.ParseInt(string(item), 10, 64)
	_, fraction, _ := bytes.Cut(item, []byte("."))
	switch {
	case item[0] == 'n':
		return dtype
	case item[0] == '{', item[0] == '[':
		own = "json"
	case item[0] == 't', item[0] == 'f':
		own = "boolean"
	case notWhole == nil:
		own = "bigint"
	case plainNumber.Match(item) && len(fraction) <= model.BareScale && len(item) <= model.MaxPrecision-model.BareScale:
		own = "numeric"
	}
	switch both := []string{dtype, own}; {
	case dtype == "" || dtype == own:
		return own
	case slices.Contains(both, "bigint") && slices.Contains(both, "numeric"):
		return "numeric"
	}
	return "text"
}

func fromJSON(name, dtype, arguments string) model.TargetColumn {
	function := "json_extract_path_text"
	switch dtype {
	case "json":
		function = "json_extract_path"
	case "":
		dtype = "text"
	}
	return model.TargetColumn{Target: name, Expression: fmt.Sprintf("func.%s(%s)", function, arguments), DType: dtype, TypeChosen: dtype != "text"}
}

// ExpandObject returns a column for one key of JSON objects.
func (o Operand) ExpandObject(key JSONKey) model.TargetColumn {
	return fromJSON(o.Name+"_"+key.Name, key.DType, o.Expression+", "+exprparse.QuoteVerbatim(key.Name))
}

// ExpandArray returns the column that makes a row of each item of an array, or of a JSON array such as those of a sample.
func (o Operand) ExpandArray(name string, dtype model.Type, sample []string) model.TargetColumn {
	items := "func.expand_rows(" + o.Expression + ")"
	if dtype.Array {
		return model.TargetColumn{Target: name, Expression: items, DType: dtype.Element().String()}
	}
	itemType := ""
	for _, value := range sample {
		var list []json.RawMessage
		if json.Unmarshal([]byte(value), &list) == nil {
			for _, item := range list {
				itemType = widerJSONType(itemType, item)
			}
		}
	}
	if itemType == "json" {
		return model.TargetColumn{Target: name, Expression: items, DType: itemType}
	}
	return fromJSON(name, itemType, items)
}
