package api

import "testing"

func TestMapGivesMatchesAndAStep(t *testing.T) {
	eachFace(t, Options{}, func(_ *testing.T, v visitor) {
		v.does("map", `{"source": "orders.csv", "target": "orders.csv"}`,
			`{"target":"region","source":"region","reason":"same name"}`, `"write":"append"`)
		v.refuses("map", `{"source": "orders.csv"}`, "the target to map it onto")
		v.refuses("map", `{"source": "orders.csv", "target": "../outside/secret.csv"}`, "secret.csv is outside")
		v.refuses("map", `{"source": "orders.csv", "target": "../outside/none.csv"}`, "none.csv is outside")
	})
}
