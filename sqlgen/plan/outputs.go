package plan

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"weft/model"
)

// Output is one of a step's targets.
type Output struct {
	// Target has its variables filled in.
	Target string
	// Route is empty for the step's own target.
	Route string
	Mode  model.WriteMode
	View  bool
	// Rebuild lets an overwrite make its table anew.
	Rebuild bool
	// Rejects marks the reject_target.
	Rejects bool

	key   model.Setting
	row   int
	unset error
}

// OutputsOf lists the targets of all the passes of step i, without binding it.
func OutputsOf(workflow model.Workflow, i int) []Output {
	var outputs []Output
	for _, variables := range Settings(workflow, i) {
		outputs = append(outputs, outputsOf(workflow.Steps[i], variables)...)
	}
	return outputs
}

func outputsOf(def model.Step, variables model.Pairs) []Output {
	var outputs []Output
	add := func(written string, output Output) {
		if written != "" {
			output.Mode, output.View = cmp.Or(output.Mode, def.Write, model.Overwrite), def.TargetType == "view" && !output.Rejects
			output.Rebuild = def.Rebuild && output.Mode == model.Overwrite
			output.Target, output.unset = variables.Expand(written)
			outputs = append(outputs, output)
		}
	}
	add(def.Target, Output{key: "target"})
	for i, route := range def.Routes {
		add(route.Target, Output{Route: route.Name, key: "routes", row: i + 1})
	}
	add(def.DefaultTarget, Output{Route: model.DefaultRoute, key: "default_target"})
	if merges(def.Write) {
		add(def.RejectTarget, Output{Rejects: true, Mode: model.Overwrite, key: "reject_target"})
	}
	return outputs
}

// Merges reports whether the output is written by key.
func (o Output) Merges() bool { return merges(o.Mode) }

func merges(mode model.WriteMode) bool { return mode == model.Upsert || mode == model.Strategy }

func (p *Pass) atOutput(output Output) model.Place {
	return model.Place{Step: p.step + 1, Row: output.row, Key: output.key}
}

func (p *Pass) bindOutputs() {
	oneOf(p, p.at("write"), p.def.Write, model.WriteModes)
	oneOf(p, p.at("target_type"), p.def.TargetType, []string{"table", "view"})
	p.Outputs = outputsOf(p.def, p.variables)
	for _, output := range p.Outputs {
		p.checkOutput(output)
	}
	if merges(p.def.Write) {
		p.bindMerge()
	}
	if p.def.TargetType == "view" {
		p.checkView()
	}
}

func (p *Pass) checkOutput(output Output) {
	place, catalog := p.atOutput(output), p.compiler.catalog
	isFile := catalog.IsFile(output.Target)
	switch {
	case output.unset != nil:
		if p.compiler.mode == Run {
			p.fail(place, model.Invalid, "%v", output.unset)
		}
		return
	case isFile && output.View:
		p.fail(place, model.Invalid, "%s is a file, and a view lives in the database. Name a table, or remove target_type", output.Target)
	case isFile && merges(output.Mode):
		p.fail(place, model.Invalid, "%s is a file, and files take only overwrite and append. Name a table for %s", output.Target, output.Mode)
	case !isFile:
		for _, r := range p.outputs() {
			if r.listed == 0 {
				p.checkNameLength(place, r.name)
			}
		}
	}
	if err := catalog.CheckTarget(output.Target, p.def); err != nil {
		p.fail(place, model.Invalid, "%v", err)
	} else if p.compiler.mode == Check && !isFile && output.Mode == model.Overwrite {
		p.checkDefinition(output)
	}
}

// TargetError is a Catalog's word that a table cannot be overwritten as it is.
type TargetError struct {
	Message string
	// RebuildLoses lists what making the table anew would lose.
	RebuildLoses []string
}

func (e *TargetError) Error() string { return e.Message }

func (p *Pass) checkDefinition(output Output) {
	var refusal *TargetError
	if errors.As(p.compiler.catalog.CheckOverwrite(output, p.step, p.ColumnsOf(output)), &refusal) {
		p.report(p.atOutput(output), model.Problem{
			Code: model.Invalid, Severity: model.Error, Message: refusal.Message, Table: output.Target, RebuildLoses: refusal.RebuildLoses,
		})
	}
}

// ColumnsOf returns the columns that the pass writes to an output.
func (p *Pass) ColumnsOf(output Output) []model.Column {
	if output.Rejects {
		return append(slices.Clip(p.columns), model.Column{Name: RejectReason, Type: model.Of(model.Text)})
	}
	return p.columns
}

// checkOverwrites refuses a step that would overwrite one target twice, and so lose the first rows.
func (p *Pass) checkOverwrites(settings []model.Pairs) {
	seen := map[string]Output{}
	for _, variables := range settings {
		for _, output := range outputsOf(p.def, variables) {
			name := filepath.Clean(output.Target)
			earlier, repeated := seen[name]
			if seen[name] = output; !repeated || output.unset != nil || output.Rejects && earlier.Rejects {
				continue
			}
			if output.Mode == model.Overwrite || earlier.Mode == model.Overwrite {
				p.fail(p.atOutput(output), model.Invalid, "the step would overwrite %s twice. Give each its own target, or set write: append", output.Target)
				return
			}
		}
	}
}

// checkCommits refuses, where each statement commits by itself, a step that could stop half done and
// would then change a table twice when it is run again.
func (p *Pass) checkCommits(settings []model.Pairs) {
	var changed []string
	for _, variables := range settings {
		for _, output := range outputsOf(p.def, variables) {
			if p.compiler.catalog.IsFile(output.Target) || output.Mode == model.Overwrite && !slices.Contains(p.Reads(), output.Target) {
				continue
			}
			// All that a step appends to one table goes in one statement.
			if len(changed) > 0 && (output.Merges() || output.Target != changed[0]) {
				p.fail(p.atOutput(output), model.Invalid, "changing existing rows or appending more than once in a step is not available on %s, "+
					"where the writes to %s and %s would not commit together. Give each its own step", p.dialect.Title, changed[0], output.Target)
				return
			}
			changed = append(changed, output.Target)
		}
	}
}

func (p *Pass) checkView() {
	if p.def.Write != "" && p.def.Write != model.Overwrite {
		p.invalid("write", "a view holds no rows, so it can only be overwritten. Remove write: %s", p.def.Write)
	}
	if slices.ContainsFunc(p.inputs, func(in *input) bool { return in.name == p.def.Target && in.step == nil }) {
		p.invalid("target", "a view cannot replace the table that it reads. Give it another name")
	}
	if why := p.unviewable(map[*Step]bool{}); why != "" {
		p.invalid("target_type", "the target cannot be a view, because %s. Write a table", why)
	}
}

// unviewable says why the pass's SQL cannot be kept in the database, or is empty.
func (p *Pass) unviewable(seen map[*Step]bool) string {
	switch {
	case len(p.def.DynamicColumns) > 0:
		return "dynamic_columns change with the data"
	case p.call != nil:
		return "a view cannot call a procedure"
	case len(p.Counters()) > 0:
		return "a view cannot advance a named sequence"
	}
	for _, in := range p.inputs {
		if in.step == nil && p.compiler.catalog.IsFile(in.name) {
			return in.name + " is a file, and a view reads only database tables"
		}
		if in.step != nil && !seen[in.step] {
			seen[in.step] = true
			if why := in.step.Last().unviewable(seen); why != "" {
				return why
			}
		}
	}
	return ""
}
