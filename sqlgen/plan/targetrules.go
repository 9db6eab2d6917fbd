package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
	"weft/sqlgen/sqltree"
)

// Target is a table or file whose columns are settled, as a step will find it.
type Target struct {
	// SQL is what to select a table's rows from.
	Name, SQL string
	Fields    []dialect.Field
	fit.Rules
	// TakesAnyType is true for a file that holds its values as they are spelled.
	TakesAnyType bool
	// Narrow is set only where the rows to be written are stored.
	Narrow Narrowing
}

func (t Target) field(name string) dialect.Field {
	return t.Fields[slices.IndexFunc(t.Fields, func(f dialect.Field) bool { return f.Name == name })]
}

func (t Target) fields(names []string) []dialect.Field {
	fields := make([]dialect.Field, len(names))
	for n, name := range names {
		fields[n] = t.field(name)
	}
	return fields
}

// compared returns the values of some fields as their keys compare.
func compared(fields []dialect.Field, values []sqltree.Expr) []sqltree.Expr {
	keys := make([]sqltree.Expr, len(values))
	for n, value := range values {
		keys[n] = fields[n].Compared(value)
	}
	return keys
}

// targetRules turns what a table asks into rules for the rows of one write.
type targetRules struct {
	*Screen
	dialect *dialect.Dialect
	target  Target
	fit     fit.Fit
	// Each of these picks some of the rows, or is empty for all: those that matter at all, those that give a row of
	// the table its values, and those that add one.
	wanted, stored, inserted []sqltree.Expr
	near                     nearRows
	// staying selects some columns, as keyColumns, of those among some of the table's rows that the write leaves alone. It is nil if none is left.
	staying func(w *writer, among string, columns []string) sqltree.Select
	// old, where rows may be updated, returns the value that a column keeps then. identity is the key by which they are.
	old      func(column string) sqltree.Expr
	identity []string
}

func (t *targetRules) addAll() {
	t.Untested = slices.Clone(t.target.Untested)
	for _, risk := range t.fit.Risks {
		rule := Rule{when: t.within(t.wanted, sqltree.Raw(risk.Changed)), Refusal: risk.Refusal(t.target.Name), Fix: risk.Fix(), OfType: true}
		t.add(rule, "does not fit "+risk.Field.TypeTitle(), risk.Field.Name)
	}
	for _, column := range t.target.Required {
		t.addRequired(column)
	}
	for _, check := range t.target.Checks {
		t.addCheck(check)
	}
	for _, key := range t.target.Uniques {
		t.addUnique(key)
	}
	for _, key := range t.target.ForeignKeys {
		t.addForeignKey(key)
	}
}

// add completes a rule about some of the table's columns. fault says what is wrong with their values.
func (t *targetRules) add(rule Rule, fault string, columns ...string) {
	rule.Title = strings.Join(columns, ", ") + ": " + fault
	rule.reason = textOf(rule.Title)
	for _, column := range columns {
		if i := slices.Index(t.fit.Names, column); i >= 0 {
			rule.Columns = append(rule.Columns, i)
		}
	}
	t.Rules = append(t.Rules, rule)
}

func (t *targetRules) within(rows []sqltree.Expr, condition sqltree.Expr) sqltree.Expr {
	if len(rows) == 0 {
		return condition
	}
	return sqltree.Format("CASE WHEN %s THEN %s END", allOf(rows), condition)
}

func (t *targetRules) subject(columns []string) string {
	if len(columns) == 1 {
		return fmt.Sprintf("the column %s of %s", columns[0], t.target.Name)
	}
	return fmt.Sprintf("the key %s of %s", strings.Join(columns, ", "), t.target.Name)
}

// values returns what some columns would hold. It is nil where the step writes none of them, or the table works one out itself.
func (t *targetRules) values(columns []string, untested string) []sqltree.Expr {
	isWritten := func(column string) bool { return slices.Contains(t.fit.Names, column) }
	if !slices.ContainsFunc(columns, isWritten) && !slices.ContainsFunc(columns, t.isGenerated) {
		return nil
	}
	values := make([]sqltree.Expr, len(columns))
	for n, column := range columns {
		if i := slices.Index(t.fit.Names, column); i >= 0 {
			values[n] = sqltree.Raw(t.fit.IfFits(i, t.fit.Values[i]))
			continue
		}
		fill, isKnown := t.target.DefaultOf(column)
		if t.target.MendsInserts || !isKnown && slices.Contains(t.target.Filled, column) {
			t.Untested = append(t.Untested, untested)
			return nil
		}
		field := t.target.field(column)
		values[n] = sqltree.Format("CAST(%s AS %s)", cmp.Or(fill, "NULL"), t.dialect.HeldType(field))
		if t.old != nil {
			values[n] = sqltree.Format("CASE WHEN %s THEN %s ELSE %s END", allOf(t.inserted), values[n], t.old(column))
		}
	}
	return values
}

func (t *targetRules) isGenerated(column string) bool {
	return slices.Contains(t.target.Generated, column)
}

