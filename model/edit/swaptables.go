package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
)

// mirrored has the join that keeps the same rows when its two sides change places.
var mirrored = map[string]string{"left": "right", "right": "left", "master_outer": "detail_outer", "detail_outer": "master_outer"}

// While two tables move, the step calls them by these names.
var movingNames = [2]string{"weft_upper", "weft_lower"}

// SwapTables exchanges a table of a join or lookup and the next, and keeps the result's rows and columns, or says why it cannot.
func SwapTables(step model.Step, table int) (model.Step, error) {
	if err := checkSwap(step, table); err != nil {
		return step, err
	}
	swapped := step.Clone()
	for ref := range swapped.Walk() {
		if err := nameMoving(step, table, ref); err != nil {
			return step, err
		}
	}
	upper, lower := &swapped.Sources[table], &swapped.Sources[table+1]
	switch {
	case table == 0:
		handOverMatch(lower, upper)
	case readsUpper(*lower):
		return step, fmt.Errorf("%s is matched by a column of %s, so it must come after it.", lower.Source, upper.Source)
	}
	*upper, *lower = *lower, *upper
	renameTable(&swapped, movingNames[0], TableName(swapped, table+1))
	renameTable(&swapped, movingNames[1], TableName(swapped, table))
	return swapped, nil
}

func onlyFilters(in model.Input) bool { return in.JoinType == "semi" || in.JoinType == "anti" }

func checkSwap(step model.Step, table int) error {
	upper, lower := step.Sources[table], step.Sources[table+1]
	keepsRows := step.Spec().KeepsRows
	switch {
	case table == 0 && (keepsRows || onlyFilters(lower)):
		return fmt.Errorf("The rows are those of %s, so it must come first.", upper.Source)
	case table > 0 && (upper.KeepsUnmatched() || lower.KeepsUnmatched()):
		return errors.New("A right or full join keeps other rows in another place. Change the join first.")
	case len(upper.SourceColumns) == 0 || len(lower.SourceColumns) == 0:
		return errors.New("The tables' columns are not listed. Inspect the source first.")
	case step.TargetColumns == nil || step.CarryColumns:
		return errors.New("Columns that pass through take their order from the tables. List them as target rows first.")
	case anyExpression(step, rawSQL):
		return errors.New("The SQL in literal_column may name the tables by their places.")
	case table == 0 && slices.ContainsFunc(step.TargetColumns, func(row model.TargetColumn) bool { return row.Origin() != "" }):
		return fmt.Errorf("A row says where the rows of %s came from, so it must come first.", upper.Source)
	case !keepsRows && dependsOnOrder(step):
		return errors.New("The rows would come in another order, on which this step's result depends.")
	}
	return nil
}

var (
	rawSQL      = regexp.MustCompile(`(?i)\bliteral_column\s*\(`)
	orderedCall = regexp.MustCompile(`(?i)\b(over|first|last|\w+_agg)\s*\(`)
)

func anyExpression(step model.Step, pattern *regexp.Regexp) bool {
	for ref := range step.Walk() {
		if ref.Form == model.InExpression && pattern.MatchString(*ref.Text) {
			return true
		}
	}
	return false
}

func dependsOnOrder(step model.Step) bool {
	rows := slices.Clone(step.TargetColumns)
	for _, pivot := range step.DynamicColumns {
		rows = append(rows, pivot.Target...)
	}
	takesTurns := func(row model.TargetColumn) bool {
		agg := step.AggOf(row)
		return agg == model.First || agg == model.Last || row.Numbering() != nil || step.Distinct && row.Distinct ||
			slices.ContainsFunc(row.Clean, model.Cleaner.Fills)
	}
	return step.Rank != nil || step.LimitTargetStart != nil || step.LimitTargetEnd != nil ||
		slices.ContainsFunc(rows, takesTurns) || anyExpression(step, orderedCall)
}

// nameMoving makes a setting call the two tables by movingNames, also where it names only a column.
func nameMoving(step model.Step, table int, ref model.Reference) (err error) {
	for i, moving := range movingNames {
		for _, name := range model.TableNames(table+i, step.Sources[table+i].Alias) {
			if name != "table" || !ref.ReadsOneTable() {
				renameTableIn(ref, name, moving)
			}
		}
	}
	qualify := func(column string, spell func(table, column string) string) string {
		owner := ownerOf(step, ref, column)
		switch {
		case owner != table && owner != table+1:
			return ""
		case !isSharedKey(step, owner, column), table == 0 && ref.Place.Input == 2:
			return spell(movingNames[owner-table], column)
		}
		partner, found := partnerOf(step, column)
		switch {
		case table > 0 || !found || !IsName(partner) && ref.Form == model.InExpression:
			err = fmt.Errorf("%s is a key that comes from either side of a join, and would mean another.", column)
		case mirrored[step.Sources[1].JoinType] != "":
			return spell(movingNames[1], partner)
		}
		return partner
	}
	if ref.Form == model.InExpression {
		*ref.Text = exprparse.ReplaceBareNames(*ref.Text, func(column string) string { return qualify(column, exprparse.ColumnRef) })
	} else if source := qualify(*ref.Text, func(table, column string) string { return table + "." + column }); source != "" {
		*ref.Text = source
	}
	return err
}

// ownerOf returns the table whose column a bare name means in a setting, or -1.
func ownerOf(step model.Step, ref model.Reference, column string) int {
	visible := step.Sources
	switch {
	case ref.Form == model.AsName, ref.ReadsOneTable(), ref.Scope == model.ResultRow && targetNames(step.TargetColumns).Taken(column):
		return -1
	case ref.Scope == model.EarlierTables:
		visible = visible[:ref.Table()]
	case ref.Scope == model.MatchedTables:
		visible = visible[:ref.Table()+1]
	}
	for i, in := range visible {
		if (!onlyFilters(in) || ref.Place.Input == i+1) && sourceNames(in.SourceColumns).Taken(column) {
			return i
		}
	}
	return -1
}

// partnerOf returns the second table's column that equals a key of the first, if no later join shares it too.
func partnerOf(step model.Step, column string) (partner string, found bool) {
	if slices.ContainsFunc(step.Sources[2:], model.Input.KeepsUnmatched) {
		return "", false
	}
	for _, key := range step.Sources[1].JoinMap {
		if _, name := model.SplitSource(step.Sources, key.A); model.Fold(name) == model.Fold(column) && key.DType == "" {
			_, partner = model.SplitSource(step.Sources, key.B)
			return partner, true
		}
	}
	return "", false
}

// handOverMatch gives the second table's match to the first, seen from the other side.
func handOverMatch(from, to *model.Input) {
	to.JoinType, to.JoinWhere, to.NullsMatch, to.JoinMap = from.JoinType, from.JoinWhere, from.NullsMatch, nil
	if other, oneSided := mirrored[from.JoinType]; oneSided {
		to.JoinType = other
	}
	for _, key := range from.JoinMap {
		key.A, key.B = movingNames[1]+"."+strings.TrimPrefix(key.B, movingNames[1]+"."), strings.TrimPrefix(key.A, movingNames[0]+".")
		to.JoinMap = append(to.JoinMap, key)
	}
	from.JoinType, from.JoinWhere, from.NullsMatch, from.JoinMap = "", "", false, nil
}

func readsUpper(in model.Input) bool {
	return strings.Contains(in.JoinWhere, movingNames[0]) ||
		slices.ContainsFunc(in.JoinMap, func(key model.JoinKey) bool { return strings.HasPrefix(key.A, movingNames[0]) })
}
