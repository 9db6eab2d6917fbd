package tui_test

import (
	"slices"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/tui/internal/story"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

const ordersCSV = `order_id,region,rep,amount
1,East,Ann,12.50
2,West,Bo,7.25
3,East,Cy,30.00
4,North,,4.00
5,East,Ann,1.25
`

// openOrders starts the editor as weft orders.csv does.
func openOrders(t testing.TB) *story.Story {
	t.Helper()
	return story.Open(t, "orders.csv", story.Files{"orders.csv": ordersCSV})
}

// openStep starts the editor on a workflow that stands beside orders.csv.
func openStep(t testing.TB, workflow string) *story.Story {
	t.Helper()
	return story.Open(t, "w.yaml", story.Files{"orders.csv": ordersCSV, "w.yaml": workflow})
}

func wantTargets(s *story.Story, want ...string) {
	s.Helper()
	var got []string
	for _, row := range s.Step().TargetColumns {
		got = append(got, row.Target)
	}
	if !slices.Equal(got, want) {
		s.Fatalf("the target rows are %q, want %q", got, want)
	}
}

func wantSources(s *story.Story, want ...string) {
	s.Helper()
	var got []string
	for _, column := range s.Step().SourceColumns {
		got = append(got, column.Source)
	}
	if !slices.Equal(got, want) {
		s.Fatalf("the source columns are %q, want %q", got, want)
	}
}

func wantFile(s *story.Story, name, want string) {
	s.Helper()
	if got := s.Read(name); got != want {
		s.Fatalf("%s holds\n%s\nwant\n%s\non\n%s", name, got, want, s.Screen())
	}
}

// wantSaved fails unless a file holds the workflow as it stands in the editor.
func wantSaved(s *story.Story, name string) {
	s.Helper()
	document, err := model.Parse([]byte(s.Read(name)))
	if err != nil || !document.Workflow.Equal(s.Workflow()) {
		s.Fatalf("%s is not the workflow on show (%v):\n%s\n%s", name, err, s.Read(name), s.Screen())
	}
	s.Lacks("●")
}
