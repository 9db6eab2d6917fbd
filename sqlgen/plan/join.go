package plan

import (
	"cmp"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// joinKinds has each join_type that pairs rows. The first table is PowerCenter's detail.
// A cross join may have a join_where, so it is an inner join on that, or on true.
var joinKinds = map[string]sqltree.JoinKind{
	"inner":        sqltree.InnerJoin,
	"normal":       sqltree.InnerJoin,
	"cross":        sqltree.InnerJoin,
	"left":         sqltree.LeftJoin,
	"master_outer": sqltree.LeftJoin,
	"right":        sqltree.RightJoin,
	"detail_outer": sqltree.RightJoin,
	"full":         sqltree.FullJoin,
	"full_outer":   sqltree.FullJoin,
}

// join is the bound read of a step that matches tables.
type join struct {
	label  stepLabel
	tables []*joinedTable
	// numbersFirst is true when the first table's rows must be numbered, whatever order is wanted.
	numbersFirst bool
}

// joinedTable is one table of a join or lookup. The first has no conditions.
type joinedTable struct {
	*input
	joinType string
	where    *filter
	// left and right are the key's values on each side, in their common types. extra is join_where.
	left, right []bind.Value
	extra       *joinWhere
	// number names the table's row number.
	number string
	// lookup is set where at most one of its rows is taken.
	lookup *lookup
}

// onlyFilters reports whether the table decides which rows stay, and adds no columns.
func (t *joinedTable) onlyFilters() bool { return t.joinType == "semi" || t.joinType == "anti" }

// dropsLeftRows reports whether a row of the tables before it may be left out.
func (t *joinedTable) dropsLeftRows() bool {
	kind := joinKinds[t.joinType]
	return t.onlyFilters() || kind != sqltree.LeftJoin && kind != sqltree.FullJoin
}

func (t *joinedTable) alias() string { return t.table.Names[0] }

func (t *joinedTable) at(key model.Setting) model.Place { return withKey(t.place, key) }

func readJoin(b *binder) *source { return readMatched(b, func(*joinedTable) {}) }

// readMatched binds the tables in sources. refine sees each after the first, before its keys are bound.
func readMatched(b *binder, refine func(*joinedTable)) *source {
	if len(b.def.Sources) < 2 {
		b.invalid(model.KeySources, "a %s needs at least two tables in sources", b.def.Kind)
	}
	if len(b.def.Sources) == 0 {
		return readNothing(b)
	}
	j := &join{label: b.label}
	s := &source{join: j, build: j.build}
	taken := model.NewNames([]string{resultName})
	for i, def := range b.def.Sources {
		t := openJoined(b, i, taken)
		if i > 0 {
			oneOf(b, t.at(model.KeyJoinType), def.JoinType, model.JoinTypes)
			t.joinType = cmp.Or(def.JoinType, "inner")
			refine(t)
			t.bindKeys(b, s.bindTables())
		}
		j.tables = append(j.tables, t)
		j.numbersFirst = j.numbersFirst || t.lookup != nil && t.extra != nil
		if !t.onlyFilters() {
			s.tables = append(s.tables, sourceTable{Table: t.table, saved: def.SourceColumns, prefix: t.alias() + "."})
			s.open = s.open || t.open
		}
	}
	s.ordered = j.tables[0].ordered()
	return s
}

// openJoined opens table i of sources, and binds its own filter.
func openJoined(b *binder, i int, taken *model.Names) *joinedTable {
	def := b.def.Sources[i]
	if def.Alias != "" && taken.Taken(def.Alias) {
		b.fail(b.atInput(i, model.KeyAlias), model.Invalid, "the name %s is taken. Give the table another alias", def.Alias)
	}
	names := model.TableNames(i, def.Alias)
	for _, name := range names {
		taken.Add(name)
	}
	t := &joinedTable{input: b.openInput(def, b.atInput(i, model.KeySource))}
	b.expose(t.input, names, names[0]+".")
	t.number = b.names.add(names[0] + "." + rowNumber)
	b.reportMissing(t.input, t.table)
	// In a table's own filter, `table` means itself.
	own := *t.table
	own.Names = append(slices.Clip(names), "table")
	t.where = b.filter(b.scope(&own), def.SourceWhere, t.at(model.KeySourceWhere), settingLoss(model.KeySourceWhere, t.alias()))
	return t
}

func (t *joinedTable) bindKeys(b *binder, earlier []*bind.Table) {
	def := t.def
	place := t.at(model.KeyJoinMap)
	if t.joinType == "cross" && len(def.JoinMap) > 0 {
		b.fail(place, model.Invalid, "a cross join pairs all rows, so it takes no join_map. Remove it, or choose another join_type")
	} else if t.joinType != "cross" && len(def.JoinMap) == 0 && def.JoinWhere == "" {
		b.fail(place, model.Invalid, "%s has no join_map. Name the columns to match, or set join_type: cross", t.shown)
	}
	scope := b.scope(append(slices.Clip(earlier), t.table)...)
	for _, key := range def.JoinMap {
		left := b.columnAmong(earlier, key.A, place)
		right := b.columnAmong([]*bind.Table{t.table}, key.B, place)
		left = b.fitting(left, right)
		right = b.fitting(right, left)
		cause := cmp.Or(left.Doubts().Order, right.Doubts().Order)
		if b.refuse(place, cmp.Or(left.KeyDoubt(), right.KeyDoubt())) || left.Type != right.Type && b.refuse(place, cause) {
			continue
		}
		common, canMatch := scope.Common(left.Type, right.Type)
		if !canMatch {
			fix := "Give them one type, in source_columns or in an earlier step"
			if typed.MixesNumberAndDate(left.Type, right.Type) {
				fix = "Convert the number in an earlier step. " + typed.NumberAsDate
			}
			b.fail(place, model.WrongType, "%s is %s and %s is %s, so they cannot be matched. %s", key.A, left.Type, key.B, right.Type, fix)
			continue
		}
		// Conversion to a common type cannot be refused.
		left, _, _ = scope.Convert(left, common)
		right, _, _ = scope.Convert(right, common)
		t.left = append(t.left, left)
		t.right = append(t.right, right)
	}
	t.bindJoinWhere(b, scope, earlier)
}
