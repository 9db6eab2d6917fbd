package tui_test

import (
	"context"
	"encoding/json"
	"net"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"weft/api"
	"weft/tui/internal/story"
)

func TestAStepThatAnAssistantSavedOpensInTheEditor(t *testing.T) {
	s := story.New(t, story.Files{"orders.csv": "region,amount\nEast,10.50\nWest,4.00\nEast,1.25\n"})
	service, err := api.New(api.Options{Dir: s.Dir, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	defer service.Close()
	near, far := net.Pipe()
	go service.ServeMCP(context.WithoutCancel(t.Context()), far, far) //nolint:errcheck // It ends with the session.
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: near, Writer: near}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "save_step", Arguments: json.RawMessage(`{
		"path": "sales.yaml", "name": "totals", "step": {"source": "orders.csv", "aggregate": true, "target_columns": [
			{"target": "region", "source": "region"}, {"target": "total", "source": "amount", "agg": "sum", "sort": "desc"}]}}`)})
	if err != nil || result.IsError {
		t.Fatal(result, err)
	}
	s.Start("sales.yaml").Sees("totals", "East 11.75", "West 4.00")
}
