package preview

import (
	"context"
	"time"

	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

const (
	idleCountJob, countJob = "idle count", "count"
	// patience is how long a count that nobody asked for may keep a database busy, and its tables locked.
	patience = 20 * time.Second
)

// rowCount is what is known of the number of all the rows.
type rowCount struct {
	rows          int64
	known, gaveUp bool
}

func (p *Preview) counter() func(context.Context) (int64, error) {
	r, workflow, request := p.s.Runner, p.s.Workflow(), p.request()
	return func(ctx context.Context) (int64, error) { return r.Count(ctx, workflow, request) }
}

// countWhenIdle gives way to any other work, and starts again after it.
func (p *Preview) countWhenIdle() {
	if p.s.Jobs.RunningBesides(idleCountJob) {
		p.s.Jobs.Cancel(idleCountJob)
		return
	}
	if p.count != (rowCount{}) || !p.result.More || !p.isExact() || p.isMarking() || p.s.Jobs.Running(idleCountJob) {
		return
	}
	count := p.counter()
	jobs.Soon(p.s.Jobs, idleCountJob, func(ctx context.Context) (int64, error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return count(ctx)
	}, func(rows int64, err error) {
		// Asking for the count shows the error.
		p.count = rowCount{rows: rows, known: err == nil, gaveUp: err != nil}
	})
}

// countIfAsked gives way to nothing but an edit, and has no end to its patience.
func (p *Preview) countIfAsked() {
	switch {
	case p.needsRows() != "":
		p.countAsked = false
	case !p.countAsked || !p.isExact() || p.s.Jobs.Running(countJob):
	case p.count.known:
		p.countAsked = false
		p.s.Say("%s in all.", screen.Count(p.count.rows, "row"))
	default:
		jobs.Start(p.s.Jobs, countJob, p.counter(), func(rows int64, err error) {
			p.count = rowCount{rows: rows, known: err == nil, gaveUp: err != nil}
			if err != nil {
				p.countAsked = false
				p.s.Fail("Count Rows", err)
			}
		})
	}
}

// ofAll follows a number of rows.
func (p *Preview) ofAll() string {
	switch {
	case p.count.known:
		return " of " + screen.Number(p.count.rows)
	case p.s.Jobs.Running(idleCountJob, countJob):
		return " of …"
	}
	return ""
}
