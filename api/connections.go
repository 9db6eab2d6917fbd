package api

import (
	"context"
	"net/http"
	"strings"

	"weft/runner"
)

type connectionList struct {
	Connections []runner.ConnectionInfo `json:"connections"`
}

func (s *Service) listConnections(context.Context, struct{}) (connectionList, error) {
	r, err := s.runnerFor(s.options.Dir)
	if err != nil {
		return connectionList{}, err
	}
	return connectionList{r.Connections()}, nil
}

// checkConnectionNames keeps an address that a client sends in a name's place out of the answer.
func checkConnectionNames(names ...string) error {
	for _, name := range names {
		if strings.ContainsAny(name, ":=/.") {
			return refuse(http.StatusBadRequest, "give a connection's name, not its address. list_connections has the names")
		}
	}
	return nil
}

type tablesRequest struct {
	Name string `json:"name" jsonschema:"A connection's name."`
}

type tableList struct {
	Tables []string `json:"tables"`
}

func (s *Service) listTables(ctx context.Context, request tablesRequest) (tableList, error) {
	if err := checkConnectionNames(request.Name); err != nil {
		return tableList{}, err
	}
	r, err := s.runnerFor(s.options.Dir)
	if err != nil {
		return tableList{}, err
	}
	tables, err := r.Tables(ctx, request.Name)
	return tableList{append([]string{}, tables...)}, err
}
