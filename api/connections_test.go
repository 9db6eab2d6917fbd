package api

import (
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/runner"
)

func TestClientsNameTheServersConnectionsAndNoOthers(t *testing.T) {
	shop := enginetest.SQLite(t)
	enginetest.Exec(t, shop, "CREATE TABLE stock (region TEXT, amount INTEGER)", "INSERT INTO stock VALUES ('East', 7)")
	// The harness fails any answer that has the word classified.
	const elsewhere = "postgres://ann:classified@127.0.0.1:1/shop"
	options := Options{AllowRun: true, Connections: []runner.Connection{
		{Name: "shop", Address: shop, ReadOnly: true}, {Name: "down", Address: elsewhere},
	}}
	eachFace(t, options, func(t *testing.T, v visitor) {
		v.does("list_connections", `{}`, `"name":"shop","kind":"SQLite"`, `"read_only":true`, `"place":"postgres://127.0.0.1:1/shop"`)
		v.does("list_tables", `{"name": "shop"}`, `{"tables":["stock"]}`)
		v.does("inspect", `{"source": "stock", "connection": "shop"}`, `[["East","7"]]`, `"connection":"shop"`)
		v.does("map", `{"source": "stock", "connection": "shop", "target": "orders.csv"}`, `"target":"region","source":"region"`)
		v.does("preview", `{"workflow": {"source": "stock", "connection": "SHOP"}}`, `[["East","7"]]`)
		v.refuses("run", `{"workflow": {"source": "orders.csv", "target": "copy", "target_connection": "shop"}}`, "read-only")
		v.refuses("list_tables", `{"name": "down"}`, "the connection down")
		v.refuses("list_tables", `{"name": "crm"}`, "no connection named crm")

		v.refuses("inspect", `{"source": "stock", "url": "`+elsewhere+`"}`, "cannot choose the database")
		v.refuses("inspect", `{"source": "stock", "connection": "`+shop+`"}`, "a connection's name")
		v.refuses("inspect", `{"source": "stock", "connection": "`+elsewhere+`"}`, "a connection's name")
		step := `{"source": "stock", "connection": "` + elsewhere + `"}`
		v.refuses("preview", `{"workflow": `+step+`}`, "not its address")
		v.refuses("save_workflow", `{"path": "w.yaml", "choice": "save_anyway", "workflow": `+step+`}`, "not its address")
		if saved := v.read("w.yaml"); strings.Contains(saved, "classified") {
			t.Errorf("it saved %s", saved)
		}
	})
}
