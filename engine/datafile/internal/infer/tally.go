package infer

import (
	"cmp"
	"slices"
	"strings"
)

// Tally counts values, and remembers the first distinct ones.
type Tally struct {
	Count  int64
	values []string
	counts map[string]*int64
	// inOrder is true where the values are accounts of places in a file, which keep its order.
	inOrder bool
}

const (
	mostRemembered = 10000
	longestExample = 200
)

// Add counts a value some times.
func (t *Tally) Add(value []byte, times int64) {
	t.Count += times
	if len(value) > longestExample {
		value = []byte(Example(value))
	}
	if count := t.counts[string(value)]; count != nil {
		*count += times
	} else {
		t.remember(string(value), times)
	}
}

// AddAccount counts a value that could not be read. Its account may be empty.
func (t *Tally) AddAccount(account []byte) {
	t.inOrder = true
	if len(account) == 0 {
		t.Count++
		return
	}
	t.Add(account, 1)
}

func (t *Tally) remember(value string, times int64) {
	if len(t.values) == mostRemembered {
		return
	}
	if t.counts == nil {
		t.counts = map[string]*int64{}
	}
	t.values = append(t.values, value)
	t.counts[value] = &times
}

// AddAll counts the values of the rows that follow.
func (t *Tally) AddAll(later *Tally) {
	t.Count += later.Count
	t.inOrder = t.inOrder || later.inOrder
	for _, value := range later.values {
		if count := t.counts[value]; count != nil {
			*count += *later.counts[value]
		} else {
			t.remember(value, *later.counts[value])
		}
	}
}

// Commonest returns up to limit values, the commonest first.
func (t *Tally) Commonest(limit int) []string {
	values := append([]string{}, t.values...)
	if !t.inOrder {
		slices.SortFunc(values, func(a, b string) int { return cmp.Or(cmp.Compare(*t.counts[b], *t.counts[a]), cmp.Compare(a, b)) })
	}
	return values[:min(max(limit, 0), len(values))]
}

// Example returns a value cut to a size that suits a message.
func Example(value []byte) string {
	if len(value) <= longestExample {
		return string(value)
	}
	return strings.ToValidUTF8(string(value[:longestExample]), "") + "…"
}
