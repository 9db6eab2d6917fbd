package trino

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// place is a table's full name.
type place struct {
	schema
	table string
}

func (p place) sql() string { return p.schema.sql() + "." + dialect.Name(p.table) }

// locate reads name, schema.name or catalog.schema.name.
func (s *Session) locate(written string) place {
	first, rest := engine.SplitName(strings.ToLower(written))
	if first == "" {
		return place{s.home, rest}
	}
	if second, name := engine.SplitName(rest); second != "" && s.connectors[first] != "" {
		return place{schema{first, second}, name}
	}
	return place{schema{s.home.catalog, first}, rest}
}

// description is what Trino says of a table or view.
type description struct {
	exists, view bool
	fields       []dialect.Field
	// comment is people's own part of the comment, and properties the WITH clause.
	comment, properties string
	// annotated is true when some column has a comment or NOT NULL.
	annotated bool
	// invoker is true for a view that runs with its reader's rights.
	invoker bool
}

const (
	quotedText = `'(?:[^']|'')*'`
	quotedName = `"(?:[^"]|"")*"`
	// unquoted skips over SQL, and stops only outside quotes.
	unquoted = `(?:[^'"]|` + quotedText + `|` + quotedName + `)*?`
)

// The parts of SHOW CREATE.
var (
	tableDefinition = regexp.MustCompile(`(?s)^(` + unquoted + `)\n\)(?:\nCOMMENT (` + quotedText + `))?(\nWITH \(.*)?$`)
	viewDefinition  = regexp.MustCompile(`(?s)^` + unquoted + `(?: COMMENT (` + quotedText + `))?(?: SECURITY (\w+))? AS\n`)
	annotation      = regexp.MustCompile(`^` + unquoted + ` (?:NOT NULL|COMMENT ')`)
)

func unquote(literal string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(literal, "'"), "'"), "''", "'")
}

func (s *Session) describe(ctx context.Context, at place) (description, error) {
	if known, ok := s.described[at]; ok {
		return known, nil
	}
	d, err := s.readDefinition(ctx, at)
	if err == nil && d.exists {
		d.fields, err = s.Fields(ctx, "SELECT * FROM "+at.sql())
	}
	if err != nil {
		return d, err
	}
	d.comment = recall(d.comment, d.fields)
	s.described[at] = d
	return d, nil
}

func (s *Session) readDefinition(ctx context.Context, at place) (description, error) {
	texts, err := engine.Texts(ctx, s, "SHOW CREATE TABLE "+at.sql())
	var absent *engine.AbsentError
	var refused *failure
	switch {
	case errors.As(err, &absent):
		return description{}, nil
	case errors.As(err, &refused) && strings.Contains(refused.message, "is a materialized view"):
		return description{exists: true, view: true}, nil
	case errors.As(err, &refused) && strings.Contains(refused.message, "is a view"):
		if texts, err = engine.Texts(ctx, s, "SHOW CREATE VIEW "+at.sql()); err != nil {
			return description{}, err
		}
		d := description{exists: true, view: true}
		if parts := viewDefinition.FindStringSubmatch(texts[0]); parts != nil {
			d.comment, d.invoker = unquote(parts[1]), parts[2] == "INVOKER"
		}
		return d, nil
	case err != nil:
		return description{}, err
	}
	// A definition that is not understood may hold anything, so it counts as annotated and is never replaced.
	d := description{exists: true, annotated: true}
	if parts := tableDefinition.FindStringSubmatch(texts[0]); parts != nil {
		d.annotated, d.comment, d.properties = annotation.MatchString(parts[1]), unquote(parts[2]), parts[3]
	}
	return d, nil
}

// Table looks up a table or view, in any letter case.
func (s *Session) Table(ctx context.Context, written string) (engine.Table, error) {
	at := s.locate(written)
	d, err := s.describe(ctx, at)
	return engine.Table{Name: written, SQL: at.sql(), Exists: d.exists, View: d.view, Fields: slices.Clone(d.fields)}, err
}

// Tables lists the tables and views of the address's schema. A catalog may have too many to list.
func (s *Session) Tables(ctx context.Context) ([]string, error) {
	var names []string
	err := s.Query(ctx, "SHOW TABLES FROM "+s.home.sql(), func(row model.Row) error {
		switch name := row[0].Text; {
		case scratchName.MatchString(name):
		case strings.Contains(name, "."):
			names = append(names, s.home.name+"."+name)
		default:
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

var errNoRoutines = errors.New("procedure steps are not available on Trino, whose procedures return nothing. Call a function in an expression")

// Routines lists nothing.
func (*Session) Routines(context.Context) ([]string, error) { return nil, nil }

// Routine is refused.
func (*Session) Routine(context.Context, string, []model.Type) (engine.Routine, error) {
	return engine.Routine{}, errNoRoutines
}

// Call is refused.
func (*Session) Call(context.Context, engine.Routine, string) (string, error) {
	return "", errNoRoutines
}
