package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// keyColumns are the two columns of one key of a joined table.
type keyColumns struct{ earlier, own *bind.Column }

// sharedKey is what a key's bare name means after a right or full join: its value in the first table that has the row.
type sharedKey struct {
	column *bind.Column
	item   sqltree.Item
}

// sharedKeys follows a join's keys from table to table.
type sharedKeys struct {
	// matchedTo has, for a table's key, the earlier column that it was matched with.
	matchedTo map[*bind.Column]*bind.Column
	// origin has the table's own column behind each shared one.
	origin map[*bind.Column]*bind.Column
}

func newSharedKeys() sharedKeys {
	return sharedKeys{matchedTo: map[*bind.Column]*bind.Column{}, origin: map[*bind.Column]*bind.Column{}}
}

// add notes a table's keys. If its unmatched rows stay, they give their key to each earlier column that it was matched with.
func (k sharedKeys) add(b *binder, t *joinedTable) {
	for _, key := range t.keyColumns {
		earlier := key.earlier
		if origin := k.origin[earlier]; origin != nil {
			earlier = origin
		}
		k.matchedTo[key.own] = earlier
		for ; earlier != nil && t.def.KeepsUnmatched(); earlier = k.matchedTo[earlier] {
			shared := shareKey(b, earlier, key.own)
			earlier.Shared = shared.column
			k.origin[shared.column] = earlier
			t.shared = append(t.shared, shared)
		}
	}
}

func shareKey(b *binder, earlier, later *bind.Column) *sharedKey {
	d := b.dialect
	partners := append(slices.Clone(earlier.Bare().Partners), later)
	column := &bind.Column{Name: earlier.Name, Partners: partners, Doubts: model.Doubts{Valueless: true}}
	parts := append([]*bind.Column{earlier}, partners...)
	column.Type = sharedType(parts)
	var values []sqltree.Expr
	for _, part := range parts {
		value := widen(d, b.usage.read(part).Expr(), part.Type, column.Type)
		if part.Doubts.Valueless {
			value = typedNull(d, column.Type)
		}
		values = append(values, value)
		column.Doubts = column.Doubts.With(part.Doubts)
		b.usage.origins[column] = append(b.usage.origins[column], b.usage.origins[part]...)
	}
	inner := b.names.add(earlier.Name)
	column.SQL = d.Name(inner)
	return &sharedKey{column: column, item: sqltree.As(sqltree.Format("coalesce(%s)", sqltree.List(values, ", ")), inner)}
}

// sharedType holds the values of all the columns: it is their common type, or else text.
func sharedType(columns []*bind.Column) model.Type {
	var shared model.Type
	for _, column := range columns {
		common, exists := typed.Common(shared, column.Type)
		switch {
		case column.Doubts.Valueless:
		case exists:
			shared = common
		default:
			return textType
		}
	}
	if shared.Kind == model.Unknown {
		return columns[0].Type
	}
	return shared
}

// sharedItems selects the table's shared keys that something reads.
func (t *joinedTable) sharedItems() []sqltree.Item {
	var items []sqltree.Item
	for _, key := range t.shared {
		if t.usage.used[key.column] {
			items = append(items, key.item)
		}
	}
	return items
}
