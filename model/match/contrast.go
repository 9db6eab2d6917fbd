package match

import "slices"

// contradict reports whether two names say that their columns are not the same, whatever values they hold.
func (m *matcher) contradict(source, target int) bool {
	offered, wanted := m.source.whole[source], m.target.whole[target]
	if isPlaceholder(offered) || isPlaceholder(wanted) {
		return false
	}
	spare, lacking := m.unshared(offered, wanted), m.unshared(wanted, offered)
	if len(spare) < len(offered) && len(spare) > 0 && len(lacking) > 0 {
		return true
	}
	for _, a := range spare {
		if slices.ContainsFunc(lacking, func(b word) bool { return m.contrasts.together(a.stem, b.stem) }) {
			return true
		}
	}
	return false
}

// qualifies reports whether one name is the other with a word that sets it apart, as manager_email is of email.
func (m *matcher) qualifies(source, target int) bool {
	offered, wanted := m.source.whole[source], m.target.whole[target]
	if isPlaceholder(offered) || isPlaceholder(wanted) {
		return false
	}
	own := slices.Concat(m.unshared(offered, wanted), m.unshared(wanted, offered))
	return len(own) < len(offered)+len(wanted) &&
		slices.ContainsFunc(own, func(w word) bool { return w.number || m.contrasts[w.stem] != nil })
}

// unshared returns the words of a name that another has nothing like.
func (m *matcher) unshared(words, others []word) []word {
	return slices.DeleteFunc(slices.Clone(words), func(w word) bool {
		return slices.ContainsFunc(others, func(other word) bool { return m.relate(w.term, other.term) != unrelated })
	})
}

// isPlaceholder is true for a name that says nothing, such as c1 or column_2.
func isPlaceholder(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool {
		return !w.number && len(w.text) > 1 && !slices.Contains([]string{"col", "column", "field", "var", "unnamed"}, w.text)
	})
}
