package edit_test

import (
	"testing"

	"weft/model"
	"weft/model/edit"
)

func TestPopulatingTheSourceKeepsChosenTypesAndTicks(t *testing.T) {
	found := step(t, `source_columns: [{source: new, dtype: date}, {source: zip, dtype: bigint}, {source: n, dtype: float}]`).SourceColumns
	edits(t, `
source_columns: [{source: zip, dtype: text}, {source: n, dtype: bigint, distinct: true}, {source: gone, dtype: text}]
target_columns: [{target: n, source: n, dtype: bigint}, {target: whole, source: n, dtype: integer}]`,
		func(s model.Step) model.Step {
			s = edit.RecallTargetTypes(edit.RecallSourceTypes(s, edit.Ref{}, found))
			return edit.PopulateSource(s, 0, found, model.SourceOptions{Delimiter: ";"})
		}, `
source_options: {delimiter: ";"}
source_columns: [{source: new, dtype: date}, {source: zip, dtype: text}, {source: n, dtype: float, distinct: true}]
target_columns: [{target: n, source: n, dtype: float}, {target: whole, source: n, dtype: integer}]`)
}

func TestReadingTheWholeFileCorrectsTheSamplesTypes(t *testing.T) {
	const sampled = "source: x.csv\nsource_columns: [{source: n, dtype: bigint}]\ntarget_columns: [{target: n, source: n, dtype: bigint, agg: sum}]"
	const exact = "source: x.csv\nsource_columns: [{source: n, dtype: text}]\ntarget_columns: [{target: n, source: n, dtype: text, agg: group}]"
	reading := func(text string) edit.Reading { return edit.Reading{Columns: step(t, text).SourceColumns} }
	edits(t, sampled, func(s model.Step) model.Step {
		return edit.Correct(s, edit.Ref{Name: "x.csv"}, reading(sampled), reading(exact))
	}, exact)
	edits(t, sampled, func(s model.Step) model.Step {
		return edit.Correct(s, edit.Ref{Name: "y.csv"}, reading(sampled), reading(exact))
	}, sampled)
}

func TestOnlyAChangedRowWithAnUnchosenTypeIsInferred(t *testing.T) {
	before := step(t, `target_columns: [{target: added, dtype: text}, {target: chosen, dtype: text}, {target: same, expression: "3", dtype: text}]`)
	rows := func(dtype string) string {
		return `target_columns: [{target: added, expression: "1", dtype: ` + dtype + `}, {target: chosen, expression: "2", dtype: text}, {target: same, expression: "3", dtype: text}]`
	}
	edits(t, rows("text"), func(s model.Step) model.Step {
		s = edit.ChangeRows(s, 0, []int{1}, func(row *model.TargetColumn) { edit.ChooseType(s, row, "text") })
		whole := model.Of(model.Bigint)
		s, retyped := edit.InferTypes(before, s, []model.Type{whole, whole, whole})
		if len(retyped) != 1 || retyped[0] != (edit.Retyped{Target: "added", DType: "bigint"}) {
			t.Errorf("reported %v", retyped)
		}
		return s
	}, rows("bigint"))
}

func TestStem(t *testing.T) {
	for source, want := range map[string]string{
		"data/Orders.CSV.gz": "Orders", "sales_*.parquet": "sales", "{year}/sales-{month}.csv": "sales", "*.csv": "fallback", "shop.orders": "shop.orders",
	} {
		if got := edit.Stem(source, "fallback"); got != want {
			t.Errorf("the stem of %s is %s, want %s", source, got, want)
		}
	}
}
