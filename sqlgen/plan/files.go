package plan

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"weft/model"
)

// locate is Locate, but takes a name for a file's where a step gives it a format, whatever its extension.
func (r Resolver) locate(name string) Location {
	at := r.Locate(name, "")
	for i := 0; i < len(r.Workflow.Steps) && at.Kind == InDatabase; i++ {
		if slices.Contains(r.formattedNames(i), name) {
			return Location{Name: name, Kind: InFile, Pattern: strings.Contains(name, "*")}
		}
	}
	return at
}

// formattedNames lists the sources and the target for which a step sets format or a copybook,
// and its other targets that end in .dat or as that one does.
func (r Resolver) formattedNames(step int) (names []string) {
	def := r.Workflow.Steps[step]
	add := func(written string, hasFormat bool) {
		if !hasFormat {
			return
		}
		for _, variables := range Settings(r.Workflow, step) {
			if name, err := variables.Expand(written); err == nil {
				names = append(names, name)
			}
		}
	}
	for _, in := range def.Inputs() {
		if in.Connection == "" {
			add(in.Source, in.SourceOptions.NamesFormat())
		}
	}
	for _, target := range def.Targets() {
		endsAlike := slices.Contains([]string{".dat", cmp.Or(filepath.Ext(def.Target), ".dat")}, filepath.Ext(target))
		add(target, def.TargetOptions.Format != "" && (target == def.Target || endsAlike))
	}
	return names
}

// checkPipe reports whether an output is free of the mistakes that only standard output allows.
func (b *binder) checkPipe(output Output) bool {
	piped := func(other Output) bool { return other.Target.Name == model.Pipe }
	if !piped(output) {
		return true
	}
	place, resolver := output.placeIn(b.step), b.compiler.resolver
	// Appending is how several passes or routes share a target.
	if output.Merges() || output.Mode == model.Append && len(resolver.Outputs(b.step)) == 1 {
		b.fail(place, model.Invalid, "- is standard output, which holds no rows to add to or change. Remove write: %s, or name another target",
			output.Mode)
		return false
	}
	for earlier := range b.step {
		if slices.ContainsFunc(resolver.Outputs(earlier), piped) {
			b.fail(place, model.Invalid, "- is standard output, which has room for one table, and the step %s writes it too. "+
				"Give one of them another target, or stack their rows with a union", b.compiler.workflow.StepName(earlier))
			return false
		}
	}
	return true
}
