package schema

import (
	"encoding/json"
	"testing"
)

func TestEveryKeyIsDescribed(t *testing.T) {
	keys := 0
	for name, def := range Definitions("") {
		for key, property := range def.Properties {
			keys++
			if property.Description == "" {
				t.Errorf("%s.%s has no description", name, key)
			}
		}
	}
	if keys != len(settings) {
		t.Errorf("%d settings are described, but the model has %d", len(settings), keys)
	}
}

func TestSchemaAcceptsWhatTheReaderDoes(t *testing.T) {
	resolved, err := File().Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		`{"version": 1, "source": "a.csv", "having": null, "rank": "", "keys": "id"}`:                                true,
		`{"steps": [{"target_columns": [{"constant": 0, "agg": "", "dtype": "numeric(18,2)[]", "sort": "desc"}]}]}`:  true,
		`{"target_columns": [{"clean": ["trim", {"left": 3}], "sort": {"order": 1}}], "aggregation_type": "rollup"}`: true,
		`{"steps": [{"source_wehre": "x"}]}`:           false,
		`{"target_columns": [{"agg": "total"}]}`:       false,
		`{"target_columns": [{"dtype": "numeric(1"}]}`: false,
		`{"target_columns": [{"clean": ["polish"]}]}`:  false,
		`{"version": 3, "steps": []}`:                  false,
	} {
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(value); (err == nil) != valid {
			t.Errorf("%s: valid should be %v: %v", text, valid, err)
		}
	}
}
