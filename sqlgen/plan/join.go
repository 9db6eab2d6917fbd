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
	// leftNumber and partnerCount name the columns that a look at the matches adds.
	leftNumber, partnerCount string
}

// joinedTable is one table of a join or lookup. The first has no conditions.
type joinedTable struct {
	*input
	joinType string
	where    *filter
	// left and right are the key's values on each side, in their common types. extra is join_where.
	left, right []bind.Value
	extra       *joinWhere
	// leftLosses and rightLosses watch the keys that are converted to a dtype.
	leftLosses, rightLosses []*lossCheck
	// keyColumns are the columns of its keys, and shared those that it adds by keeping its unmatched rows.
	keyColumns []keyColumns
	shared     []*sharedKey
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
	j := &join{label: b.label, leftNumber: b.names.add("weft_left"), partnerCount: b.names.add("weft_partners")}
	s := &source{join: j, build: j.build}
	taken := model.NewNames([]string{resultName})
	keys := newSharedKeys()
	for i, def := range b.def.Sources {
		t := openJoined(b, i, taken)
		if i > 0 {
			oneOf(b, t.at(model.KeyJoinType), def.JoinType, model.JoinTypes)
			t.joinType = cmp.Or(def.JoinType, "inner")
			refine(t)
			t.bindKeys(b, s.bindTables())
			keys.add(b, t)
		}
		j.tables = append(j.tables, t)
		j.numbersFirst = j.numbersFirst || t.lookup != nil && t.extra != nil
		if !t.onlyFilters() {
			s.tables = append(s.tables, sourceTable{Table: t.table, saved: def.SourceColumns, prefix: t.alias() + "."})
			s.open = s.open || t.open
			s.passing = append(s.passing, t.input)
		}
	}
	s.ordered = j.tables[0].ordered()
	for i, t := range j.tables {
		// Without some of its rows, a lookup would pick others.
		if i == 0 || !b.def.Spec().KeepsRows {
			s.narrowable = append(s.narrowable, t.input)
		}
	}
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
		t.bindKey(b, scope, key, b.columnAmong(earlier, key.A, place), b.columnAmong([]*bind.Table{t.table}, key.B, place))
	}
	t.bindJoinWhere(b, scope, earlier)
}

func (t *joinedTable) bindKey(b *binder, scope *bind.Scope, key model.JoinKey, left, right bind.Value) {
	place := t.at(model.KeyJoinMap)
	if isColumn(left) && isColumn(right) {
		t.keyColumns = append(t.keyColumns, keyColumns{earlier: left.Reads[0], own: right.Reads[0]})
	}
	if b.refuse(place, cmp.Or(left.KeyDoubt(), right.KeyDoubt())) {
		return
	}
	if key.DType != "" {
		t.bindConvertedKey(b, scope, key, left, right)
		return
	}
	left = b.fitting(left, right)
	right = b.fitting(right, left)
	if left.Type != right.Type && b.refuse(place, cmp.Or(left.Doubts().Order, right.Doubts().Order)) {
		return
	}
	common, canMatch := scope.Common(left.Type, right.Type)
	if !canMatch {
		fix := "Give them one type, by a dtype in the key or in source_columns"
		if typed.MixesNumberAndDate(left.Type, right.Type) {
			fix = "Convert the number in an earlier step. " + typed.NumberAsDate
		}
		b.fail(place, model.WrongType, "%s is %s and %s is %s, so they cannot be matched. %s", key.A, left.Type, key.B, right.Type, fix)
		return
	}
	// Conversion to a common type cannot be refused.
	left, _, _ = scope.Convert(left, common)
	right, _, _ = scope.Convert(right, common)
	t.left = append(t.left, left)
	t.right = append(t.right, right)
}

// bindConvertedKey binds a key that names the type to match in. A value that does not convert is lost.
func (t *joinedTable) bindConvertedKey(b *binder, scope *bind.Scope, key model.JoinKey, left, right bind.Value) {
	place := t.at(model.KeyJoinMap)
	dtype, err := model.ParseType(key.DType)
	if err != nil {
		b.fail(place, model.Invalid, "%v", err)
		return
	}
	convert := func(v bind.Value) (bind.Value, *lossCheck) {
		if v.Type != dtype {
			b.refuse(place, v.Doubts().Conversion)
		}
		converted, lossy, err := scope.Convert(v, dtype)
		if err != nil {
			b.fail(place, model.WrongType, "%v", err)
		}
		if !lossy {
			return converted, nil
		}
		return converted, newLossCheck(settingLoss(model.KeyJoinMap, t.alias()), scope.ConversionLoss(v, converted))
	}
	left, leftLoss := convert(left)
	right, rightLoss := convert(right)
	t.left = append(t.left, left)
	t.right = append(t.right, right)
	t.leftLosses = append(t.leftLosses, leftLoss)
	t.rightLosses = append(t.rightLosses, rightLoss)
}
