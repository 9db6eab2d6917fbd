package plan

import (
	"fmt"
	"slices"

	"weft/sqlgen/sqltree"
)

// buildLevel computes the values of one depth. Splits come first, so that a window sees their rows.
func (m *mapping) buildLevel(w *writer, label string, from relation, kept []sqltree.Item, level []*held) relation {
	var rest []*held
	for _, h := range level {
		if h.alone {
			from = m.buildBeside(w, "split", from, []sqltree.Item{sqltree.All}, []*held{h})
			// Only a wide step lists its columns, and one SELECT more with them all does no harm.
			kept = []sqltree.Item{sqltree.All}
		} else {
			rest = append(rest, h)
		}
	}
	return m.buildBeside(w, label, from, kept, rest)
}

// buildBeside computes values in one SELECT. The items of several arrays stand side by side.
func (m *mapping) buildBeside(w *writer, label string, from relation, kept []sqltree.Item, values []*held) relation {
	var items []sqltree.Item
	var expanding []*held
	places := slices.Clip(from.itemPlaces)
	for _, h := range values {
		if h.value.Expands && w.dialect.UnnestsInFrom() {
			expanding = append(expanding, h)
			continue
		}
		items = append(items, sqltree.As(m.heldValue(w, h), h.name))
		if h.value.Expands && from.numbered {
			// A sort by the row's number alone would leave its items in any order.
			places = append(places, nextPlace(places))
			items = append(items, sqltree.As(sqltree.Format("generate_subscripts(%s, 1)", *h.value.Array), places[len(places)-1]))
		}
	}
	if len(items) > 0 {
		from = w.choose(m.label.of(label), from, append(kept, items...)...)
		from.itemPlaces = places
	}
	if len(expanding) > 0 {
		from = w.extend(m.label.of("expanded"), joinItems(from, expanding))
	}
	return from
}

func nextPlace(places []string) string { return fmt.Sprintf("weft_item%d", len(places)+1) }

// joinItems makes a row of each item of some arrays, side by side. A join keeps no order, so it notes each item's place.
func joinItems(from relation, expanding []*held) relation {
	items := sqltree.Unnest{Alias: "items"}
	for _, h := range expanding {
		items.Arrays = append(items.Arrays, *h.value.Array)
		items.Columns = append(items.Columns, h.name)
	}
	place := nextPlace(from.itemPlaces)
	items.Columns = append(items.Columns, place)
	from.from = sqltree.Join{Left: from.from, Kind: sqltree.CrossJoin, Right: items}
	from.itemPlaces = append(slices.Clip(from.itemPlaces), place)
	return from
}
