package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/model"
)

// at is the place of one of the step's settings.
func (p *Pass) at(key model.Setting) model.Place {
	return model.Place{Step: p.step + 1, Input: p.member, Key: key}
}

// atRow is the place of a setting in entry i, from 0, of one of the step's lists.
func (p *Pass) atRow(i int, key model.Setting) model.Place {
	place := p.at(key)
	place.Row = i + 1
	return place
}

// atInput is the place of a setting of table i, from 0, of sources.
func (p *Pass) atInput(i int, key model.Setting) model.Place {
	return model.Place{Step: p.step + 1, Input: i + 1, Key: key}
}

func withKey(place model.Place, key model.Setting) model.Place {
	place.Key = key
	return place
}

func (p *Pass) report(place model.Place, problem model.Problem) {
	problem.Place, problem.Step = place, p.compiler.workflow.StepName(p.step)
	if problem.Column == "" && p.current != nil {
		problem.Column = p.current.name
	}
	p.problems = append(p.problems, problem)
}

func (p *Pass) fail(place model.Place, code model.Code, format string, args ...any) {
	p.report(place, model.Problem{Code: code, Severity: model.Error, Message: fmt.Sprintf(format, args...)})
}

func (p *Pass) warn(place model.Place, code model.Code, format string, args ...any) {
	p.report(place, model.Problem{Code: code, Severity: model.Warning, Message: fmt.Sprintf(format, args...)})
}

func (p *Pass) invalid(key model.Setting, format string, args ...any) {
	p.fail(p.at(key), model.Invalid, format, args...)
}

// block reports what stops the step when it runs, but may be mended by then, so that a check passes over it.
func (p *Pass) block(place model.Place, code model.Code, format string, args ...any) {
	if p.compiler.mode != Check {
		p.fail(place, code, format, args...)
	}
}

// oneOf reports a setting that is set to none of its allowed values.
func oneOf[T ~string](p *Pass, place model.Place, value T, allowed []T) bool {
	if value == "" || slices.Contains(allowed, value) {
		return true
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	p.fail(place, model.Invalid, "%s cannot be %q. %s", place.Key, value, model.Choose(string(value), names))
	return false
}

func isUnreachable(err error) bool { return errors.Is(err, ErrUnreachable) }

func (p *Pass) reportStaleRows() {
	inputs := p.def.Inputs()
	for _, stale := range p.def.StaleRows() {
		table := p.shown(inputs[stale.Table].Source)
		message := fmt.Sprintf("%s is not in the source columns of %s.", stale.Source, table)
		if stale.Nearest != "" {
			message += fmt.Sprintf(" Did you mean %s?", stale.Nearest)
		} else {
			message += " Inspect the source again, or remove the row."
		}
		stale.Place.Step = p.step + 1
		p.report(stale.Place, model.Problem{
			Code: model.StaleColumn, Severity: model.Warning, Column: stale.Target, Table: table, Suggestion: stale.Nearest, Message: message,
		})
	}
}

// shown is a table's name for messages, with the name as written if variables changed it.
func (p *Pass) shown(written string) string {
	if written == "" {
		return "the step's query"
	}
	if name, err := p.variables.Expand(written); err == nil && name != written {
		return fmt.Sprintf("%s (from %s)", name, written)
	}
	return written
}

// checkKindKeys refuses the settings of another kind, which would otherwise be ignored in silence.
func (p *Pass) checkKindKeys() {
	for _, stray := range p.def.StrayKeys() {
		p.invalid(stray.Key, "%s is only read by a step whose kind is %s. Set the kind, or remove it", stray.Key, stray.Kinds)
	}
}

// explainUnready rewords the problem of an expression that reads a target column too early.
func (p *Pass) explainUnready(problem model.Problem) model.Problem {
	if problem.Code != model.UnknownColumn || problem.Span == nil {
		return problem
	}
	name, ofResult := strings.CutPrefix(problem.Span.Expression[problem.Span.Start:problem.Span.End], "result")
	i := slices.IndexFunc(p.rows, func(r *row) bool { return model.Fold(r.name) == model.Fold(strings.Trim(name, `.[]'"`)) })
	if !ofResult || i < 0 {
		return problem
	}
	switch r := p.rows[i]; {
	case r.def.Numbering() != nil:
		problem.Message = r.name + " is a sequence, which numbers the final rows. Only routes, the strategy and later steps can read it"
	case r == p.current:
		problem.Message = r.name + " cannot read itself. For the source's column, write table in place of result"
	case p.current != nil && i > slices.Index(p.rows, p.current):
		problem.Message = r.name + " is a later row, and an expression reads only earlier ones. Move it up"
	default:
		return problem
	}
	problem.Suggestion = ""
	return problem
}
