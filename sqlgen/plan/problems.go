package plan

import (
	"fmt"
	"slices"
	"strings"

	"weft/model"
)

// reporter collects the problems of one pass.
type reporter struct {
	step     int
	stepName string
	mode     Mode
	// member is the position, from 1, of the union table that the pass maps, or 0.
	member   int
	problems []model.Problem
	// current is the target column that problems are about, and siblings are all those being bound.
	current  *targetColumn
	siblings []*targetColumn
}

// at is the place of one of the step's settings.
func (r *reporter) at(key model.Setting) model.Place {
	return model.Place{Step: r.step + 1, Input: r.member, Key: key}
}

// atRow is the place of a setting in entry i, from 0, of one of the step's lists.
func (r *reporter) atRow(i int, key model.Setting) model.Place {
	place := r.at(key)
	place.Row = i + 1
	return place
}

// atInput is the place of a setting of table i, from 0, of sources.
func (r *reporter) atInput(i int, key model.Setting) model.Place {
	return model.Place{Step: r.step + 1, Input: i + 1, Key: key}
}

func withKey(place model.Place, key model.Setting) model.Place {
	place.Key = key
	return place
}

func (r *reporter) report(place model.Place, problem model.Problem) {
	problem.Place = place
	problem.Step = r.stepName
	if problem.Column == "" && r.current != nil {
		problem.Column = r.current.name
	}
	r.problems = append(r.problems, problem)
}

func (r *reporter) fail(place model.Place, code model.Code, format string, args ...any) {
	r.report(place, model.Problem{Code: code, Severity: model.Error, Message: fmt.Sprintf(format, args...)})
}

func (r *reporter) warn(place model.Place, code model.Code, format string, args ...any) {
	r.report(place, model.Problem{Code: code, Severity: model.Warning, Message: fmt.Sprintf(format, args...)})
}

func (r *reporter) invalid(key model.Setting, format string, args ...any) {
	r.fail(r.at(key), model.Invalid, format, args...)
}

// failAtRun reports what stops the step when it runs, but may be mended by then, so that a check passes over it.
func (r *reporter) failAtRun(place model.Place, code model.Code, format string, args ...any) {
	if r.mode != Check {
		r.fail(place, code, format, args...)
	}
}

// takeProblems removes the problems at a place, and returns them.
func (r *reporter) takeProblems(place model.Place) []model.Problem {
	var taken, others []model.Problem
	for _, problem := range r.problems {
		if problem.Place == place {
			taken = append(taken, problem)
		} else {
			others = append(others, problem)
		}
	}
	r.problems = others
	return taken
}

// oneOf reports a setting that is set to none of its allowed values.
func oneOf[T ~string](b *binder, place model.Place, value T, allowed []T) bool {
	if value == "" || slices.Contains(allowed, value) {
		return true
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	b.fail(place, model.Invalid, "%s cannot be %q. %s", place.Key, value, model.Choose(string(value), names))
	return false
}

// explainEarlyRead rewords the problem of an expression that reads a target column before it exists.
func (r *reporter) explainEarlyRead(problem model.Problem) model.Problem {
	if problem.Code != model.UnknownColumn || problem.Span == nil {
		return problem
	}
	written := problem.Span.Expression[problem.Span.Start:problem.Span.End]
	name, ofResult := strings.CutPrefix(written, resultName)
	i := indexOfColumn(r.siblings, strings.Trim(name, `.[]'"`))
	if !ofResult || i < 0 {
		return problem
	}
	switch c := r.siblings[i]; {
	case c.isSequence():
		problem.Message = c.name + " is a sequence, which numbers the final rows. Only routes, the strategy and later steps can read it"
	case c == r.current:
		problem.Message = c.name + " cannot read itself. For the source's column, write table in place of result"
	case r.current != nil && i > slices.Index(r.siblings, r.current):
		problem.Message = c.name + " is a later row, and an expression reads only earlier ones. Move it up"
	default:
		return problem
	}
	problem.Suggestion = ""
	return problem
}
