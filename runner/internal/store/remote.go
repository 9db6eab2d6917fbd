package store

import (
	"cmp"
	"context"
	"io"
	"reflect"
	"slices"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// sampleRows is how many of a connection's rows a quick look reads.
const sampleRows = 10_000

// remoteTable is a table or a query on a connection, whose rows stream to the engine.
type remoteTable struct {
	at plan.Location
	// all has the fields as the connection has them, and columns as the engine gets them.
	all     engine.Selection
	columns []model.Column
	// read lists the columns that queries select, and counted those whose losses are reported.
	read, counted []int
	streams       []*stream
}

func (t *remoteTable) title() string {
	return model.OnConnection(cmp.Or(t.at.Name, "the sql"), t.at.Connection)
}

// stream is one reading of a remoteTable.
type stream struct {
	*arrival
	asked engine.Selection
	// lost is set once the rows have all arrived.
	lost []model.Loss
}

func (a *Access) remoteSource(at plan.Location, all engine.Selection) *plan.Source {
	isSame := func(t *remoteTable) bool { return t.at == at && reflect.DeepEqual(t.all, all) }
	i := slices.IndexFunc(a.remotes, isSame)
	if i < 0 {
		i = len(a.remotes)
		a.remotes = append(a.remotes, &remoteTable{at: at, all: all, columns: portable(dialect.Columns(all.Fields))})
	}
	source := &plan.Source{Fields: dialect.FieldsOf(a.remotes[i].columns)}
	a.remoteOf[source] = a.remotes[i]
	return source
}

// noteRead comes before streamFor, so that one stream serves all of a query's reads.
func (t *remoteTable) noteRead(picks []plan.Pick) {
	for _, pick := range picks {
		if !slices.Contains(t.read, pick.Index) {
			t.read = append(t.read, pick.Index)
		}
	}
}

// streamFor returns rows among which are all those of an input. They start to come when they are first wanted.
func (a *Access) streamFor(t *remoteTable, input plan.Input) (*stream, error) {
	asked := t.all
	asked.Columns = slices.Clone(t.read)
	asked.Tests = input.Tests
	if a.Depth == datafile.Sample {
		asked.Limit = sampleRows
	}
	for _, s := range t.streams {
		if s.serves(asked) {
			return s, nil
		}
	}
	there := a.On(t.at)
	s := &stream{asked: asked}
	send := func(ctx context.Context, csv io.Writer) error {
		return there.reading(ctx, func(reader engine.Reader) (err error) {
			s.lost, err = reader.Stream(ctx, asked, csv)
			return err
		})
	}
	var err error
	if s.arrival, err = a.await(t.title(), t.columns, asked.Columns, send); err != nil {
		return nil, err
	}
	t.streams = append(t.streams, s)
	if !slices.Contains(a.remotes, t) {
		a.remotes = append(a.remotes, t)
	}
	if there.readsInSession {
		// The session has the step's write to do.
		return s, s.rows.Wait(a.ctx)
	}
	return s, nil
}

func (s *stream) serves(asked engine.Selection) bool {
	hasRows := len(s.asked.Tests) == 0 && s.asked.Limit == 0 || reflect.DeepEqual(s.asked.Tests, asked.Tests) && s.asked.Limit == asked.Limit
	return hasRows && len(s.asked.Columns) == len(asked.Columns)
}

// isCutShort reports whether a quick look has left out some rows.
func (a *Access) isCutShort(t *remoteTable) bool {
	return slices.ContainsFunc(t.streams, func(s *stream) bool { return s.asked.Limit > 0 && s.count(a.ctx) >= s.asked.Limit })
}

// ForgetRemotes ends the queries on connections, and drops their rows.
func (a *Access) ForgetRemotes() {
	for _, t := range a.remotes {
		t.read = nil
		t.counted = nil
		t.streams = nil
	}
	a.remotes = nil
	// One may be waiting for another's turn at the connection.
	for _, rows := range a.arrivals {
		rows.rows.Stop()
	}
	for _, rows := range a.arrivals {
		rows.close()
	}
	a.arrivals = nil
	clear(a.arrivalOf)
}
