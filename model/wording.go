package model

import "strings"

// EitherOf words one or more choices as "a, b or c".
func EitherOf(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
