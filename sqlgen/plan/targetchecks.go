package plan

import (
	"errors"
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
)

// checkAgainst finds what a target would refuse whatever the rows hold.
func (m *mapper) checkAgainst(bound *BoundStep, output Output, target *Target) {
	names := model.NewNames(model.ColumnNames(dialect.Columns(target.Fields)))
	written := model.NewNames(model.ColumnNames(bound.columnsOf(output)))
	unwritten := slices.DeleteFunc(slices.Clone(names.List()), written.Taken)
	for _, c := range bound.written() {
		problem := model.Problem{Severity: model.Error, Column: c.name, Table: target.Name}
		switch i, found := names.Find(c.name); {
		case output.Mode == model.Overwrite && (!found || slices.Contains(target.Generated, target.Fields[i].Name)):
			// checkDefinition has reported these.
			continue
		case !found:
			problem.Code = model.NotInTarget
			problem.Suggestion = model.Nearest(c.name, unwritten)
			problem.Message = lacksColumn(target.Name, c.name, problem.Suggestion)
		case slices.Contains(target.Generated, target.Fields[i].Name):
			problem.Code = model.Invalid
			problem.Message = fmt.Sprintf("%s computes its column %s itself, so the step cannot write it. Remove it from the step", target.Name, c.name)
		case !target.TakesAnyType && doubtOfStoring(c.doubts, target.Fields[i]) != "":
			problem.Code = model.OpenQuestion
			problem.Message = c.doubts.Conversion
		default:
			problem.Code = model.WrongType
			problem.Message = m.whyNoFit(c, target, target.Fields[i])
		}
		if problem.Message != "" {
			m.report(m.placeOf(c, output), problem)
		}
	}
	if !m.open || !m.generatesColumns() {
		m.checkRequired(output, target, unwritten)
	}
}

func (m *mapper) placeOf(c *targetColumn, output Output) model.Place {
	if c.listed == 0 {
		return output.placeIn(m.step)
	}
	return c.at(model.KeyTarget)
}

func lacksColumn(target, column, nearest string) string {
	if nearest == "" {
		return fmt.Sprintf("%s has no column %s. Rename it to one of the target's, or remove it from the step", target, column)
	}
	return fmt.Sprintf("%s has no column %s. Did you mean %s?", target, column, nearest)
}

// doubtOfStoring is the question that must be answered before a column goes into a field, or is empty.
func doubtOfStoring(doubts model.Doubts, field dialect.Field) string {
	if field.Type.Is(model.Text) {
		return ""
	}
	return doubts.Conversion
}

// fitTo matches the rows' columns, which a statement has under some names, with a target's.
func (r Rows) fitTo(target Target, names []string) (fit.Fit, error) {
	fitted, err := fit.Under(r.dialect, r.Columns, names, target.Fields)
	for i, name := range fitted.Names {
		if doubt := doubtsAt(r.doubts, i); doubt.Conversion != "" && doubtOfStoring(doubt, target.field(name)) != "" {
			return fitted, errors.New(doubt.Conversion)
		}
	}
	return fitted, err
}

// whyNoFit says why a column's type cannot become a field's, or is empty.
func (m *mapper) whyNoFit(c *targetColumn, target *Target, field dialect.Field) string {
	if target.TakesAnyType || c.dtype.Kind == model.Unknown {
		return ""
	}
	if _, err := fit.New(m.dialect, []model.Column{{Name: field.Name, Type: c.dtype}}, []dialect.Field{field}); err != nil {
		return fmt.Sprintf("cannot write to %s: %v", target.Name, err)
	}
	return ""
}

// checkRequired reports the columns that a new row must fill. A write that may only update rows need not fill them.
func (m *mapper) checkRequired(output Output, target *Target, unwritten []string) {
	if target.MendsInserts || output.Mode == model.Strategy {
		return
	}
	for _, column := range unwritten {
		if !target.Needs(column) {
			continue
		}
		problem := model.Problem{Code: model.UnfilledColumn, Severity: model.Error, Column: column, Table: target.Name}
		problem.Message = fmt.Sprintf("%s requires %s, and the step does not fill it. Add a column of that name", target.Name, column)
		if output.Mode == model.Upsert {
			problem.Severity = model.Warning
			problem.Message = fmt.Sprintf("%s requires %s, and the step does not fill it. It can update rows, but not add any", target.Name, column)
		}
		m.report(output.placeIn(m.step), problem)
	}
}
