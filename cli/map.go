package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"weft/engine/datafile"
	"weft/model"
	"weft/runner"
)

func (a *app) mapCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "map SOURCE TARGET",
		Short: "Print a workflow that maps a source onto an existing target",
		Long: `Match the columns of a data file or table to those of an existing one, and print a workflow that appends to it.
Doubtful matches are left out, and listed in its comments. Nothing is written.`,
		Example: `  weft map supplier.csv products.csv > load.weft.yaml
  weft map --db postgres://localhost/shop supplier.csv products --json
  weft map orders orders --connection shop --target-connection warehouse`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("map needs a source and a target, each a data file or a table")
			}
			return nil
		},
	}
	a.addJSONFlag(command)
	a.addConnectionFlag(command, &a.connection, "connection", "has the table SOURCE")
	a.addConnectionFlag(command, &a.targetConnection, "target-connection", "has the table TARGET")
	command.RunE = func(command *cobra.Command, args []string) error {
		for _, name := range args {
			if datafile.IsWorkflow(name) {
				return fmt.Errorf("%s is a workflow. Name a data file or a table", name)
			}
		}
		mapping, err := withRunner(a, ".", func(r *runner.Runner) (runner.Mapping, error) {
			return r.MapOnto(command.Context(), runner.MapRequest{
				Source: sourceName(args[0]), Connection: a.connection, Target: sourceName(args[1]), TargetConnection: a.targetConnection,
			})
		})
		if err != nil {
			return err
		}
		a.printNotes(mapping.Notes)
		if a.json {
			return a.out.printJSON(mapping)
		}
		return a.printMapping(mapping)
	}
	return command
}

func (a *app) printMapping(mapping runner.Mapping) error {
	step, remarks := mapping.Step, mappingRemarks(mapping)
	if len(step.TargetColumns) == 0 {
		return fmt.Errorf("no column of %s surely matches one of %s. To choose them yourself, run weft %[1]s --target %[2]s%s",
			step.Source, step.Target, flagIfSet("connection", step.Connection)+flagIfSet("target-connection", step.TargetConnection))
	}
	text, err := model.NewDocument().Render(model.Workflow{Variables: a.variables.Pairs, Steps: []model.Step{step}})
	if err != nil {
		return err
	}
	for _, remark := range remarks {
		a.out.write("# " + model.Printable(remark) + "\n")
	}
	a.out.write(a.out.verbatim(string(text)))
	var required []string
	for _, column := range mapping.Matches {
		if column.Source == nil && column.Required {
			required = append(required, column.Target)
		}
	}
	if len(required) > 0 {
		a.printNotes([]runner.Note{{
			Warning: true, Source: step.Target,
			Message: "nothing fills the required " + strings.Join(required, ", ") + ". Add to target_columns before a run.",
		}})
	}
	return nil
}

func flagIfSet(flag, value string) string {
	if value == "" {
		return ""
	}
	return " --" + flag + " " + shellWord(value)
}

// mappingRemarks says what a person has to look at before the workflow is run.
func mappingRemarks(mapping runner.Mapping) []string {
	var required, optional []string
	for _, column := range mapping.Matches {
		if column.Source != nil {
			continue
		}
		text := column.Target
		for i, offer := range column.Offers {
			text += fmt.Sprintf("%s %s (%s)", []string{": perhaps", " or"}[min(i, 1)], offer.Source, offer.Reason)
		}
		if column.Required {
			required = append(required, "  "+text)
		} else {
			optional = append(optional, "  "+text)
		}
	}
	step := mapping.Step
	target := model.OnConnection(step.Target, step.TargetConnection)
	remarks := []string{fmt.Sprintf("Matched %d of the %s of %s.", len(step.TargetColumns), count(len(mapping.Matches), "column"), target)}
	if len(required) > 0 {
		remarks = append(append(remarks, "Required, and not filled:"), required...)
	}
	if len(optional) > 0 {
		remarks = append(append(remarks, "Left to the target's default, or NULL:"), optional...)
	}
	if len(mapping.Unused) > 0 {
		remarks = append(remarks, "Not read: "+strings.Join(mapping.Unused, ", "))
	}
	return remarks
}
