package store

import (
	"context"
	"sync"

	"weft/engine"
)

// lockWaits has, for each piece of work that waits for a lock, the program that holds it.
type lockWaits struct {
	mutex   sync.Mutex
	holders map[*Access]string
}

func (w *lockWaits) set(a *Access, holder string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if holder == "" {
		delete(w.holders, a)
	} else {
		w.holders[a] = holder
	}
}

// LockHolder names a program whose lock some watched work is waiting for, or is empty.
func (s *Store) LockHolder() (holder string) {
	s.waits.mutex.Lock()
	defer s.waits.mutex.Unlock()
	for _, name := range s.waits.holders {
		holder = max(holder, name)
	}
	return holder
}

func (a *Access) watchLocks(watcher engine.LockWatcher) {
	ctx, cancel := context.WithCancel(a.ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		watcher.WatchLocks(ctx, func(holder string) { a.store.waits.set(a, holder) })
		a.store.waits.set(a, "")
	})
	a.stopWatching = func() {
		cancel()
		watching.Wait()
	}
}
