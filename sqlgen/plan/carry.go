package plan

import (
	"regexp"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
)

// carriedRows makes a row for each column that the step does not name.
func (p *Pass) carriedRows(rows []*row, names *model.Names) []*row {
	def := p.def
	if !def.CarryColumns {
		return nil
	}
	rename := p.carryRenamer()
	if _, err := model.ParseType(def.CarryDType); err != nil && def.CarryDType != "" {
		p.invalid("carry_dtype", "%v", err)
		return nil
	}
	if !oneOf(p, p.at("carry_agg"), def.CarryAgg, model.Aggs) || def.Aggregate && def.CarryExpression == "" {
		return nil
	}
	named := p.namedSourceColumns(rows)
	var carried []*row
	for _, table := range p.tables {
		for _, column := range table.Columns() {
			if !named[column] {
				carried = append(carried, p.carriedRow(column, names.AddFree(rename(column.Name))))
			}
		}
	}
	if len(carried) == 0 && def.CarryExpression != "" {
		// With no column to try it on, the expression is still checked.
		scope := p.rowScope(p.carriedRow(&bind.Column{SQL: "NULL"}, ""), &bind.Table{Names: []string{"result"}, Open: true, Fallback: true})
		v, problems := scope.Bind(def.CarryExpression)
		p.accept(p.at("carry_expression"), v, problems)
	}
	return carried
}

func (p *Pass) namedSourceColumns(rows []*row) map[*bind.Column]bool {
	named, before := p.listedSourceColumns(), len(p.problems)
	for _, r := range rows {
		if r.def.Source != "" {
			table, name := p.locate(p.tables, r.def.Source, r.place)
			named[table.Find(name)] = true
		}
	}
	// The rows report their own problems when they are bound.
	p.problems = p.problems[:before]
	return named
}

func (p *Pass) carriedRow(column *bind.Column, name string) *row {
	r := &row{
		def:  model.TargetColumn{Expression: p.def.CarryExpression, DType: p.def.CarryDType, Agg: p.def.CarryAgg},
		name: name, source: column, place: p.at("carry_expression"), ownType: true,
		named: map[string]bind.Value{"__column__": bind.ColumnValue(column)},
	}
	// A count or a mean is not of the column's own type.
	switch p.def.AggOf(r.def) {
	case "", model.Group, model.DontGroup, model.Sum, model.First, model.Last, "min", "max", "mode":
		if r.def.DType == "" && column.Type.Kind != model.Unknown {
			r.fixedType = &column.Type
		}
	}
	return r
}

var groupReference = regexp.MustCompile(`\\([0-9])|\\g<(\w+)>`)

// carryRenamer returns the function that gives each carried column, in order, its name.
func (p *Pass) carryRenamer() func(string) string {
	same := func(name string) string { return name }
	def := p.def.CarryRename
	if def == nil || def.Pattern == "" {
		return same
	}
	pattern, err := regexp.Compile(def.Pattern)
	var keep *regexp.Regexp
	if err == nil && def.Keep != "" {
		keep, err = regexp.Compile(def.Keep)
	}
	if err != nil {
		p.invalid("carry_rename", "carry_rename has a wrong regular expression: %v", err)
		return same
	}
	for _, reference := range groupReference.FindAllStringSubmatch(def.Replacement, -1) {
		if group, _ := strconv.Atoi(reference[1]); group > pattern.NumSubexp() {
			p.invalid("carry_rename", "the replacement uses %s, but the pattern has %d groups", reference[0], pattern.NumSubexp())
		}
	}
	template := groupReference.ReplaceAllString(strings.ReplaceAll(def.Replacement, "$", "$$"), "$${$1$2}")
	index, limit := valueOr(def.Start, 1), int(valueOr(def.Max, 0))
	if limit <= 0 {
		limit = -1
	}
	return func(name string) string {
		matches := pattern.FindAllStringSubmatchIndex(name, limit)
		if matches == nil || keep != nil && keep.MatchString(name) {
			return name
		}
		numbered := strings.ReplaceAll(template, "__index__", strconv.FormatInt(index, 10))
		index++
		var renamed []byte
		end := 0
		for _, match := range matches {
			renamed, end = pattern.ExpandString(append(renamed, name[end:match[0]]...), numbered, name, match), match[1]
		}
		return nonBlank(string(renamed) + name[end:])
	}
}

// nonBlank gives a generated column a name where its own came out empty.
func nonBlank(name string) string {
	if strings.TrimSpace(name) == "" {
		return "(empty)"
	}
	return name
}

func valueOr[T any](set *T, otherwise T) T {
	if set == nil {
		return otherwise
	}
	return *set
}
