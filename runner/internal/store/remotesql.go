package store

import (
	"errors"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/plan"
)

// OwnQuery returns a person's SELECT with its variables filled in, as the database of a location reads it.
func (a *Access) OwnQuery(at plan.Location, sql string, variables model.Pairs) (string, error) {
	if foreign := a.On(at).database.Foreign; foreign != nil {
		return foreign.Expand(sql, variables)
	}
	return bind.SelectStatement(sql, variables)
}

// QuerySource describes a person's SELECT, which is to run on a connection.
func (a *Access) QuerySource(at plan.Location, query string) (*plan.Source, error) {
	there := a.On(at)
	if err := there.allowRemoteSQL(query); err != nil {
		return nil, err
	}
	all := engine.Selection{Query: query}
	err := there.reading(a.ctx, func(reader engine.Reader) (err error) {
		all.Fields, err = reader.Fields(a.ctx, query)
		return err
	})
	if absent := (*engine.AbsentError)(nil); errors.As(err, &absent) {
		return nil, absentError{err}
	} else if err != nil {
		return nil, err
	}
	return a.remoteSource(at, all), nil
}

// allowRemoteSQL keeps a confined user's SQL from the files of a connection's server.
func (a *Access) allowRemoteSQL(query string) error {
	if a.store.confine != "" && a.onServer() {
		if err := bind.CheckConfined(query); err != nil {
			return err
		}
	}
	if !a.store.unprivileged || !a.database.ChecksRoles {
		return nil
	}
	// Opening a session tests its role.
	_, err := a.Session()
	return err
}
