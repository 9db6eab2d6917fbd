package tree

// added stands for an entry that has no earlier form.
const added = -1

// matchItems returns, for each item of next, its position in old. Items that are unchanged pair up first,
// then those that share a value of one of the identifying keys, then those that follow the same item.
func matchItems(old, next *Node, identifying []string) []int {
	origins, taken := make([]int, len(next.Entries)), make([]bool, len(old.Entries))
	for i := range origins {
		origins[i] = added
		if i < len(taken) && Equal(old.Entries[i].Value, next.Entries[i].Value) {
			origins[i], taken[i] = i, true
		}
	}
	pairBy := func(part func(*Node) *Node) {
		waiting := map[string][]int{}
		for i, entry := range old.Entries {
			if value := part(entry.Value); !taken[i] && value != nil {
				id := FormatJSON(value)
				waiting[id] = append(waiting[id], i)
			}
		}
		for i, entry := range next.Entries {
			if value := part(entry.Value); origins[i] == added && value != nil {
				id := FormatJSON(value)
				if queue := waiting[id]; len(queue) > 0 {
					origins[i], taken[queue[0]], waiting[id] = queue[0], true, queue[1:]
				}
			}
		}
	}
	pairBy(func(n *Node) *Node { return n })
	for _, key := range identifying {
		pairBy(func(n *Node) *Node { return n.Get(key) })
	}
	following := 0
	for i := range origins {
		if origins[i] == added && following < len(taken) && !taken[following] {
			origins[i], taken[following] = following, true
		}
		if origins[i] != added {
			following = origins[i] + 1
		}
	}
	return origins
}
