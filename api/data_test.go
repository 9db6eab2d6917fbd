package api

import "testing"

func TestJSONDataIsNoWorkflow(t *testing.T) {
	eachFace(t, Options{}, func(t *testing.T, v visitor) {
		const reply = `{"count": 1, "data": [{"town": "Hull"}]}`
		v.write("reply.json", reply)
		v.does("list_sources", `{}`, "reply.json")
		v.does("list_workflows", `{}`, `[]`)
		v.does("inspect", `{"source": "reply.json"}`, "town")
		v.refuses("read_workflow", `{"path": "reply.json"}`, "data file")
		v.refuses("save_step", `{"path": "reply.json", "name": "a", "step": {"source": "orders.csv"}}`, "data file")
		if got := v.read("reply.json"); got != reply {
			t.Errorf("the file holds %s", got)
		}
	})
}
