package edit_test

import (
	"strings"
	"testing"

	"weft/model"
	"weft/model/edit"
)

func TestAValueBecomesACondition(t *testing.T) {
	const copied = "source_columns: [{source: a, dtype: text}]\ntarget_columns: [{target: b, source: a}]\n"
	text, day := model.Of(model.Text), model.Of(model.Date)
	for _, c := range []struct {
		name, step    string
		t             model.Type
		value         model.Cell
		keep          bool
		where, having string
	}{
		{"a copied column filters the source", copied, text, model.Cell{Text: "x"}, true, "table.a == 'x'", ""},
		{"dropping a value keeps the NULLs", copied, text, model.Cell{Text: "x"}, false, "table.a.is_distinct_from('x')", ""},
		{"NULL", copied, text, model.Cell{Null: true}, false, "table.a is not None", ""},
		{"braces are no variable", copied, text, model.Cell{Text: "{x}"}, true, "table.a == '{{x}}'", ""},
		{"a converted column filters the result", copied, day, model.Cell{Text: "2026-01-02"}, true, "", "result.b == cast('2026-01-02', date)"},
		{"so does any after Distinct", copied + "distinct: true", text, model.Cell{Text: "x"}, true, "", "result.b == 'x'"},
		{"and any beside a fill", strings.Replace(copied, "a}]", "a}, {target: c, source: a, clean: [fill_down]}]", 1), text, model.Cell{Text: "x"}, true, "", "result.b == 'x'"},
		{"an earlier or keeps its meaning", copied + "source_where: p or q", text, model.Cell{Text: "x"}, true, "(p or q) and table.a == 'x'", ""},
	} {
		got, _ := edit.AddFilter(step(t, c.step), edit.Filter{Column: model.Column{Name: "b", Type: c.t}, Values: []model.Cell{c.value}, Keep: c.keep})
		if got.SourceWhere != c.where || got.Having != c.having {
			t.Errorf("%s: the source filter is %q and the result filter %q", c.name, got.SourceWhere, got.Having)
		}
	}
}
