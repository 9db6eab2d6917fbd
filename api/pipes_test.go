package api

import "testing"

func TestAServerHasNoPipesAndWritesOnlyDataFiles(t *testing.T) {
	eachFace(t, Options{AllowRun: true}, func(_ *testing.T, v visitor) {
		v.refuses("preview", `{"workflow": {"source": "-"}}`, "standard input")
		v.refuses("run", `{"workflow": {"source": "orders.csv", "target": "-"}}`, "standard output")
		v.refuses("run", `{"workflow": {"source": "orders.csv", "target": "a.sh", "target_options": {"format": "csv"}}}`, "writes no other files")
		v.does("inspect", `{"source": "ord*"}`, `"columns"`)
	})
}
