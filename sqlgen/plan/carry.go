package plan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
)

// carriedColumnName is what carry_expression calls the column that it is applied to.
const carriedColumnName = "__column__"

// carriedColumns makes a target column of each source column that the step does not name.
func carriedColumns(b *binder, listed []*targetColumn, names *model.Names) []*targetColumn {
	def := b.def
	if !def.CarryColumns {
		return nil
	}
	renamer := newRenamer(b)
	if _, err := model.ParseType(def.CarryDType); err != nil && def.CarryDType != "" {
		b.invalid(model.KeyCarryDType, "%v", err)
		return nil
	}
	if !oneOf(b, b.at(model.KeyCarryAgg), def.CarryAgg, model.Aggs) || def.Aggregate && def.CarryExpression == "" {
		return nil
	}
	var carried []*targetColumn
	for _, column := range unnamedColumns(b, listed) {
		carried = append(carried, carriedColumn(b, column.Bare(), names.AddFree(renamer.rename(column.Name))))
	}
	if len(carried) == 0 && def.CarryExpression != "" {
		// With no column to try it on, the expression is still checked.
		standIn := carriedColumn(b, &bind.Column{SQL: "NULL"}, "")
		result := &bind.Table{Names: []string{resultName}, Open: true, Fallback: true}
		b.expression(b.columnScope(standIn, result), def.CarryExpression, standIn.place)
	}
	return carried
}

// unnamedColumns returns the source's columns that neither source_columns nor a listed column's source names.
func unnamedColumns(b *binder, listed []*targetColumn) []*bind.Column {
	named := b.source.savedColumns()
	before := len(b.problems)
	for _, c := range listed {
		if c.def.Source != "" {
			table, name := b.splitSource(b.source.bindTables(), c.def.Source, c.place)
			named[table.Find(name)] = true
		}
	}
	// The columns report their own problems when they are bound.
	b.problems = b.problems[:before]
	return slices.DeleteFunc(b.source.allColumns(), func(column *bind.Column) bool { return named[column] })
}

func carriedColumn(b *binder, source *bind.Column, name string) *targetColumn {
	c := &targetColumn{
		def:    model.TargetColumn{Expression: b.def.CarryExpression, DType: b.def.CarryDType, Agg: b.def.CarryAgg},
		name:   name,
		source: source,
		place:  b.at(model.KeyCarryExpression),
		named:  map[string]bind.Value{carriedColumnName: bind.ColumnValue(source)},
	}
	// A count or a mean is not of the column's own type.
	switch b.def.AggOf(c.def) {
	case "", model.Group, model.DontGroup, model.Sum, model.First, model.Last, "min", "max", "mode":
		if c.def.DType == "" && source.Type.Kind != model.Unknown {
			c.fixedType = &source.Type
		}
	}
	return c
}

// renamer applies carry_rename to the carried columns, in order. Without a pattern it changes nothing.
type renamer struct {
	pattern, keep *regexp.Regexp
	template      string
	// index is the next __index__, and limit the most matches to replace in a name, or -1.
	index int64
	limit int
}

var groupReference = regexp.MustCompile(`\\([0-9])|\\g<(\w+)>`)

func newRenamer(b *binder) *renamer {
	def := b.def.CarryRename
	if def == nil || def.Pattern == "" {
		return &renamer{}
	}
	r := &renamer{index: valueOr(def.Start, 1), limit: -1}
	var err error
	r.pattern, err = regexp.Compile(def.Pattern)
	if err == nil && def.Keep != "" {
		r.keep, err = regexp.Compile(def.Keep)
	}
	if err != nil {
		b.invalid(model.KeyCarryRename, "carry_rename has a wrong regular expression: %v", err)
		return &renamer{}
	}
	for _, reference := range groupReference.FindAllStringSubmatch(def.Replacement, -1) {
		if group, _ := strconv.Atoi(reference[1]); group > r.pattern.NumSubexp() {
			b.invalid(model.KeyCarryRename, "the replacement uses %s, but the pattern has %d groups", reference[0], r.pattern.NumSubexp())
		}
	}
	r.template = groupReference.ReplaceAllString(strings.ReplaceAll(def.Replacement, "$", "$$"), "$${$1$2}")
	if limit := valueOr(def.Max, 0); limit > 0 {
		r.limit = int(limit)
	}
	return r
}

func (r *renamer) rename(name string) string {
	if r.pattern == nil {
		return name
	}
	matches := r.pattern.FindAllStringSubmatchIndex(name, r.limit)
	if matches == nil || r.keep != nil && r.keep.MatchString(name) {
		return name
	}
	template := strings.ReplaceAll(r.template, indexName, strconv.FormatInt(r.index, 10))
	r.index++
	var renamed []byte
	end := 0
	for _, match := range matches {
		renamed = append(renamed, name[end:match[0]]...)
		renamed = r.pattern.ExpandString(renamed, template, name, match)
		end = match[1]
	}
	return nonBlank(string(renamed) + name[end:])
}
