package edit

import (
	"slices"
	"strings"
	"unicode"

	"weft/model"
)

// ReadAsNull adds to the null_values of the step's files the values that were lost in reading them and
// that hold no digit, such as NA. It also returns those markers.
func ReadAsNull(step model.Step, losses []model.Loss) (_ model.Step, markers []string) {
	for table, in := range step.Inputs() {
		nulls := slices.Clone(in.SourceOptions.NullValues)
		for _, loss := range losses {
			for _, value := range loss.Examples {
				ofTable := loss.Source != "" && loss.Source == in.Source && in.Connection == ""
				if !ofTable || strings.ContainsFunc(value, unicode.IsDigit) || slices.Contains(nulls, value) {
					continue
				}
				nulls = append(nulls, value)
				if !slices.Contains(markers, value) {
					markers = append(markers, value)
				}
			}
		}
		in.SourceOptions.NullValues = nulls
		step = WithTable(step, table, in)
	}
	return step, markers
}
