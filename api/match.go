package api

import (
	"context"
	"net/http"

	"weft/model"
	"weft/runner"
)

type mapRequest struct {
	Source           string `json:"source" jsonschema:"A data file, relative to the served folder, or a table."`
	Connection       string `json:"connection,omitempty" jsonschema:"The name of the connection that has the source."`
	Target           string `json:"target" jsonschema:"A table that exists, or a file with a header."`
	TargetConnection string `json:"target_connection,omitempty" jsonschema:"The name of the connection that has the target."`
}

type mapping struct {
	runner.Mapping
	Step model.Step `json:"step" jsonschema:"A step that appends the matched columns to the target. Add rows for the required ones that have no source."`
}

func (s *Service) mapOnto(ctx context.Context, request mapRequest) (mapping, error) {
	if request.Source == "" || request.Target == "" {
		return mapping{}, refuse(http.StatusBadRequest, "give the source, and the target to map it onto")
	}
	if err := checkConnectionNames(request.Connection, request.TargetConnection); err != nil {
		return mapping{}, err
	}
	r, err := s.runnerFor(s.options.Dir)
	if err != nil {
		return mapping{}, err
	}
	found, err := r.MapOnto(ctx, runner.MapRequest(request))
	return mapping{found, found.Step}, err
}
