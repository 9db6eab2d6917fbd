package store

import (
	"context"
	"reflect"
	"sync"

	"weft/engine/datafile"
)

// warmer reads large files to their end and keeps them in a faster form. Its work outlives the
// query that asked for it, which the next key would cancel before it was half done.
type warmer struct {
	store   *Store
	mutex   sync.Mutex
	jobs    map[string]*warming
	running sync.WaitGroup
	stopped bool
}

type warming struct {
	source datafile.Source
	cancel context.CancelFunc
}

// start warms a file, in place of any unfinished work on it with other settings.
func (w *warmer) start(src datafile.Source) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	old := w.jobs[src.Path]
	if w.stopped || old != nil && reflect.DeepEqual(old.source.Options, src.Options) && reflect.DeepEqual(old.source.Saved, src.Saved) {
		return
	}
	if old != nil {
		old.cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	job := &warming{source: src, cancel: cancel}
	w.jobs[src.Path] = job
	w.running.Go(func() {
		defer w.finish(job)
		access := w.store.Open(ctx, datafile.Exact)
		defer access.Close()
		// A file that cannot be read is reported by the query that needs it.
		if table, err := w.store.library.Open(ctx, lazyDuck{access}, src, datafile.Exact); err == nil {
			_ = table.Keep(ctx, lazyDuck{access})
		}
	})
}

func (w *warmer) finish(job *warming) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	job.cancel()
	if w.jobs[job.source.Path] == job {
		delete(w.jobs, job.source.Path)
	}
}

func (w *warmer) stop() {
	w.mutex.Lock()
	w.stopped = true
	for _, job := range w.jobs {
		job.cancel()
	}
	w.mutex.Unlock()
	w.running.Wait()
}
