package plan

import "weft/sqlgen/bind"

// Origin is a column of one of the step's tables.
type Origin struct{ Table, Column string }

// usage records what a pass's expressions need of the rows, and where their columns come from.
type usage struct {
	// used marks the columns that something reads. A statement leaves out the others.
	used    map[*bind.Column]bool
	origins map[*bind.Column][]Origin
	// asksOrder is true when an expression depends on input order, and shuffles when one disturbs it.
	asksOrder, shuffles bool
}

func newUsage() *usage {
	return &usage{used: map[*bind.Column]bool{}, origins: map[*bind.Column][]Origin{}}
}

func (u *usage) note(v bind.Value) {
	for _, column := range v.Reads {
		u.used[column] = true
	}
	u.shuffles = u.shuffles || v.Window || v.Subquery
}

// read marks a column as used, and returns its value.
func (u *usage) read(column *bind.Column) bind.Value {
	u.used[column] = true
	return bind.ColumnValue(column)
}

func (u *usage) originsOf(v bind.Value) []Origin {
	var origins []Origin
	seen := map[Origin]bool{}
	for _, column := range v.Reads {
		for _, origin := range u.origins[column] {
			if !seen[origin] {
				seen[origin] = true
				origins = append(origins, origin)
			}
		}
	}
	return origins
}
