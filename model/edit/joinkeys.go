package edit

import (
	"slices"

	"weft/model"
	"weft/model/match"
)

// Comparable reports whether columns of two dtypes can be matched. An unknown one matches any.
func Comparable(a, b string) bool {
	x, y := typeOf(a), typeOf(b)
	moment := func(t model.Type) bool { return t.Is(model.Date, model.Timestamp, model.Timestamptz) }
	return x.Kind == model.Unknown || y.Kind == model.Unknown || x.IsNumber() && y.IsNumber() || moment(x) && moment(y) ||
		x.Kind == y.Kind && x.Array == y.Array
}

// likelihood says how much two columns of like names look like a key. The first is the likeliest.
type likelihood int

const (
	// ownKey is an identifier that is named after one of the two tables.
	ownKey likelihood = iota
	sharedKey
	// similarKey is a pair such as customer_no and customer_id.
	similarKey
	ownColumn
	anyColumn
	fraction
	unlikely
)

func likelihoodOf(a, b model.SourceColumn, sure bool, tables ...string) likelihood {
	own := slices.ContainsFunc(tables, func(table string) bool {
		return match.NamedAfter(a.Source, table) || match.NamedAfter(b.Source, table)
	})
	identifier := IsIdentifier(a.Source) || IsIdentifier(b.Source)
	bothIdentifiers := IsIdentifier(a.Source) && IsIdentifier(b.Source)
	switch {
	case !Comparable(a.DType, b.DType), !sure && !bothIdentifiers:
		return unlikely
	case !sure:
		return similarKey
	case identifier && own:
		return ownKey
	case identifier && model.Fold(b.Source) != "id":
		return sharedKey
	case isNumber(b.DType) && !typeOf(b.DType).IsInteger():
		return fraction
	case own:
		return ownColumn
	}
	return anyColumn
}

// namesOf describes a table by its name and those of its listed columns.
func namesOf(in model.Input) match.Table {
	table := match.Named(sourceNames(in.SourceColumns).List())
	table.Name = Subject(in.Source)
	return table
}

// SuggestKeys lists the pairs of columns by which a table may match those before it, the likeliest first.
func SuggestKeys(step model.Step, table int) []model.JoinKey {
	var byLikelihood [unlikely + 1][]model.JoinKey
	joined := step.Sources[table]
	for earlier, in := range step.Sources[:table] {
		if in.JoinType == "semi" || in.JoinType == "anti" {
			continue
		}
		left, right := namesOf(in), namesOf(joined)
		for _, pair := range match.Namesakes(left, right) {
			a, b := in.SourceColumns[pair.Source], joined.SourceColumns[pair.Target]
			n := likelihoodOf(a, b, pair.Sure, left.Name, right.Name)
			byLikelihood[n] = append(byLikelihood[n], model.JoinKey{A: SourceName(step, earlier, a.Source), B: b.Source})
		}
	}
	return slices.DeleteFunc(slices.Concat(byLikelihood[:unlikely]...), func(key model.JoinKey) bool {
		return slices.Contains(joined.JoinMap, key)
	})
}
