package session

import (
	"time"

	"weft/model"
	runs "weft/runner/history"
	"weft/themes"
	"weft/tui/internal/screen"
)

// StepRuns holds the last run of each step.
type StepRuns = runs.Runs

// LastRun says when a step last ran and with how many rows. It is nil for one that has not.
func (s *Session) LastRun(step model.Step) screen.Line {
	run, known := s.LastRuns.Of(step)
	if !known {
		return nil
	}
	when := s.spellMoment(run.Started.Local(), time.Now())
	switch {
	case run.Outcome == runs.Failed:
		return screen.Styled("failed "+when, themes.Error)
	case run.Outcome == runs.Cancelled:
		return screen.Styled("cancelled "+when, themes.Warning)
	case run.Rows == nil:
		return screen.Styled("ran "+when, themes.Muted)
	}
	return screen.Styled("ran "+when+" · "+screen.Count(*run.Rows, "row"), themes.Muted)
}

// spellMoment gives a time, since "5 minutes ago" would go stale on a screen that nothing redraws.
func (s *Session) spellMoment(moment, now time.Time) string {
	switch {
	case s.ZeroTimings:
		return "today 00:00"
	case moment.Year() != now.Year():
		return moment.Format("2 Jan 2006")
	case moment.YearDay() != now.YearDay():
		return moment.Format("2 Jan 15:04")
	}
	return moment.Format("today 15:04")
}
