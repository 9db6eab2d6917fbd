package api

import "testing"

func TestExpectationsReachPreviewsForecastsAndRuns(t *testing.T) {
	const request = `{"workflow": {"source": "orders.csv", "target": "o.csv", "expect": [{"unique": ["region"], "name": "one each"}]}}`
	eachFace(t, Options{AllowRun: true}, func(_ *testing.T, v visitor) {
		const finding = `"findings":[{"rule":"one each","on_fail":"stop"`
		v.does("preview", request, finding)
		v.does("forecast", request, finding)
		v.refuses("run", request, finding)
		v.refuses("forecast", `{"workflow": {"source": "orders.csv", "expect": [{"exists_in": {"columns": "region", "source": "../outside/secret.csv"}}]}}`, "outside")
	})
}
