package checks

import (
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/runner"
)

// keyOf is the same for rows of the same values, which break the same rules.
func keyOf(row model.Row) string {
	var key strings.Builder
	for _, cell := range row {
		if !cell.Null {
			key.WriteString(strconv.Itoa(len(cell.Text)) + ":" + cell.Text)
		}
		key.WriteByte(',')
	}
	return key.String()
}

func indexByRow(findings []runner.Finding) map[string][]*runner.Finding {
	index := map[string][]*runner.Finding{}
	for i := range findings {
		for _, row := range findings[i].Examples {
			key := keyOf(row)
			if !slices.Contains(index[key], &findings[i]) {
				index[key] = append(index[key], &findings[i])
			}
		}
	}
	return index
}

// Broken returns the rules that a row of the step's result breaks.
func (c *Checks) Broken(row model.Row) []*runner.Finding {
	if len(c.refused) == 0 {
		return nil
	}
	return c.refused[keyOf(row)]
}
