// Package pick holds the pickers that stand in for typed names: of tables, columns, types and summaries.
package pick

import (
	"cmp"
	"fmt"
	"slices"

	"weft/model"
	"weft/tui/internal/dialog"
)

// typeHelp says what the types hold whose names do not.
var typeHelp = map[string]string{
	"text":          "any characters",
	"boolean":       "true or false",
	"smallint":      "whole number, 16 bits",
	"integer":       "whole number, 32 bits",
	"bigint":        "whole number, 64 bits",
	"numeric":       "exact, up to 10 decimal places",
	"numeric(18,2)": "exact, for money; type any numeric(p,s)",
	"float":         "approximate number",
	"date":          "2026-03-01",
	"time":          "14:05:00",
	"timestamp":     "date and time",
	"timestamptz":   "date and time, in UTC",
	"interval":      "a length of time",
	"binary":        "bytes",
}

// Type returns a picker of a dtype.
func Type(title, current string, set func(dtype string)) *dialog.Picker {
	item := func(dtype string) dialog.Item {
		return dialog.Item{Label: dtype, Detail: typeHelp[dtype], Pick: func() { set(dtype) }}
	}
	names := model.TypeNames()
	names = slices.Insert(names, slices.Index(names, "numeric")+1, "numeric(18,2)")
	if _, err := model.ParseType(current); err == nil && !slices.Contains(names, current) {
		names = slices.Insert(names, 0, current)
	}
	var items []dialog.Item
	for _, dtype := range names {
		items = append(items, item(dtype))
	}
	picker := dialog.NewPicker(title, items).StartAt(current)
	picker.Advice = "That is not a type. Try numeric(10,2) or text[]."
	picker.Typed = func(text string) (dialog.Item, bool) {
		t, err := model.ParseType(text)
		return item(t.String()), err == nil
	}
	return picker
}

// summaries gives each agg its label and what it yields.
var summaries = map[model.Agg]struct{ label, help string }{
	model.Group:         {"Group By", "one row for each value"},
	model.Sum:           {"Sum", "the total"},
	model.Count:         {"Count", "values that are not NULL"},
	model.CountNull:     {"Count Rows", "rows, including NULLs"},
	model.CountDistinct: {"Count Distinct", "different values that are not NULL"},
	"avg":               {"Mean", "the average"},
	"min":               {"Min", "the lowest value"},
	"max":               {"Max", "the highest value"},
	"median":            {"Median", "the middle number"},
	"mode":              {"Mode", "the commonest value"},
	model.First:         {"First", "the value in the group's first row"},
	model.Last:          {"Last", "the value in the group's last row"},
	"stddev":            {"Std Dev", "standard deviation of a sample"},
	"stddev_samp":       {"Std Dev Sample", "the same as Std Dev"},
	"stddev_pop":        {"Std Dev Pop", "standard deviation of a population"},
	"variance":          {"Variance", "variance of a sample"},
	"var_samp":          {"Variance Sample", "the same as Variance"},
	"var_pop":           {"Variance Pop", "variance of a population"},
	model.DontGroup:     {"Don't Group", "for an expression that summarizes by itself"},
	model.Rollup:        {"Subtotals", "a total at each level of the grouped columns"},
	model.Cube:          {"All Subtotals", "a total for every mix of the grouped columns"},
	model.Sets:          {"Totals by Column", "totals by each grouped column alone"},
}

// SummaryLabel returns what the editor calls a summary.
func SummaryLabel(agg model.Agg) string { return cmp.Or(summaries[agg].label, string(agg)) }

// Summary returns a picker of one of some summaries.
func Summary(title string, aggs []model.Agg, current model.Agg, set func(model.Agg)) *dialog.Picker {
	items := make([]dialog.Item, len(aggs))
	for i, agg := range aggs {
		items[i] = dialog.Item{Label: SummaryLabel(agg), Detail: fmt.Sprintf("%s: %s", agg, summaries[agg].help), Pick: func() { set(agg) }}
	}
	return dialog.NewPicker(title, items).StartAt(SummaryLabel(current))
}
