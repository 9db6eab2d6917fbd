package grid

import (
	"slices"

	"weft/model"
)

// column gives a key that one object repeats a column for each time.
func (j *JSON) column(key []byte) int {
	columns, known := j.columns[string(key)]
	if !known {
		columns = j.adoptSpelling(string(key))
	}
	for _, column := range columns {
		if j.filled[column] != j.row.Line {
			j.filled[column] = j.row.Line
			return column
		}
	}
	name := string(key)
	column := len(j.Keys)
	j.columns[name] = append(slices.Clip(columns), column)
	j.Keys = append(j.Keys, name)
	j.filled = append(j.filled, j.row.Line)
	j.row.Cells = append(j.row.Cells, Cell{})
	return column
}

// adoptSpelling returns the columns of the earlier key that a new one spells in another case, if they are the same key.
func (j *JSON) adoptSpelling(key string) []int {
	folded := model.Fold(key)
	earlier, respelled := j.spellings[folded]
	if !respelled {
		j.spellings[folded] = key
	} else if j.SameKey != nil && j.SameKey(folded) {
		j.columns[key] = j.columns[earlier]
	}
	return j.columns[key]
}

// KeysApart reads all the records, and returns the folded keys that one of them has in two spellings.
// It stops at an error, which the reading of the rows reports.
func (j *JSON) KeysApart() map[string]bool {
	apart := map[string]bool{}
	var folded []string
	last := map[string]int{}
	for {
		if _, err := j.Next(); err != nil {
			return apart
		}
		for _, key := range j.Keys[len(folded):] {
			folded = append(folded, model.Fold(key))
		}
		clear(last)
		for column, line := range j.filled {
			if line != j.row.Line {
				continue
			}
			if other, met := last[folded[column]]; met && j.Keys[other] != j.Keys[column] {
				apart[folded[column]] = true
			}
			last[folded[column]] = column
		}
	}
}
