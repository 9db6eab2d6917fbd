package api

import (
	"cmp"
	"context"
	"net/http"

	"weft/model"
	"weft/runner"
)

const (
	defaultRows = 100
	maxRows     = 10_000
)

type inspectRequest struct {
	Source     string `json:"source" jsonschema:"A data file, a table, or a step of the workflow."`
	Connection string `json:"connection,omitempty" jsonschema:"The name of the connection that has the table."`
	fileLayout
	subject
}

// fileLayout has the source_options that a file cannot show by itself.
type fileLayout struct {
	Format   string        `json:"format,omitempty" jsonschema:"A file's format, where its name does not say. With fixed, the cuts are proposed."`
	Copybook string        `json:"copybook,omitempty" jsonschema:"The COBOL copybook that describes the file's records."`
	Encoding string        `json:"encoding,omitempty" jsonschema:"The file's encoding, such as windows-1252 or ibm037."`
	Records  model.Records `json:"records,omitempty" jsonschema:"How a copybook's records are kept apart: fixed, lines or rdw."`
}

func (l fileLayout) options() model.SourceOptions {
	return model.SourceOptions{Format: l.Format, Copybook: l.Copybook, Encoding: l.Encoding, Records: l.Records}
}

type inspection struct {
	runner.Inspection
	Rows []model.Row `json:"rows"`
	Step model.Step  `json:"step" jsonschema:"A step that reads the source in this way. Add a name, target_columns and a target."`
}

func (s *Service) inspect(ctx context.Context, request inspectRequest) (inspection, error) {
	if request.Source == "" {
		return inspection{}, refuse(http.StatusBadRequest, "give the source to inspect")
	}
	if err := checkConnectionNames(request.Connection); err != nil {
		return inspection{}, err
	}
	o, err := s.open(request.subject)
	if err != nil {
		return inspection{}, err
	}
	found, err := o.runner.Inspect(ctx, o.Workflow, runner.InspectRequest{
		Step: len(o.Workflow.Steps), Input: model.Input{Source: request.Source, Connection: request.Connection, SourceOptions: request.options()},
	})
	step := model.Step{Source: request.Source, Connection: request.Connection, SourceOptions: found.Options, SourceColumns: found.SourceColumns}
	return inspection{found, append([]model.Row{}, found.Samples...), step}, err
}

func (s *Service) check(ctx context.Context, request subject) (runner.Report, error) {
	if request.Path == "" && request.Workflow.RawMessage == nil {
		return runner.Report{}, errNoSteps
	}
	o, err := s.open(request)
	if err != nil {
		return runner.Report{}, err
	}
	report, err := o.runner.Check(ctx, o.Workflow)
	if request.Workflow.RawMessage == nil {
		report.Problems = o.AllProblems(report.Problems)
	} else {
		report.Problems = append(append([]model.Problem{}, o.Problems...), report.Problems...)
	}
	return report, err
}

type stepsRequest struct {
	subject
	Step string `json:"step,omitempty" jsonschema:"One step's name. The default is all the steps."`
}

type compiled struct {
	Engine string `json:"engine"`
	SQL    string `json:"sql"`
}

func (s *Service) compile(ctx context.Context, request stepsRequest) (compiled, error) {
	o, err := s.openSteps(request.subject)
	if err != nil {
		return compiled{}, err
	}
	sql, err := o.runner.SQL(ctx, o.Workflow, request.Step)
	return compiled{o.runner.Engine(), sql}, err
}

type previewRequest struct {
	subject
	Step   string `json:"step,omitempty" jsonschema:"A step's name, or name.route. The default is the last step."`
	Limit  int    `json:"limit,omitempty" jsonschema:"The most rows to give, up to 10000. The default is 100."`
	Offset int    `json:"offset,omitempty" jsonschema:"The number of rows to pass over."`
}

type previewed struct {
	runner.Result
	Warnings []model.Problem `json:"warnings,omitempty"`
}

func (s *Service) preview(ctx context.Context, request previewRequest) (previewed, error) {
	if request.Limit < 0 || request.Limit > maxRows || request.Offset < 0 {
		return previewed{}, refuse(http.StatusBadRequest, "limit runs from 1 to %d, and offset from 0", maxRows)
	}
	o, err := s.openSteps(request.subject)
	if err != nil {
		return previewed{}, err
	}
	page := runner.PreviewRequest{Step: request.Step, Offset: request.Offset, Limit: cmp.Or(request.Limit, defaultRows), CountLosses: true}
	result, err := o.runner.Preview(ctx, o.Workflow, page)
	result.Rows = append([]model.Row{}, result.Rows...)
	return previewed{result, result.Problems}, err
}

type runRequest struct {
	stepsRequest
	From   string `json:"from,omitempty" jsonschema:"The step with which to go on after a failure. Those before it write nothing."`
	Strict bool   `json:"strict,omitempty" jsonschema:"Fail a step, before it writes, that would lose a value or has an expectation that warns."`
}

func (s *Service) run(ctx context.Context, request runRequest) (runner.RunReport, error) {
	if !s.options.AllowRun {
		return runner.RunReport{}, refuse(http.StatusForbidden, "this server does not run steps. Start it with --allow-run, or use preview")
	}
	o, err := s.openSteps(request.subject)
	if err != nil {
		return runner.RunReport{}, err
	}
	report, err := o.runner.Run(ctx, o.Workflow, runner.RunRequest{Step: request.Step, From: request.From, Strict: request.Strict})
	if err != nil {
		refused := asRefusal(ctx, err)
		refused.Steps, refused.Failed = report.Steps, report.Failed
		return report, refused
	}
	return report, nil
}

type forecasts struct {
	Forecasts []runner.Forecast `json:"forecasts"`
}

func (s *Service) forecast(ctx context.Context, request runRequest) (forecasts, error) {
	o, err := s.openSteps(request.subject)
	if err != nil {
		return forecasts{}, err
	}
	made, err := o.runner.ForecastRun(ctx, o.Workflow, runner.RunRequest{Step: request.Step, From: request.From, Strict: request.Strict})
	return forecasts{made}, err
}