func (t *targetRules) addRequired(column string) {
	rule := Rule{Refusal: t.subject([]string{column}) + " is required, and cannot be"}
	switch i := slices.Index(t.fit.Names, column); {
	case i >= 0:
		rule.when = t.within(t.stored, sqltree.Raw(t.fit.IfFits(i, t.fit.Values[i]+" IS NULL")))
	case t.target.Needs(column) && !t.target.MendsInserts:
		rule.when = allOf(t.inserted)
		rule.Refusal = t.subject([]string{column}) + " is required, and the step does not fill it"
	default:
		return
	}
	t.add(rule, "is required", column)
}

func (t *targetRules) addCheck(check fit.Check) {
	values := t.values(check.Columns, "the check "+check.Name)
	if values == nil {
		return
	}
	fitting := slices.Clone(t.stored)
	for _, risk := range t.fit.Risks {
		if slices.Contains(check.Columns, risk.Field.Name) {
			fitting = append(fitting, sqltree.Format("NOT coalesce(%s, false)", risk.Changed))
		}
	}
	names := check.Columns
	if check.OfDomain {
		names = []string{"value"}
	}
	broken := sqltree.Format("(SELECT NOT (%s) FROM (VALUES (%s)) AS %s(%s))",
		check.SQL, sqltree.List(values, ", "), t.dialect.Name(cmp.Or(check.Table, "checked")), t.dialect.NameList(names))
	broken.SpansRows = true
	condition := strings.Join(strings.Fields(cmp.Or(check.Title, check.SQL)), " ")
	rule := Rule{when: t.within(fitting, broken), Refusal: fmt.Sprintf("the check %s of %s refuses", condition, t.target.Name)}
	t.add(rule, "fails the check "+condition, check.Columns...)
}

func (t *targetRules) addUnique(key []string) {
	lacks := func(column string) bool { return !slices.Contains(key, column) }
	if len(t.identity) > 0 && !slices.ContainsFunc(t.identity, lacks) {
		return
	}
	values := t.values(key, "the key "+strings.Join(key, ", "))
	if values == nil {
		return
	}
	repeated := keyRule(keyRepeats, values, t.stored...)
	repeated.keys = compared(t.target.fields(key), values)
	repeated.Refusal = t.subject(key) + " is unique, and the rows repeat"
	t.add(repeated, "is repeated", key...)
	if t.staying == nil || t.target.Unreadable {
		return
	}
	present := keyRule(keyIsPresent, values, t.stored...)
	present.keys = repeated.keys
	present.among = func(w *writer, _ relation) relation {
		return w.add("present", t.staying(w, t.near.of(t.target.SQL, key, key), key), false)
	}
	present.Refusal = t.subject(key) + " is unique, and already has"
	if t.old == nil {
		present.Fix = "To update those rows, use write: upsert"
	}
	t.add(present, "is already in "+t.target.Name, key...)
	t.Ripples = t.Ripples || t.old != nil
}

func (t *targetRules) addForeignKey(key fit.ForeignKey) {
	untested := "the foreign key to " + key.Title
	values := t.values(key.Columns, untested)
	if values == nil {
		return
	}
	rule := keyRule(keyIsAbsent, values, t.stored...)
	rule.Refusal = fmt.Sprintf("%s refers to %s, which lacks", t.subject(key.Columns), key.Title)
	parentFields := key.ParentFields
	if parentFields == nil {
		for _, name := range key.ParentColumns {
			parentFields = append(parentFields, dialect.Field{Column: model.Column{Name: name}})
		}
	}
	rule.keys = compared(parentFields, values)
	rule.among = func(w *writer, _ relation) relation {
		parent := sqltree.Table{SQL: t.near.of(key.Parent, key.ParentColumns, key.Columns)}
		if key.Only {
			parent.SQL = "ONLY " + parent.SQL
		}
		keys := keysOf(t.dialect, parent, parentFields)
		keys.Distinct = key.ParentFields != nil
		return w.add("parent", keys, false)
	}
	if key.Self {
		if rule.among = t.ownKeys(key.ParentColumns, untested); rule.among == nil {
			return
		}
		t.Ripples = true
	}
	t.add(rule, "is not in "+key.Title, key.Columns...)
}

// ownKeys builds the values that some columns of the table will have, in old rows and new. It is nil where those are not known.
func (t *targetRules) ownKeys(columns []string, untested string) func(*writer, relation) relation {
	values := t.values(columns, untested)
	if values == nil {
		t.Untested = append(t.Untested, untested)
		return nil
	}
	return func(w *writer, rows relation) relation {
		all := sqltree.Union{rows.only(allOf(t.stored)).selecting(asKeys(compared(t.target.fields(columns), values))...)}
		if t.staying != nil {
			all = append(all, t.staying(w, t.target.SQL, columns))
		}
		distinct := w.add("own keys", all, false).selecting(sqltree.All)
		distinct.Distinct = true
		return w.add("parent", distinct, false)
	}
}

// keysOf selects some of a table's columns as keyColumns.
func keysOf(d *dialect.Dialect, table sqltree.From, fields []dialect.Field) sqltree.Select {
	values := make([]sqltree.Expr, len(fields))
	for n, field := range fields {
		values[n] = field.Compared(d.Column(field.Name))
	}
	return sqltree.Select{Items: asKeys(values), From: table}
}
