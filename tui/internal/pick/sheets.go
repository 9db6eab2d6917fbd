package pick

import (
	"slices"

	"weft/model"
	"weft/tui/internal/session"
)

// Workbooks lists those that the workflow writes, other than as the target of the step on show.
func Workbooks(s *session.Session) (names []string) {
	for i, step := range s.Workflow().Steps {
		if i == s.Index() {
			step.Target = ""
		}
		for _, target := range step.Targets() {
			if step.TargetOptions.WritesWorkbook(target) && target != model.Pipe && !slices.Contains(names, target) {
				names = append(names, target)
			}
		}
	}
	return names
}
