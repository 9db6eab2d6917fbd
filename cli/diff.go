package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"weft/runner"
)

func (a *app) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff BEFORE AFTER",
		Short: "Print the differences between two files or tables",
		Long: `Print a row for each key that was added or removed, and for each cell that changed.
The exit status is 0 if the two hold the same rows and columns, and 1 if they differ or cannot be compared.`,
		Example: `  weft diff monday.csv tuesday.csv --keys id
  weft diff --db postgres://localhost/shop stock counted.xlsx --keys shop,sku --format csv
  weft diff orders orders --before-connection shop --after-connection warehouse`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("diff takes two data files or tables, the one before and the one after, but got %d", len(args))
			}
			return nil
		},
	}
	keys := command.Flags().StringSlice("keys", nil, "the `COLUMNS` that identify a row (default: a table's primary key)")
	var request runner.DiffRequest
	a.addConnectionFlag(command, &request.BeforeConnection, "before-connection", "has the table BEFORE")
	a.addConnectionFlag(command, &request.AfterConnection, "after-connection", "has the table AFTER")
	limit := a.addRowFlags(command)
	*limit = 0
	command.Flags().Lookup("limit").DefValue = limit.String()
	command.RunE = func(command *cobra.Command, args []string) error {
		request.Before, request.After = sourceName(args[0]), sourceName(args[1])
		request.Keys, request.Limit = *keys, int(*limit)
		found, err := withRunner(a, ".", func(r *runner.Runner) (runner.Difference, error) { return r.Diff(command.Context(), request) })
		if _, lacksKeys := errors.AsType[*runner.NoKeysError](err); lacksKeys {
			return usageError{fmt.Errorf("%w. Name the columns that identify a row, as in --keys id", err)}
		}
		if err := a.printResult(found.Result, err); err != nil {
			return err
		}
		if found.Differ {
			return errReported
		}
		return nil
	}
	return command
}
