package edit

import (
	"strings"

	"weft/model"
)

// NewStep returns a step that reads a file or table, and is named after it.
func NewStep(source string) model.Step {
	name := Stem(source, "extract")
	if !HasDataExtension(source) && source != model.Pipe && !strings.Contains(source, "*") {
		// A step with its table's name would hide that table from later steps.
		name += "_extract"
	}
	return model.Step{Name: strings.ReplaceAll(name, ".", "_"), Source: source}
}
