package bridge

import (
	"context"
	"slices"

	"weft/engine"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
)

// Definition describes a table or view that exists. A rule that DuckDB might judge otherwise than the Remote is left Untested.
func (s *Session) Definition(ctx context.Context, table engine.Table) (definition engine.Definition, err error) {
	own, err := s.own(ctx, table)
	if err != nil || own.View {
		return definition, err
	}
	if definition, err = s.remote.Definition(ctx, own); err != nil {
		return definition, err
	}
	definition.Unreadable = !s.canRead(ctx, own)
	checks := definition.Checks
	definition.Checks = nil
	for _, check := range checks {
		definition.Features = append(definition.Features, "the check "+check.Name)
		if translated, isSame := translate(s.remote.Syntax(), check, own); isSame && s.binds(ctx, translated.SQL, table) {
			definition.Checks = append(definition.Checks, translated)
		} else {
			definition.Untested = append(definition.Untested, "the check "+check.Name)
		}
	}
	keys, err := s.remote.KeysFrom(ctx, own)
	for _, key := range keys {
		phrase := "the foreign key to " + key.Parent.Name
		definition.Features = append(definition.Features, phrase)
		if tested, canTest := s.ruleOf(ctx, own, key); canTest {
			definition.ForeignKeys = append(definition.ForeignKeys, tested)
		} else {
			definition.Untested = append(definition.Untested, phrase)
		}
	}
	return definition, err
}

func (s *Session) canRead(ctx context.Context, own engine.Table) bool {
	_, err := s.remote.Select(ctx, "SELECT * FROM "+own.SQL+" LIMIT 0")
	return err == nil
}

func (s *Session) binds(ctx context.Context, condition string, table engine.Table) bool {
	_, err := s.Fields(ctx, "SELECT NOT ("+condition+") FROM "+table.SQL)
	return err == nil
}

func (s *Session) ruleOf(ctx context.Context, child engine.Table, key ForeignKey) (rule fit.ForeignKey, canTest bool) {
	parent, err := s.Table(ctx, key.Parent.Name)
	if err != nil {
		return rule, false
	}
	fields, hasOwn := fieldsOf(child, key.ChildColumns)
	parentFields, hasParent := fieldsOf(parent, key.ParentColumns)
	areAlike := slices.EqualFunc(fields, parentFields, func(a, b dialect.Field) bool {
		return heldType(a) == heldType(b) || a.Type.IsInteger() && b.Type.IsInteger()
	})
	rule = fit.ForeignKey{
		Parent: parent.SQL, Title: parent.Name, Self: key.isSelf(),
		Columns: Rows{Fields: fields}.Names(), ParentColumns: Rows{Fields: parentFields}.Names(), ParentFields: parentFields,
	}
	return rule, hasOwn && hasParent && areAlike && s.canRead(ctx, key.Parent)
}

// References lists the foreign keys that refer to a table.
func (s *Session) References(ctx context.Context, table engine.Table) (references []engine.Reference, err error) {
	own, err := s.own(ctx, table)
	if err != nil {
		return nil, err
	}
	keys, err := s.remote.KeysTo(ctx, own)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		child, err := s.Table(ctx, key.Child.Name)
		if err != nil {
			return nil, err
		}
		rule, canTest := s.ruleOf(ctx, child, key)
		isCollated := slices.ContainsFunc(rule.ParentFields, func(field dialect.Field) bool { return field.Comparing != "" })
		references = append(references, engine.Reference{
			Child: child.SQL, Title: child.Name, ChildColumns: rule.Columns, Columns: rule.ParentColumns,
			Self: key.isSelf(), Cascades: key.Cascades, Hidden: !canTest || isCollated || !s.canRead(ctx, key.Child),
		})
	}
	return references, nil
}
