package model_test

import (
	"slices"
	"testing"

	"weft/model"
)

func stepOfEveryKind(kind model.StepKind) model.Step {
	return model.Step{
		Kind: kind, Having: "kept", Sources: []model.Input{{}}, SQL: "SELECT 1", Normalize: &model.Unpivot{},
		Procedure: "p", Arguments: []string{"1"},
	}
}

func TestTheKeysOfOtherKindsAreStray(t *testing.T) {
	want := []model.StrayKey{
		{Key: model.KeySources, Kinds: "join, lookup, union or compare"},
		{Key: model.KeyNormalize, Kinds: "normalize"},
		{Key: model.KeyProcedure, Kinds: "procedure"},
	}
	if got := stepOfEveryKind(model.SQL).StrayKeys(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := (model.Step{Sources: []model.Input{}}).StrayKeys(); got != nil {
		t.Errorf("an empty list is stray: %v", got)
	}
}

func TestAKindsSettingsCanBeTakenApartFromTheRest(t *testing.T) {
	step := stepOfEveryKind(model.Procedure)
	if got := step.WithoutKind(); !got.Equal(model.Step{Having: "kept"}) {
		t.Errorf("without its kind: %+v", got)
	}
	if got := step.KindSettings(); !got.Equal(model.Step{Procedure: "p", Arguments: []string{"1"}}) {
		t.Errorf("its kind's settings: %+v", got)
	}
}
