package plan

import (
	"cmp"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// expectations are the bound entries of expect.
type expectations struct {
	// rules are those about each row, and rejecting those of them that take the failing rows out.
	rules, rejecting []Rule
	totals           []total
}

// expectationBinder binds one entry.
type expectationBinder struct {
	*mapper
	def      model.Expectation
	position int
	// written names the columns that a Rule's Columns count in.
	written *model.Names
}

func bindExpectations(m *mapper, written []model.Column) (bound expectations) {
	for i, def := range m.def.Expect {
		b := expectationBinder{mapper: m, def: def, position: i, written: model.NewNames(model.ColumnNames(written))}
		switch {
		case !b.checkSettings():
		case !def.AboutRows():
			bound.totals = append(bound.totals, b.bindTotal())
		case def.OnFail == model.Reject:
			rule := b.bindRule()
			bound.rules = append(bound.rules, rule)
			bound.rejecting = append(bound.rejecting, rule)
		default:
			bound.rules = append(bound.rules, b.bindRule())
		}
	}
	return bound
}

func (b expectationBinder) place(key model.Setting) model.Place { return b.atRow(b.position, key) }

// checkSettings reports whether the entry has one test.
func (b expectationBinder) checkSettings() bool {
	onFail := b.place(model.KeyOnFail)
	oneOf(b.binder, onFail, b.def.OnFail, model.OnFails)
	switch tests := b.def.Tests(); {
	case len(tests) == 0:
		var names []string
		for _, test := range model.ExpectationTests {
			names = append(names, string(test))
		}
		b.fail(b.place(model.KeyExpect), model.Invalid, "expectation %d tests nothing. Give it %s", b.position+1, model.EitherOf(names))
		return false
	case len(tests) > 1:
		b.fail(b.place(model.KeyExpect), model.Invalid, "expectation %d has both %s and %s. Give each an entry of its own", b.position+1, tests[0], tests[1])
		return false
	case b.def.OnFail != model.Reject:
	case !b.def.AboutRows():
		b.fail(onFail, model.Invalid, "%s is about the whole result, so it has no rows to reject. Use stop or warn", tests[0])
	case b.mapper.def.RejectTarget == "":
		b.fail(onFail, model.Invalid, "on_fail: reject needs a reject_target for the rows that fail. To drop them instead, use having")
	}
	return true
}

func (b expectationBinder) bindRule() Rule {
	var rule Rule
	var read []bind.Value
	switch {
	case len(b.def.Unique) > 0:
		read = b.keyColumns(b.def.Unique, model.KeyUnique)
		rule = keyRule(keyRepeats, equatables(b.dialect, read))
		rule.reason = textOf(strings.Join(b.def.Unique, ", ") + ": is repeated")
	case len(b.def.NotNull) > 0:
		read = b.columns(b.def.NotNull, model.KeyNotNull)
		rule = notNullRule(b.def.NotNull, read)
	case b.def.ExistsIn != nil:
		read = b.keyColumns(b.def.ExistsIn.Columns, model.KeyExistsIn)
		rule = b.bindMembership(read)
	default:
		condition := b.condition(b.resultScope(), b.def.Each, b.place(model.KeyEach))
		read = []bind.Value{condition}
		rule = Rule{when: sqltree.Format("NOT coalesce(%s, false)", condition.Expr()), reason: textOf("fails " + b.def.Describe())}
	}
	rule.Title = b.def.Title()
	rule.Expectation = b.position + 1
	if b.def.Name != "" {
		rule.reason = textOf(b.def.Name)
	}
	for _, value := range read {
		for _, column := range value.Reads {
			if i, found := b.written.Find(column.Name); found && b.result.Find(column.Name) == column && !slices.Contains(rule.Columns, i) {
				rule.Columns = append(rule.Columns, i)
			}
		}
	}
	return rule
}

func (b expectationBinder) columns(names []string, key model.Setting) []bind.Value {
	values := make([]bind.Value, len(names))
	for i, name := range names {
		values[i] = b.column(b.result, name, b.place(key))
	}
	return values
}

func (b expectationBinder) keyColumns(names []string, key model.Setting) []bind.Value {
	values := b.columns(names, key)
	for _, value := range values {
		b.refuse(b.place(key), value.KeyDoubt())
	}
	return values
}

func notNullRule(names []string, values []bind.Value) Rule {
	tests := make([]sqltree.Expr, len(values))
	reasons := make([]sqltree.Expr, len(values))
	for i, value := range values {
		tests[i] = sqltree.Format("%s IS NULL", value.Expr())
		reasons[i] = sqltree.Format("CASE WHEN %s THEN %s END", tests[i], textOf(names[i]+": is NULL"))
	}
	return Rule{when: sqltree.Format("(%s)", sqltree.List(tests, " OR ")), reason: joinReasons(reasons)}
}

func (b expectationBinder) bindMembership(own []bind.Value) Rule {
	def := *b.def.ExistsIn
	place := b.place(model.KeyExistsIn)
	names := def.KeyNames()
	if len(own) == 0 || len(names) != len(own) {
		b.fail(place, model.Invalid, "exists_in needs columns, and as many keys of its source as it has columns")
		return Rule{when: sqltree.Raw("false"), reason: textOf("")}
	}
	in := b.openInput(def.Input(), place)
	table := b.expose(in, []string{"among"}, "among.")
	in.label = b.label.of("read among")
	var keys []bind.Value
	own = slices.Clone(own)
	for i, name := range names {
		var key bind.Value
		own[i], key = b.alike(own[i], b.column(table, name, place), def.Columns[i], name)
		keys = append(keys, key)
	}
	rule := keyRule(keyIsAbsent, equatables(b.dialect, own))
	rule.reason = textOf(strings.Join(def.Columns, ", ") + ": is not in " + in.location.Title())
	rule.among = func(w *writer, _ relation) relation {
		defer w.maySkip(true)()
		distinct := in.read(w, anyOrder, "among."+rowNumber).selecting(asKeys(equatables(w.dialect, keys))...)
		distinct.Distinct = true
		return w.add(b.label.of("among"), distinct, false)
	}
	return rule
}

// alike converts a value and a key of another table to their common type.
func (b expectationBinder) alike(value, key bind.Value, valueName, keyName string) (bind.Value, bind.Value) {
	place := b.place(model.KeyExistsIn)
	value = b.fitting(value, key)
	key = b.fitting(key, value)
	scope := b.scope()
	common, canMatch := scope.Common(value.Type, key.Type)
	switch cause := cmp.Or(value.Doubts().Order, key.Doubts().Order); {
	case b.refuse(place, key.KeyDoubt()), value.Type.Kind == model.Unknown, key.Type.Kind == model.Unknown:
		return value, key
	case !canMatch && isCode(value.Type) && isCode(key.Type):
		// One odd value makes a file's column of numbers text, and that value is what the rule is to find.
		common = model.Of(model.Text)
	case value.Type != key.Type && b.refuse(place, cause):
		return value, key
	case !canMatch:
		b.fail(place, model.WrongType, "%s is %s and %s is %s, so they cannot be matched. Give them one type", valueName, value.Type, keyName, key.Type)
		return value, key
	}
	value, _, _ = scope.Convert(value, common)
	key, _, _ = scope.Convert(key, common)
	return value, key
}

// isCode reports whether a type has one spelling for each value, so that it can be matched with text.
func isCode(t model.Type) bool {
	return t.Is(model.Text, model.Smallint, model.Integer, model.Bigint, model.UUID)
}
