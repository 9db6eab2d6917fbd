package runner

import (
	"errors"
	"slices"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// CheckOverwrite refuses columns that a table cannot take without being made anew.
func (c *catalog) CheckOverwrite(output plan.Output, step int, columns []model.Column) error {
	if c.rebuiltBefore(output.Target, step) {
		return nil
	}
	_, err := c.Overwrite(output, columns)
	var refusal *plan.TargetError
	if errors.As(err, &refusal) {
		return err
	}
	// A table that cannot be asked now is passed over.
	return nil
}

// Target describes a table or file whose columns an output must suit. One that cannot be asked now is passed over.
func (c *catalog) Target(output plan.Output, step int) *plan.Target {
	if output.Target.Kind == plan.InFile {
		return c.appendedFile(output, step)
	}
	if output.Rebuild || output.View || c.rebuiltBefore(output.Target, step) {
		return nil
	}
	table, definition, err := c.DefinedTable(output.Target)
	if err != nil || !table.Exists || table.View {
		return nil
	}
	// A bare table takes the columns of whatever overwrites it.
	isBare := len(engine.RebuildLoses(table, definition, nil)) == 0
	if isBare && (output.Mode == model.Overwrite || c.overwrittenBefore(output.Target, step)) {
		return nil
	}
	return &plan.Target{Name: output.Target.Title(), Fields: table.Fields, Rules: definition.Rules}
}

func (c *catalog) overwrittenBefore(target plan.Location, step int) bool {
	return slices.ContainsFunc(c.writesTo(target, step), func(w write) bool { return w.Mode == model.Overwrite })
}

func (c *catalog) appendedFile(output plan.Output, step int) *plan.Target {
	format, _ := datafile.FormatFor(output.Target.Name, c.workflow.Steps[step].TargetOptions.Format)
	if output.Mode != model.Append || !format.HasHeader || c.overwrittenBefore(output.Target, step) {
		return nil
	}
	file, _ := c.TargetFile(output.Target, output.Options(c.workflow.Steps[step].TargetOptions))
	if file == nil {
		return nil
	}
	return &plan.Target{Name: output.Target.String(), Fields: dialect.FieldsOf(file.Columns), TakesAnyType: !format.IsTyped()}
}

// PrimaryKey names the columns of a table's primary key.
func (c *catalog) PrimaryKey(at plan.Location) ([]string, error) {
	if at.Kind != plan.InDatabase {
		return nil, nil
	}
	_, definition, err := c.DefinedTable(at)
	return definition.PrimaryKey, err
}
