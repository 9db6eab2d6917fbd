// Package jobs runs work in the background, so that no key waits for a file or a database.
package jobs

import (
	"context"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Result is the message that ends a piece of work. The model calls it.
type Result func()

// Jobs holds at most one job of each name. All but the work itself happens in the model's Update.
type Jobs struct {
	// Reword, if set, gives the text of each error that a job ends with.
	Reword func(message string) string

	ctx        context.Context
	stop       context.CancelFunc
	pause      time.Duration
	generation int
	live       map[string]job
	waiting    []waiter
	commands   []tea.Cmd
	working    sync.RWMutex
}

type job struct {
	generation int
	cancel     context.CancelFunc
}

type waiter struct {
	names []string
	then  func()
}

// New returns an empty set of jobs. Work started with Soon first waits for pause.
func New(ctx context.Context, pause time.Duration) *Jobs {
	ctx, stop := context.WithCancel(ctx)
	return &Jobs{ctx: ctx, stop: stop, pause: pause, live: map[string]job{}}
}

// Start cancels any job of the same name and runs work, which must touch nothing that Update changes.
// Its outcome goes to done, unless the job has been cancelled or replaced by then.
func Start[T any](j *Jobs, name string, work func(context.Context) (T, error), done func(T, error)) {
	j.drop(name)
	j.generation++
	ctx, cancel := context.WithCancel(j.ctx)
	generation := j.generation
	j.live[name] = job{generation, cancel}
	j.commands = append(j.commands, func() tea.Msg {
		j.working.RLock()
		defer j.working.RUnlock()
		var value T
		err := ctx.Err()
		if err == nil {
			value, err = work(ctx)
		}
		return Result(func() {
			if j.live[name].generation == generation {
				j.drop(name)
				done(value, j.reworded(err))
			}
		})
	})
}

// rewordedError is an error with another text.
type rewordedError struct {
	cause error
	text  string
}

func (e rewordedError) Error() string { return e.text }
func (e rewordedError) Unwrap() error { return e.cause }

func (j *Jobs) reworded(err error) error {
	if err == nil || j.Reword == nil {
		return err
	}
	return rewordedError{err, j.Reword(err.Error())}
}

// Soon is Start after a short pause, for work that the next key is likely to replace.
func Soon[T any](j *Jobs, name string, work func(context.Context) (T, error), done func(T, error)) {
	Start(j, name, func(ctx context.Context) (none T, _ error) {
		select {
		case <-ctx.Done():
			return none, ctx.Err()
		case <-time.After(j.pause):
			return work(ctx)
		}
	}, done)
}

// Listen gives each value of a channel to each, until ctx ends.
func Listen[T any](ctx context.Context, j *Jobs, values <-chan T, each func(T)) {
	j.commands = append(j.commands, func() tea.Msg {
		select {
		case <-ctx.Done():
			return nil
		case value := <-values:
			return Result(func() {
				each(value)
				Listen(ctx, j, values, each)
			})
		}
	})
}

// Cancel stops jobs and drops their outcomes.
func (j *Jobs) Cancel(names ...string) {
	for _, name := range names {
		j.drop(name)
	}
}

// Reserve counts a job as under way from now until it is started and ends.
func (j *Jobs) Reserve(name string) {
	j.drop(name)
	j.live[name] = job{cancel: func() {}}
}

// Reset stops every job and forgets what was waiting, as when another workflow is opened.
func (j *Jobs) Reset() {
	j.waiting = nil
	for name := range j.live {
		j.drop(name)
	}
}

func (j *Jobs) drop(name string) {
	if old, ok := j.live[name]; ok {
		old.cancel()
		delete(j.live, name)
	}
}

// Running reports whether any of the named jobs is under way.
func (j *Jobs) Running(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return j.live[name].cancel != nil })
}

// After calls then once none of the named jobs is under way, which may be at once.
func (j *Jobs) After(names []string, then func()) {
	if !j.Running(names...) {
		then()
		return
	}
	j.waiting = append(j.waiting, waiter{names, then})
}

// Release calls what was waiting for jobs that have ended. The model does this once a message is fully
// handled, since the end of one job often starts the next.
func (j *Jobs) Release() {
	for {
		i := slices.IndexFunc(j.waiting, func(w waiter) bool { return !j.Running(w.names...) })
		if i < 0 {
			return
		}
		then := j.waiting[i].then
		j.waiting = slices.Delete(j.waiting, i, i+1)
		then()
	}
}

// Commands hands the work that was started to bubbletea.
func (j *Jobs) Commands() tea.Cmd {
	commands := j.commands
	j.commands = nil
	return tea.Batch(commands...)
}

// Close cancels all work and waits for it to end.
func (j *Jobs) Close() {
	j.stop()
	j.working.Lock()
	defer j.working.Unlock()
	clear(j.live)
}
