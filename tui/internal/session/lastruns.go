package session

import runs "weft/runner/history"

// StepRuns holds the last run of each step.
type StepRuns = runs.Runs
