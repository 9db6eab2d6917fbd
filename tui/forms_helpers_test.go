package tui_test

import (
	"strings"
	"testing"

	"weft/model"
	"weft/tui/internal/story"
)

var shopFiles = story.Files{
	"sales.csv": "sale_id,item_id,region,sold,amount\n1,10,East,2025-03-01,10.50\n2,11,West,2025-07-01,20.00\n3,10,East,2026-01-15,5.25\n4,12,North,2026-02-01,7.00\n",
	"items.csv": "id,name,kind\n10,Tea,drink\n11,Cake,food\n",
}

// analyst works the forms with keys alone.
type analyst struct{ *story.Story }

func onSales(t *testing.T) analyst { return analyst{story.Open(t, "sales.csv", shopFiles)} }

// answer types each text into a picker or prompt, and accepts it.
func (a analyst) answer(texts ...string) analyst {
	a.Helper()
	for _, text := range texts {
		if text != "" {
			a.Type(text)
		}
		a.Press("enter")
	}
	return a
}

func (a analyst) keys(keys string) analyst {
	a.Helper()
	a.Press(keys)
	return a
}

func (a analyst) sees(texts ...string) analyst {
	a.Helper()
	a.Sees(texts...)
	return a
}

// goTo moves down to the next field with a label.
func (a analyst) goTo(label string) analyst {
	a.Helper()
	for range 40 {
		if a.Shows("▸ " + label) {
			return a
		}
		a.Press("down")
	}
	return a.sees("▸ " + label)
}

// set opens the next field with a label, and answers its questions.
func (a analyst) set(label string, answers ...string) analyst {
	a.Helper()
	return a.goTo(label).keys("enter").answer(answers...)
}

// tick ticks columns in a checklist, and accepts it.
func (a analyst) tick(columns ...string) analyst {
	for _, column := range columns {
		a.Type(column).Press("space")
	}
	return a.keys("enter")
}

// saved checks that the workflow's file would hold each text, whatever its line breaks.
func (a analyst) saved(texts ...string) analyst {
	a.Helper()
	written, err := model.NewDocument().Render(a.Workflow())
	if err != nil {
		a.Fatal(err)
	}
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(string(written)), " "), text) {
			a.Fatalf("want %q in\n%s\n%s", text, written, a.Screen())
		}
	}
	return a
}

func (a analyst) wrote(name, content string) analyst {
	a.Helper()
	if got := a.Read(name); got != content {
		a.Fatalf("%s holds %q, want %q\n%s", name, got, content, a.Screen())
	}
	return a
}
