package datafile

import (
	"context"
	"slices"
	"sync"
)

// key names one way of reading a source in one state.
type key struct{ source, digest, settings string }

// mostReadings is how many ways of reading one source are remembered. Each may hold a temporary copy of it.
const mostReadings = 12

// tableCache holds the tables that were read.
type tableCache struct {
	// mutex guards sources and the table of each entry. It is never held while a file is read.
	mutex sync.Mutex
	// sources has each source's entries, the last used last.
	sources map[string][]*entry
}

// entry is the table under a key, which is nil until it has been read.
type entry struct {
	key key
	// reading is a lock that a context can give up on. Its holder reads the file, and other callers wait for that table.
	reading chan struct{}
	table   *Table
}

// use returns the entry of a key, and forgets the source's earlier states. The caller holds the mutex.
func (m *tableCache) use(k key) *entry {
	used := &entry{key: k, reading: make(chan struct{}, 1)}
	entries := m.sources[k.source]
	if i := slices.IndexFunc(entries, func(e *entry) bool { return e.key == k }); i >= 0 {
		used = entries[i]
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return e == used || e.key.digest != k.digest })
	if m.sources == nil {
		m.sources = map[string][]*entry{}
	}
	m.sources[k.source] = append(slices.Delete(entries, 0, max(len(entries)+1-mostReadings, 0)), used)
	return used
}

func (m *tableCache) known(k key) *Table {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !slices.ContainsFunc(m.sources[k.source], func(e *entry) bool { return e.key == k }) {
		return nil
	}
	return m.use(k).table
}

func (m *tableCache) remember(k key, table *Table) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.use(k).table = table
}

// once lets one caller at a time work on a key, so that the rest get its answer.
func (m *tableCache) once(ctx context.Context, k key, read func() (*Table, error)) (*Table, error) {
	m.mutex.Lock()
	reading := m.use(k).reading
	m.mutex.Unlock()
	select {
	case reading <- struct{}{}:
		defer func() { <-reading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if table := m.known(k); table != nil {
		return table, nil
	}
	table, err := read()
	if err == nil {
		m.remember(k, table)
	}
	return table, err
}
