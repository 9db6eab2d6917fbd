package edit_test

import (
	"testing"

	"weft/model"
	"weft/model/edit"
)

func offers(s model.Step, table int, keys ...string) []edit.Offer {
	return edit.Mappable(s, table, edit.Offers(s, table, edit.Table(s, table).SourceColumns, keys))
}

func TestIdentifiers(t *testing.T) {
	for _, name := range []string{"id", "ID", "customer_id", "Order No", "CustomerKey", "InvoiceId", "OrderID", "order#", "zip", "PostalCode", "id_customer", "Sample Number"} {
		if !edit.IsIdentifier(name) {
			t.Errorf("%s is an identifier", name)
		}
	}
	for _, name := range []string{"paid", "valid", "turkey", "PAID", "amount", "no_of_items", "Number of orders", "piano", "", "数量"} {
		if edit.IsIdentifier(name) {
			t.Errorf("%s is not an identifier", name)
		}
	}
}

func TestOnlyNumbersThatAreNoKeysStartOnSum(t *testing.T) {
	const listed = "source_columns: [{source: shop, dtype: text}, {source: paid, dtype: float}, {source: order_id, dtype: bigint}, {source: line, dtype: integer}]\n"
	edits(t, listed, func(s model.Step) model.Step { return edit.Propagate(s, 0, offers(s, 0, "line")) }, listed+`target_columns:
- {target: shop, source: shop, dtype: text, agg: group}
- {target: paid, source: paid, dtype: float, agg: sum}
- {target: order_id, source: order_id, dtype: bigint, agg: group}
- {target: line, source: line, dtype: integer, agg: group}`)
}

func TestAJoinsColumnsAreQualifiedAndItsKeysGrouped(t *testing.T) {
	const join = `kind: join
sources:
- {source: x, alias: sale, source_columns: [{source: item, dtype: bigint}]}
- {source: y, join_map: [{a_column: item, b_column: item}], source_columns: [{source: item, dtype: bigint}, {source: cost, dtype: float}]}
- {source: z, join_type: anti, source_columns: [{source: why, dtype: text}]}
`
	edits(t, join, func(s model.Step) model.Step {
		for table := range s.Sources {
			s = edit.PopulateTarget(s, 0, offers(s, table))
		}
		return s
	}, join+`target_columns:
- {target: item, source: sale.item, dtype: bigint, agg: group}
- {target: "item (#2)", source: table2.item, dtype: bigint, agg: group}
- {target: cost, source: table2.cost, dtype: float, agg: sum}`)
}

func TestPopulatingTheTargetAddsTheUnmappedAndRemovesNothing(t *testing.T) {
	const before = "source_columns: [{source: a, dtype: text}, {source: b, dtype: text}]\ntarget_columns:\n- {target: b, source: A}\n- {target: old, source: gone}\n"
	edits(t, before, func(s model.Step) model.Step { return edit.PopulateTarget(s, 0, offers(s, 0)) },
		before+`- {target: "b (#2)", source: b, dtype: text, agg: group}`)
}

func TestNormalizeOffersItsNewColumnsInPlaceOfTheRepeatedOnes(t *testing.T) {
	const before = "kind: normalize\nnormalize: {values: {sales: [q1, q2]}, label: quarter}\n" +
		"source_columns: [{source: shop, dtype: text}, {source: q1, dtype: bigint}, {source: q2, dtype: bigint}]\n"
	edits(t, before, func(s model.Step) model.Step { return edit.PopulateTarget(s, 0, offers(s, 0)) }, before+`target_columns:
- {target: shop, source: shop, dtype: text, agg: group}
- {target: sales, source: sales, dtype: bigint, agg: sum}
- {target: quarter, source: quarter, dtype: text, agg: group}`)
}
