package api

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"

	"weft/model"
	"weft/runner"
)

// refusal is the answer to a request that was not carried out.
type refusal struct {
	status   int
	Message  string          `json:"error" jsonschema:"The reason and the fix."`
	Problems []model.Problem `json:"problems,omitempty"`
	Finding  finding         `json:"finding,omitempty" jsonschema:"What stopped a save: stale_columns, missing_columns or problems."`
	Choices  []choice        `json:"choices,omitempty" jsonschema:"The values of choice with which the save would go through."`
	// Steps and Failed are set by a run.
	Steps  []runner.StepReport `json:"steps,omitempty" jsonschema:"The steps that a failed run had finished. They stay written."`
	Failed *runner.Failure     `json:"failed,omitempty" jsonschema:"The step at which a run stopped, what it had written, and how to go on."`
}

func (r *refusal) Error() string { return r.Message }

func refuse(status int, format string, args ...any) *refusal {
	return &refusal{status: status, Message: fmt.Sprintf(format, args...)}
}

// asRefusal gives any error its status and details.
func asRefusal(ctx context.Context, err error) *refusal {
	var known *refusal
	if errors.As(err, &known) {
		return known
	}
	r := refuse(http.StatusUnprocessableEntity, "%v", err)
	var found *runner.ProblemsError
	var broken *model.FileError
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return refuse(http.StatusGatewayTimeout,
			"the time limit passed, and the query was cancelled. Ask for less, or raise the server's --timeout or --run-timeout")
	case ctx.Err() != nil:
		return refuse(http.StatusServiceUnavailable, "cancelled")
	case errors.As(err, &found):
		r.Problems = found.Problems
	case errors.As(err, &broken):
		r.Problems = []model.Problem{broken.Problem()}
	case errors.Is(err, fs.ErrPermission):
		r.status = http.StatusForbidden
	}
	return r
}
