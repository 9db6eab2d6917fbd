package edit

import (
	"slices"
	"strings"

	"weft/model"
)

// Comparable reports whether columns of two dtypes can be matched. An unknown one matches any.
func Comparable(a, b string) bool {
	x, y := typeOf(a), typeOf(b)
	moment := func(t model.Type) bool { return t.Is(model.Date, model.Timestamp, model.Timestamptz) }
	return x.Kind == model.Unknown || y.Kind == model.Unknown || x.IsNumber() && y.IsNumber() || moment(x) && moment(y) ||
		x.Kind == y.Kind && x.Array == y.Array
}

// squeezed spells customer_id, Customer ID and CustomerId alike.
func squeezed(name string) string {
	return strings.ToLower(strings.ReplaceAll(notIdentifier.ReplaceAllString(name, ""), "_", ""))
}

// keyName is a column as a key is recognized.
type keyName struct {
	model.SourceColumn
	// plain is its squeezed name, and full that name after its table's: orderid for the id of orders.
	plain, full string
	// own is true where it is named after its table, as that table's own key would be.
	own, identifier bool
}

func keyNames(in model.Input) []keyName {
	stem := Stem(in.Source, "")
	table := squeezed(stem[strings.LastIndex(stem, ".")+1:])
	if singular, ok := strings.CutSuffix(table, "ies"); ok {
		table = singular + "y"
	}
	table = strings.TrimSuffix(table, "s")
	names := make([]keyName, len(in.SourceColumns))
	for i, column := range in.SourceColumns {
		plain := squeezed(column.Source)
		names[i] = keyName{column, plain, table + plain, table != "" && strings.HasPrefix(plain, table), IsIdentifier(column.Source)}
	}
	return names
}

// likelihood is 0 for two columns that nothing suggests, and higher the more their names say that they are one key.
func likelihood(a, b keyName) int {
	same := a.plain == b.plain && a.plain != ""
	switch {
	case !same && a.plain != b.full && a.full != b.plain || !Comparable(a.DType, b.DType):
		return 0
	case !same && (a.identifier || b.identifier), same && b.identifier && (a.own || b.own):
		return 5
	case same && b.identifier && b.plain != "id":
		return 4
	case typeOf(b.DType).IsNumber() && !typeOf(b.DType).IsInteger():
		return 1
	case a.own || b.own:
		return 3
	}
	return 2
}

// SuggestKeys lists the pairs of columns by which a table may match those before it, the likeliest first.
func SuggestKeys(step model.Step, table int) []model.JoinKey {
	byLikelihood := make([][]model.JoinKey, 6)
	own := keyNames(step.Sources[table])
	for earlier, in := range step.Sources[:table] {
		if in.JoinType == "semi" || in.JoinType == "anti" {
			continue
		}
		for _, a := range keyNames(in) {
			for _, b := range own {
				if n := likelihood(a, b); n > 0 {
					byLikelihood[n] = append(byLikelihood[n], model.JoinKey{A: SourceName(step, earlier, a.Source), B: b.Source})
				}
			}
		}
	}
	slices.Reverse(byLikelihood)
	return slices.DeleteFunc(slices.Concat(byLikelihood...), func(key model.JoinKey) bool {
		return slices.Contains(step.Sources[table].JoinMap, key)
	})
}
