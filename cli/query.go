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

func (a *app) previewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "preview FILE",
		Short: "Print the rows of a step, a data file or a table",
		Long:  "Print the rows of a workflow's last step, or of a data file or table. Nothing is written.",
		Example: `  weft preview sales.weft.yaml --step by_region
  weft preview orders.xlsx --limit 0 --format csv`,
		Args: oneArgument("a workflow, a data file or a table"),
	}
	step := addStepFlag(command, "the step's `NAME`, or NAME.route (default: the last step)")
	a.addConnectionFlag(command, &a.connection, "connection", "has the table FILE")
	limit := a.addRowFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		workflow, err := a.openAny(args[0])
		if err != nil {
			return err
		}
		return a.printResult(withRunner(a, a.dir(), func(r *runner.Runner) (runner.Result, error) {
			return r.Preview(command.Context(), workflow, runner.PreviewRequest{Step: *step, Limit: int(*limit), CountLosses: true})
		}))
	}
	return command
}

func (a *app) evalCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "eval EXPRESSION",
		Short: "Evaluate an expression",
		Long:  "Evaluate an expression once, or for each row of a source. Put -- before one that starts with a minus.",
		Example: `  weft eval "func.initcap('north shore')"
  weft eval --source orders.csv "func.sum(table.amount)"`,
		Args:              oneArgument("an expression"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	source := command.Flags().String("source", "", "the data file or table that the expression reads, as `SOURCE`")
	a.addConnectionFlag(command, &a.connection, "connection", "has the table of --source")
	limit := a.addRowFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if a.connection != "" && *source == "" {
			return usageError{errors.New("--connection needs a table in --source")}
		}
		return a.printResult(withRunner(a, ".", func(r *runner.Runner) (runner.Result, error) {
			return r.Eval(command.Context(), args[0], a.input(*source), int(*limit))
		}))
	}
	return command
}

func (a *app) sqlCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "sql FILE",
		Short:             "Print a workflow's SQL",
		Long:              "Print the SQL of a workflow's steps, in the dialect of the engine that --db picks.",
		Args:              oneArgument("a workflow file"),
		ValidArgsFunction: completeWorkflows,
	}
	step := addStepFlag(command, "only the step with this `NAME`")
	command.RunE = func(command *cobra.Command, args []string) error {
		workflow, err := a.openAny(args[0])
		if err != nil {
			return err
		}
		sql, err := withRunner(a, a.dir(), func(r *runner.Runner) (string, error) {
			return r.SQL(command.Context(), workflow, *step)
		})
		if err == nil {
			a.out.write(a.out.verbatim(strings.TrimRight(sql, "\n")) + "\n")
		}
		return err
	}
	return command
}

func (a *app) inspectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "inspect SOURCE",
		Short: "List the columns and types of a data file or table",
		Example: `  weft inspect orders.csv
  weft inspect claims.dat --copybook claims.cpy --encoding ibm037
  weft inspect --db postgres://localhost/shop sales.orders
  weft inspect --connection shop orders`,
		Args: oneArgument("a data file or a table"),
	}
	a.addJSONFlag(command)
	a.addConnectionFlag(command, &a.connection, "connection", "has the table SOURCE")
	options := addLayoutFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if datafile.IsWorkflow(args[0]) {
			return fmt.Errorf("%s is a workflow, not a data file. To see its columns, run weft preview %[1]s", args[0])
		}
		found, err := withRunner(a, ".", func(r *runner.Runner) (runner.Inspection, error) {
			input := a.input(args[0])
			input.SourceOptions = *options
			return r.Inspect(command.Context(), model.Workflow{}, runner.InspectRequest{Input: input})
		})
		if err != nil {
			return err
		}
		a.printNotes(found.Notes)
		if a.json {
			return a.out.printJSON(found)
		}
		a.printInspection(found)
		return nil
	}
	return command
}

func (a *app) printInspection(found runner.Inspection) {
	listing := grid{headings: [][]string{{"column", "type", "example"}}}
	if found.Options.CutsLines() {
		listing.headings[0] = append(listing.headings[0], "start", "width")
	}
	for i, column := range found.Columns {
		var example string
		for _, row := range found.Samples {
			if example == "" {
				example = row[i].Text
			}
		}
		row := model.Row{{Text: column.Name}, {Text: column.Type.String()}, {Text: example}}
		if cut := found.SourceColumns[i]; found.Options.CutsLines() {
			row = append(row, model.Cell{Text: fmt.Sprint(cut.Start)}, model.Cell{Text: fmt.Sprint(cut.Width)})
		}
		listing.rows = append(listing.rows, row)
	}
	listing.print(a.out)
}
