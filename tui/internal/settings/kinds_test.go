package settings

import (
	"testing"

	"weft/model"
)

func TestEveryKindHasAForm(t *testing.T) {
	for _, kind := range model.StepKinds {
		if formOf(kind).kind != kind {
			t.Errorf("kindForms lacks %s", kind)
		}
	}
}
