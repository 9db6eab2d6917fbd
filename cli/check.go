package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"weft/model"
	"weft/runner"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "check FILE",
		Short:             "List a workflow's problems",
		Long:              "Check a workflow against its tables as they are now. Nothing is changed.",
		Args:              oneArgument("a workflow file"),
		ValidArgsFunction: completeWorkflows,
	}
	a.addJSONFlag(command)
	strict := command.Flags().Bool("strict", false, "fail on warnings too")
	command.RunE = func(command *cobra.Command, args []string) error {
		var broken *model.FileError
		if err := a.load(args[0]); errors.As(err, &broken) {
			return a.reportCheck([]model.Problem{broken.Problem()}, *strict)
		} else if err != nil {
			return err
		}
		report, err := withRunner(a, a.dir(), func(r *runner.Runner) (runner.Report, error) {
			return r.Check(command.Context(), a.doc.Workflow)
		})
		if err != nil {
			a.printProblems(a.err, a.doc.Problems)
			return err
		}
		return a.reportCheck(a.doc.AllProblems(report.Problems), *strict)
	}
	return command
}

func (a *app) reportCheck(problems []model.Problem, strict bool) error {
	errorCount := 0
	for _, problem := range problems {
		if problem.Severity == model.Error {
			errorCount++
		}
	}
	switch {
	case a.json:
		if err := a.out.printJSON(runner.Report{Problems: problems}); err != nil {
			return err
		}
	case len(problems) == 0:
		a.out.printf("%s: no problems\n", model.Printable(a.path))
	default:
		a.printProblems(a.out, problems)
		a.out.printf("%s, %s\n", count(errorCount, "error"), count(len(problems)-errorCount, "warning"))
	}
	if errorCount > 0 || strict && len(problems) > 0 {
		return errReported
	}
	return nil
}
