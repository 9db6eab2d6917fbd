package model

import (
	"cmp"
	"reflect"
)

// StepKind says how a step reads its rows. The empty kind is Extract.
type StepKind string

// The kinds of step.
const (
	Extract   StepKind = "extract"
	SQL       StepKind = "sql"
	Join      StepKind = "join"
	Lookup    StepKind = "lookup"
	Union     StepKind = "union"
	Compare   StepKind = "compare"
	Normalize StepKind = "normalize"
	Procedure StepKind = "procedure"
)

var kindSpecs = []KindSpec{
	{Name: Extract, Inputs: OneSource},
	{Name: SQL, Key: KeySQL, Inputs: NoSource, OwnSQL: true},
	{Name: Join, Key: KeySources, Inputs: MatchedSources},
	{Name: Lookup, Key: KeySources, Inputs: MatchedSources, KeepsRows: true},
	{Name: Union, Key: KeySources, Inputs: StackedSources, Unlisted: true},
	{Name: Compare, Key: KeySources, Inputs: StackedSources, Unlisted: true, Compares: true},
	{Name: Normalize, Key: KeyNormalize, Inputs: OneSource, Adds: unpivotedColumns},
	{Name: Procedure, Key: KeyProcedure, Options: []Setting{KeyArguments}, Inputs: OptionalSource, Unlisted: true, SideEffects: true},
}

// KindSpec is what the program knows of a kind of step, apart from its reader and its form.
type KindSpec struct {
	Name StepKind
	// Key is the setting that says what the kind reads. A kind that does not have it refuses it.
	Key Setting
	// Options are further settings that only this kind reads.
	Options []Setting
	Inputs  InputForm
	// Adds, if set, lists the columns that the kind adds to those of its source.
	Adds func(Step) []AddedColumn
	// Unlisted is true when the step's own rows read columns that source_columns need not list.
	Unlisted bool
	// KeepsRows is true when matching gives exactly one row for each of the first table's.
	KeepsRows bool
	// Compares is true when the kind gives the differences between two tables, whose rows it pairs by keys.
	Compares bool
	// OwnSQL is true when the user writes the query, which may then name any table.
	OwnSQL bool
	// SideEffects is true when reading the rows may change the database, so that it must happen exactly once.
	SideEffects bool
}

// InputForm says how a kind of step names its tables.
type InputForm int

// The forms of input.
const (
	// OneSource is the table in source.
	OneSource InputForm = iota
	// OptionalSource is the table in source, or without it one empty row.
	OptionalSource
	// NoSource leaves it to the kind's own setting.
	NoSource
	// MatchedSources are the entries of sources, side by side. The step's rows say whose column they read.
	MatchedSources
	// StackedSources are the entries of sources, whose columns pair by name. Each has rows of its own.
	StackedSources
)

// AddedColumn is a column that a kind of step makes.
type AddedColumn struct {
	Name string
	// From names the source's columns that it replaces, whose type it has. Without them DType is its type.
	From  []string
	DType string
}

// StepKinds lists every kind.
var StepKinds = func() []StepKind {
	kinds := make([]StepKind, len(kindSpecs))
	for i, spec := range kindSpecs {
		kinds[i] = spec.Name
	}
	return kinds
}()

// Spec returns the kind's record. A kind that does not exist reads one source, and a check refuses it.
func (k StepKind) Spec() KindSpec {
	name := cmp.Or(k, Extract)
	for _, spec := range kindSpecs {
		if spec.Name == name {
			return spec
		}
	}
	return KindSpec{Name: name}
}

// Spec returns the record of the step's kind.
func (s Step) Spec() KindSpec { return s.Kind.Spec() }

// Matches reports whether the kind puts its tables side by side, as a join does.
func (k KindSpec) Matches() bool { return k.Inputs == MatchedSources }

// Stacks reports whether the kind lines up its tables' columns by name, as a union does.
func (k KindSpec) Stacks() bool { return k.Inputs == StackedSources }

// NeedsNoSource reports whether the kind's own setting can give rows without a table.
func (k KindSpec) NeedsNoSource() bool { return k.Inputs == NoSource || k.Inputs == OptionalSource }

// ReadsUnlisted reports whether the rows of an input read columns that only a check can list.
// Input 0 is the step's own rows.
func (s Step) ReadsUnlisted(input int) bool { return input == 0 && s.Spec().Unlisted }

// HasSources reports whether the step reads the list in sources.
func (s Step) HasSources() bool {
	spec := s.Spec()
	return spec.Matches() || spec.Stacks()
}

// Inputs returns the tables that the step reads, whichever way its kind names them.
func (s Step) Inputs() []Input {
	if s.HasSources() {
		return s.Sources
	}
	return []Input{{
		Source: s.Source, Connection: s.Connection, Alias: s.SourceAlias, SourceOptions: s.SourceOptions, SourceColumns: s.SourceColumns,
	}}
}

// AddedColumns lists what the step's kind adds to the columns of its source.
func (s Step) AddedColumns() []AddedColumn {
	if adds := s.Spec().Adds; adds != nil {
		return adds(s)
	}
	return nil
}

// StrayKey is a setting that the step has, and that only other kinds read.
type StrayKey struct {
	Key Setting
	// Kinds names those kinds, as in "join, lookup or union".
	Kinds string
}

// StrayKeys lists the step's settings that belong to other kinds, in the order of the file.
func (s Step) StrayKeys() []StrayKey {
	var stray []StrayKey
	for _, name := range keysOf(reflect.TypeFor[Step]()).names {
		key := Setting(name)
		if kinds := kindsReading(key); len(kinds) > 0 && key != s.Spec().Key && s.Has(key) {
			stray = append(stray, StrayKey{Key: key, Kinds: EitherOf(kinds)})
		}
	}
	return stray
}

func kindsReading(key Setting) []string {
	var kinds []string
	for _, spec := range kindSpecs {
		if spec.Key == key {
			kinds = append(kinds, string(spec.Name))
		}
	}
	return kinds
}

// WithoutKind returns the step as an extract, without the settings that only some kinds read.
func (s Step) WithoutKind() Step {
	s.Kind = ""
	for _, spec := range kindSpecs {
		for _, key := range spec.keys() {
			s.field(key).SetZero()
		}
	}
	return s
}

// KindSettings returns a step with only the settings that are its kind's own.
func (s Step) KindSettings() Step {
	var own Step
	for _, key := range s.Spec().keys() {
		own.field(key).Set(s.field(key))
	}
	return own
}

func (k KindSpec) keys() []Setting {
	if k.Key == "" {
		return k.Options
	}
	return append([]Setting{k.Key}, k.Options...)
}

// Has reports whether one of the step's own settings is set.
func (s Step) Has(key Setting) bool {
	field := s.field(key)
	if field.Kind() == reflect.Slice {
		return field.Len() > 0
	}
	return field.IsValid() && !field.IsZero()
}

// field returns the zero Value for a key that is not one of a step's.
func (s *Step) field(key Setting) reflect.Value {
	i, ok := keysOf(reflect.TypeFor[Step]()).fields[string(key)]
	if !ok {
		return reflect.Value{}
	}
	return reflect.ValueOf(s).Elem().Field(i)
}
