package session

import (
	"context"
	"reflect"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/jobs"
)

const targetJob = "target shape"

// liveTarget is what is known of the target of the step on show.
type liveTarget struct {
	shape runner.TargetShape
	err   error
	asked targetQuestion
	// current is false once the target may have changed. The old shape stays until there is a new one.
	current bool
}

// targetQuestion is all of a workflow that decides which target a step has.
type targetQuestion struct {
	name      edit.Ref
	options   model.TargetOptions
	variables model.Pairs
	forEach   model.Lists
}

// Target returns that of the step on show.
func (s *Session) Target() edit.Ref { return edit.Target(s.Step(), edit.OwnTarget) }

// TargetShape describes the target of the step on show. It has no columns while none is known to exist.
func (s *Session) TargetShape() runner.TargetShape { return s.target.shape }

// TargetError says why the target cannot be described, or is nil.
func (s *Session) TargetError() error { return s.target.err }

func (s *Session) lookAtTarget() {
	r, workflow, index, step := s.Runner, s.Workflow(), s.step, s.Step()
	asked := targetQuestion{s.Target(), step.TargetOptions, workflow.Variables, step.ForEach}
	if !reflect.DeepEqual(asked, s.target.asked) {
		s.target = liveTarget{asked: asked}
	}
	if s.target.current {
		return
	}
	s.target.current = true
	if step.Target == "" {
		s.Jobs.Cancel(targetJob)
		return
	}
	jobs.Start(s.Jobs, targetJob, func(ctx context.Context) (runner.TargetShape, error) {
		return r.DescribeTarget(ctx, workflow, index)
	}, func(shape runner.TargetShape, err error) {
		s.target.shape, s.target.err = shape, err
		s.announce(Inspected)
	})
}

// WhenLookedAt calls then once the step's tables and its target have been looked at, which may be at once.
func (s *Session) WhenLookedAt(then func()) {
	names := []string{inspectJob, targetJob}
	for table := range s.Step().Inputs() {
		names = append(names, tableJob(table))
	}
	s.Jobs.After(names, then)
}
