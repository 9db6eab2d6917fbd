package plan

import (
	"errors"
	"fmt"
	"strings"

	"weft/model"
)

// Ref is a step's rows, or those of one of its routes.
type Ref struct {
	Step  int
	Route string
}

// find looks for name or name.route among the steps from first up to end.
func find(workflow model.Workflow, name string, first, end int) (Ref, bool) {
	for i := first; i < end; i++ {
		if workflow.StepName(i) == name {
			return Ref{Step: i}, true
		}
	}
	for i := first; i < end; i++ {
		route, ok := strings.CutPrefix(name, workflow.StepName(i)+".")
		for _, known := range routeNames(workflow.Steps[i]) {
			if ok && route == known {
				return Ref{Step: i, Route: route}, true
			}
		}
	}
	return Ref{}, false
}

// Find returns the step that name or name.route means. The empty name means the last step.
func Find(workflow model.Workflow, name string) (Ref, error) {
	if len(workflow.Steps) == 0 {
		return Ref{}, errors.New("the workflow has no steps")
	}
	if name == "" {
		return Ref{Step: len(workflow.Steps) - 1}, nil
	}
	if ref, ok := find(workflow, name, 0, len(workflow.Steps)); ok {
		return ref, nil
	}
	var names []string
	for i, step := range workflow.Steps {
		names = append(names, workflow.StepName(i))
		for _, route := range routeNames(step) {
			names = append(names, workflow.StepName(i)+"."+route)
		}
	}
	return Ref{}, fmt.Errorf("there is no step or route named %s. %s", name, model.Choose(name, names))
}
