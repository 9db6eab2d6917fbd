package trino

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

var (
	quoteName  = dialect.Trino.Name
	quoteNames = dialect.Trino.NameList
)

// place is a table's full name.
type place struct {
	schema
	table string
}

func (p place) sql() string { return p.schema.sql() + "." + quoteName(p.table) }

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
	// features are its column comments, NOT NULL and layout.
	features []string
	// required names the columns that are NOT NULL.
	required []string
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
	annotation      = regexp.MustCompile(`(?m)^   (` + quotedName + `|\w+) [^'\n]*?( NOT NULL)?( COMMENT ` + quotedText + `)?,?$`)
	layout          = regexp.MustCompile(`(?m)^   (?:partitioning|sorted_by) = .*[^,\n]`)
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
			d.comment = unquote(parts[1])
			d.invoker = parts[2] == "INVOKER"
		}
		return d, nil
	case err != nil:
		return description{}, err
	}
	parts := tableDefinition.FindStringSubmatch(texts[0])
	if parts == nil {
		return description{exists: true, features: []string{"a definition that weft cannot read"}}, nil
	}
	d := description{exists: true, comment: unquote(parts[2]), properties: parts[3]}
	for _, column := range annotation.FindAllStringSubmatch(parts[1], -1) {
		if column[2] != "" {
			d.features = append(d.features, "NOT NULL on "+column[1])
			d.required = append(d.required, strings.ReplaceAll(strings.Trim(column[1], `"`), `""`, `"`))
		}
		if column[3] != "" {
			d.features = append(d.features, "the comment on "+column[1])
		}
	}
	for _, setting := range layout.FindAllString(d.properties, -1) {
		d.features = append(d.features, strings.TrimSpace(setting))
	}
	return d, nil
}

// Definition describes a table or view that exists.
func (s *Session) Definition(ctx context.Context, table engine.Table) (engine.Definition, error) {
	d, err := s.describe(ctx, s.locate(table.Name))
	definition := engine.Definition{Features: d.features}
	required := model.NewNames(d.required)
	for _, field := range d.fields {
		if required.Taken(field.Name) {
			definition.Required = append(definition.Required, field.Name)
		}
	}
	return definition, err
}

// References lists nothing, since Trino has no foreign keys.
func (*Session) References(context.Context, engine.Table) ([]engine.Reference, error) {
	return nil, nil
}

// Views lists the views of the address's schema.
func (s *Session) Views(ctx context.Context) ([]engine.View, error) { return s.viewsIn(ctx, s.home) }

func (s *Session) viewsIn(ctx context.Context, in schema) ([]engine.View, error) {
	return engine.ViewsOf(ctx, s, fmt.Sprintf("SELECT table_name, view_definition FROM %s.information_schema.views WHERE table_schema = %s",
		quoteName(in.catalog), dialect.Literal(in.name)))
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
