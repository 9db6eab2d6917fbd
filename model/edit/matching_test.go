package edit_test

import (
	"fmt"
	"slices"
	"testing"

	"weft/model"
	"weft/model/edit"
	"weft/model/match"
)

func matchTo(s model.Step, names ...string) model.Step {
	supplies := edit.Supplies(edit.Offers(s, 0, s.SourceColumns, nil), nil)
	matcher := edit.NewMatcher(s, 0, supplies, edit.Destination{Table: match.Named(names), Fixed: true})
	s, _ = matcher.Apply(matcher.Find())
	return s
}

func TestMatchingKeepsWhatAPersonMapped(t *testing.T) {
	const source = "source: a.csv, source_columns: [zip, qty, c1, junk, rank]"
	edits(t, `{`+source+`, target_columns: [{target: junk, source: junk}, {target: Postal_Code, source: c1}, {target: zip, source: zip},
	    {target: mine, source: qty}, {target: rank, source: rank, sort: desc}]}`,
		func(s model.Step) model.Step { return matchTo(s, "quantity", "postal_code") },
		`{`+source+`, target_columns: [{target: quantity, source: qty, agg: group}, {target: postal_code, source: c1},
	    {target: mine, source: qty}, {target: rank, source: rank, sort: desc}]}`)
}

func TestKeysAreSuggestedAcrossAbbreviations(t *testing.T) {
	s := step(t, `{kind: join, sources: [{source: orders.csv, alias: o, source_columns: [order_id, CUST_ID, rep_no, start_date]},
	  {source: customers.csv, source_columns: [rep_id, customer_id, end_date]}]}`)
	want := []model.JoinKey{{A: "o.CUST_ID", B: "customer_id"}, {A: "o.rep_no", B: "rep_id"}}
	if got := edit.SuggestKeys(s, 1); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkMatchingAWideStep(b *testing.B) {
	s := model.Step{Source: "a.csv"}
	var names []string
	for i := range model.MaxColumns {
		s.SourceColumns = append(s.SourceColumns, model.SourceColumn{Source: fmt.Sprint("CUST_AMT_", i), DType: "bigint"})
		names = append(names, fmt.Sprint("customer_amount_", i))
	}
	for b.Loop() {
		matchTo(s, names...)
	}
}
