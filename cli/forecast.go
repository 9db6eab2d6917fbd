package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"weft/model"
	"weft/runner"
)

// forecastOutcome has the forecasts up to the first step that could not be made.
type forecastOutcome struct {
	Forecasts []runner.Forecast `json:"forecasts"`
	failure
}

// forecast says what a run would do, and fails where it would.
func (a *app) forecast(ctx context.Context, path string, request runner.RunRequest) error {
	workflow, err := a.open(path)
	if err != nil {
		return err
	}
	outcome := forecastOutcome{}
	outcome.Forecasts, err = withRunner(a, a.dir(), func(r *runner.Runner) ([]runner.Forecast, error) {
		return r.ForecastRun(ctx, workflow, request)
	})
	stops := false
	for _, forecast := range outcome.Forecasts {
		stops = stops || runner.Stops(forecast.Findings)
		if !a.json {
			a.printForecast(forecast)
		}
	}
	if stops && err == nil {
		err = errors.New("the run would stop")
	}
	if err != nil {
		outcome.failure = a.describe(ctx, err)
	}
	if a.json {
		return errors.Join(err, a.out.printJSON(outcome))
	}
	return err
}

func (a *app) printForecast(forecast runner.Forecast) {
	mark, verdict := a.out.paint(green, "✓"), "no rule stops it"
	switch {
	case runner.Stops(forecast.Findings):
		mark, verdict = a.out.paint(red, "✗"), "it would stop"
	case forecast.Rejected > 0:
		verdict = count(forecast.Rejected, "row") + " would be rejected"
	}
	a.out.printf("%s %s: %s\n", mark, a.out.paint(bold, model.Printable(forecast.Step)), verdict)
	if !runner.Stops(forecast.Findings) {
		printChanges(a.out, forecast.Changes)
	}
	printFindings(a.out, "    ", forecast.Findings)
	if len(forecast.Untested) > 0 {
		a.out.printf("    only a run can test %s\n", model.Printable(strings.Join(forecast.Untested, ", ")))
	}
}

func printChanges(to *screen, c *runner.Changes) {
	if c != nil {
		to.printf("    %s inserted, %s updated, %s deleted, %s rejected, %s found no row\n",
			grouped(c.Inserted), grouped(c.Updated), grouped(c.Deleted), grouped(c.Rejected), grouped(c.Unmatched))
	}
}

func printFindings(to *screen, indent string, findings []runner.Finding) {
	for _, finding := range findings {
		label := map[model.OnFail]string{
			model.Stop: to.paint(red, "stops a run:"), model.Warn: to.paint(yellow, "warning:"), model.Reject: to.paint(yellow, "rejected:"),
		}[finding.OnFail]
		lines := append([]string{fmt.Sprintf("%s %s", label, model.Printable(finding.Message))}, finding.ExampleLines("  ")...)
		for _, line := range lines {
			to.printf("%s%s\n", indent, line)
		}
	}
}
