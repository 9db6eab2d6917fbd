package infer

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Tally counts values, and remembers a bounded number of distinct ones.
type Tally struct {
	Count  int64
	counts map[string]*int64
}

const (
	mostRemembered = 10000
	longestExample = 200
)

// Add counts one value.
func (t *Tally) Add(value []byte) {
	t.Count++
	if len(value) > longestExample {
		value = []byte(Example(value))
	}
	if count := t.counts[string(value)]; count != nil {
		*count++
	} else if len(t.counts) < mostRemembered {
		if t.counts == nil {
			t.counts = map[string]*int64{}
		}
		first := int64(1)
		t.counts[string(value)] = &first
	}
}

// Commonest returns up to limit values, the commonest first.
func (t *Tally) Commonest(limit int) []string {
	values := slices.AppendSeq([]string{}, maps.Keys(t.counts))
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(cmp.Compare(*t.counts[b], *t.counts[a]), cmp.Compare(a, b)) })
	return values[:min(max(limit, 0), len(values))]
}

// Example returns a value cut to a size that suits a message.
func Example(value []byte) string {
	if len(value) <= longestExample {
		return string(value)
	}
	return strings.ToValidUTF8(string(value[:longestExample]), "") + "…"
}
