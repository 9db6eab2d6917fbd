package plan

import (
	"slices"

	"weft/model"
)

// maxPasses bounds the combinations of for_each values.
const maxPasses = 10000

// Step is a bound step.
type Step struct {
	Index int
	Name  string
	// Passes has one entry for each value of for_each, or just one. A check binds only the last.
	Passes []*Pass

	compiler *Compiler
	// readers counts the places where later steps read this one.
	readers int
}

// Step binds step i, and the earlier steps that it reads.
func (c *Compiler) Step(i int) *Step {
	if step, bound := c.steps[i]; bound {
		return step
	}
	step := &Step{Index: i, Name: c.workflow.StepName(i), compiler: c}
	c.steps[i] = step
	def := c.workflow.Steps[i]
	all := Settings(c.workflow, i)
	settings := all
	if c.mode == Check {
		settings = all[len(all)-1:]
	}
	for _, variables := range settings {
		pass := c.newPass(i, def, variables)
		pass.bind()
		step.Passes = append(step.Passes, pass)
	}
	step.Last().checkStep(all)
	return step
}

// Settings returns the variables of each pass of step i. There is always at least one.
func Settings(workflow model.Workflow, i int) []model.Pairs {
	settings := []model.Pairs{workflow.Variables}
	for _, list := range workflow.Steps[i].ForEach {
		if len(list.Values) == 0 || len(settings)*len(list.Values) > maxPasses {
			continue
		}
		var more []model.Pairs
		for _, variables := range settings {
			for _, value := range list.Values {
				more = append(more, variables.With(model.Pair{Name: list.Name, Value: value}))
			}
		}
		settings = more
	}
	return settings
}

// checkStep finds the problems that concern all of a step's passes.
func (p *Pass) checkStep(settings []model.Pairs) {
	name := p.compiler.workflow.StepName(p.step)
	if ref, taken := Earlier(p.compiler.workflow, p.step, name); taken && ref.Route == "" {
		p.invalid("name", "steps %d and %d are both named %s. Rename one of them", ref.Step+1, p.step+1, name)
	}
	count := 1
	for _, list := range p.def.ForEach {
		if len(list.Values) == 0 {
			p.invalid("for_each", "for_each has no values for %s. List at least one", list.Name)
		}
		count = min(count*len(list.Values), maxPasses+1)
	}
	if count > maxPasses {
		p.invalid("for_each", "for_each would run the step more than %d times", maxPasses)
	}
	p.checkOverwrites(settings)
	if p.dialect.CommitsApart {
		p.checkCommits(settings)
	}
}

// Last returns the pass that checks and outlines describe.
func (s *Step) Last() *Pass { return s.Passes[len(s.Passes)-1] }

// Stored reports whether the step's rows are kept in scratch tables.
func (s *Step) Stored() bool { return s.Last().stored != "" }

// Problems returns the step's own problems, each once.
func (s *Step) Problems() []model.Problem {
	type identity struct {
		place   model.Place
		message string
	}
	var problems []model.Problem
	seen := map[identity]bool{}
	for _, pass := range s.Passes {
		for _, problem := range pass.problems {
			if id := (identity{problem.Place, problem.Message}); !seen[id] {
				seen[id] = true
				problems = append(problems, problem)
			}
		}
	}
	return problems
}

// Lineage returns the steps that this one reads, directly or not, in order and followed by itself.
// It does not look behind a stored step.
func (s *Step) Lineage() []*Step {
	steps := []*Step{s}
	for next := 0; next < len(steps); next++ {
		if steps[next].Stored() {
			continue
		}
		for _, pass := range steps[next].Passes {
			for _, in := range pass.inputs {
				if in.step != nil && !slices.Contains(steps, in.step) {
					steps = append(steps, in.step)
				}
			}
		}
	}
	slices.SortFunc(steps, func(a, b *Step) int { return a.Index - b.Index })
	return steps
}

// Rows returns the rows of all the step's passes, or of one route.
func (s *Step) Rows(route string) Rows {
	parts := make([]Rows, len(s.Passes))
	for i, pass := range s.Passes {
		parts[i] = pass.Rows(route)
	}
	return s.compiler.Stack(s.Name, parts)
}
