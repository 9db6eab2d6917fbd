package edit

import (
	"slices"

	"weft/model"
	"weft/model/match"
)

// Offer is a column that a target row can be made from.
type Offer struct {
	// Source is what a row calls the column, and Name what its table calls it.
	Source, Name, DType string
	// Key is true for a key of its table or of the join.
	Key bool
}

// Offers describes columns of a table. Keys names the table's own keys.
func Offers(step model.Step, table int, columns []model.SourceColumn, keys []string) []Offer {
	isKey := model.NewNames(slices.Concat(keys, joinKeys(step, table)))
	offers := make([]Offer, len(columns))
	for i, column := range columns {
		name := column.Source
		offers[i] = Offer{Source: SourceName(step, table, name), Name: name, DType: column.DType, Key: isKey.Taken(name)}
	}
	return offers
}

func joinKeys(step model.Step, table int) []string {
	var keys []string
	for i, in := range step.Sources {
		for _, key := range in.JoinMap {
			if owner, column := model.SplitSource(step.Sources, key.A); i > table && (owner == table || owner < 0) {
				keys = append(keys, column)
			}
			if _, column := model.SplitSource(step.Sources, key.B); i == table {
				keys = append(keys, column)
			}
		}
	}
	return keys
}

// Mappable turns a table's columns into those that the mapper sees: none of a table that only
// filters, and the columns that the kind adds in place of those that they replace.
func Mappable(step model.Step, table int, offers []Offer) []Offer {
	if joinType := Table(step, table).JoinType; joinType == "semi" || joinType == "anti" {
		return nil
	}
	added := step.AddedColumns()
	if len(added) == 0 {
		return offers
	}
	var replaced model.Names
	var made []Offer
	for _, column := range added {
		offer := Offer{Source: column.Name, Name: column.Name, DType: column.DType, Key: true}
		if column.DType == "" {
			offer.DType = sharedType(offers, column.From)
			offer.Key = false
		}
		made = append(made, offer)
		for _, name := range column.From {
			replaced.Add(name)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(offers), func(o Offer) bool { return replaced.Taken(o.Name) })
	return append(kept, made...)
}

// sharedType returns the type that the named offers all have, or "".
func sharedType(offers []Offer, names []string) (dtype string) {
	wanted := model.NewNames(names)
	for _, offer := range offers {
		if !wanted.Taken(offer.Name) {
			continue
		}
		if dtype != "" && dtype != offer.DType {
			return ""
		}
		dtype = offer.DType
	}
	return dtype
}

// Propagate appends a row for each offer, under a free name.
func Propagate(step model.Step, input int, offers []Offer) model.Step {
	if len(offers) == 0 {
		return step
	}
	rows := slices.Clone(Rows(step, input))
	names := targetNames(rows)
	for _, offer := range offers {
		row := model.TargetColumn{Target: names.AddFree(offer.Name), Source: offer.Source, DType: offer.DType}
		if input == 0 {
			row.Agg = startingSummary(step, offer)
		}
		rows = append(rows, row)
	}
	return WithRows(step, input, rows)
}

// PopulateTarget appends the offers that no row maps yet.
func PopulateTarget(step model.Step, input int, offers []Offer) model.Step {
	listed, mapped := List(step), &model.Names{}
	for _, row := range Rows(step, input) {
		mapped.Add(row.Source)
		if table, position, ok := listed.Find(input, row.Source); ok {
			mapped.Add(SourceName(step, table, Table(step, table).SourceColumns[position].Source))
		}
	}
	offered := &model.Names{}
	for _, offer := range offers {
		offered.Add(offer.Source)
	}
	used := map[int]bool{}
	for _, source := range mapped.List() {
		if i, ok := offered.Find(source); ok {
			used[i] = true
		}
	}
	var unmapped []Offer
	for i, offer := range offers {
		if !used[i] {
			unmapped = append(unmapped, offer)
		}
	}
	return Propagate(step, input, unmapped)
}

func startingSummary(step model.Step, offer Offer) model.Agg {
	switch {
	case isNumber(offer.DType) && !offer.Key && !IsIdentifier(offer.Name):
		return model.Sum
	case step.AggregationType != "" && !slices.Contains(model.Subtotals, step.AggregationType):
		return ""
	}
	return model.Group
}

var (
	identifierEndings = []string{"id", "ids", "key", "no", "nr", "nbr", "num", "number", "code", "pk", "fk", "sk", "zip"}
	// As a first word, "no" and "number" start a count: no_of_items.
	identifierStarts = []string{"id", "pk", "fk"}
)

// IsIdentifier reports whether a name reads like that of an identifier, which nobody would sum.
func IsIdentifier(name string) bool {
	words := match.Words(name)
	if len(words) == 0 {
		return false
	}
	return slices.Contains(identifierEndings, words[len(words)-1]) ||
		slices.Contains(identifierStarts, words[0])
}
