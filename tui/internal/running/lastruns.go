package running

import (
	"context"

	"weft/runner/history"
	"weft/tui/internal/jobs"
)

// noteRuns shows some steps' runs, and keeps them with the workflow's file once it has one.
func (r *Runs) noteRuns(latest history.Runs) {
	own := history.Runs{}
	own.Merge(r.ran[r.key()])
	own.Merge(latest)
	r.ran[r.key()] = own
	if path := r.s.Path; path != "" && len(own) > 0 {
		// If this fails, the next start only shows an earlier run.
		jobs.Start(r.s.Jobs, "keep the runs", func(context.Context) (struct{}, error) {
			return struct{}{}, history.Folder(r.folder).Keep(path, own)
		}, func(struct{}, error) {})
	}
	r.recallRuns()
}

// recallRuns also finds the runs that a command has made since the editor started.
func (r *Runs) recallRuns() {
	s := r.s
	if r.shownFor != r.key() || s.LastRuns == nil {
		s.LastRuns = history.Runs{}
		r.shownFor = r.key()
	}
	shown := s.LastRuns
	shown.Merge(r.ran[r.key()])
	if path := s.Path; path != "" {
		jobs.Start(s.Jobs, "recall the runs", func(context.Context) (history.Runs, error) {
			return history.Folder(r.folder).Load(path), nil
		}, func(kept history.Runs, _ error) { shown.Merge(kept) })
	}
}
