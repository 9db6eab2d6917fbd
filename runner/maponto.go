package runner

import (
	"context"
	"fmt"
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/model/match"
	"weft/sqlgen/plan"
)

// Mapping says how a source's columns match those of a target that exists.
type Mapping struct {
	// Matches has an entry for each column of the target.
	Matches []ColumnMatch `json:"matches"`
	// Unused names the source's columns that fill none.
	Unused []string `json:"unused"`
	Notes  []Note   `json:"notes,omitempty"`
	// Step appends the matched columns to the target.
	Step model.Step `json:"-"`
}

// ColumnMatch is one column of a target, and the source column that fills it, if any does.
type ColumnMatch struct {
	Target string  `json:"target"`
	Source *string `json:"source"`
	Reason string  `json:"reason"`
	// Required is true for one that takes no NULL and has no default.
	Required bool `json:"required,omitempty"`
	// Offers are the doubtful sources of one that has none, the best first.
	Offers []MatchOffer `json:"offers,omitempty"`
}

// MatchOffer is a source column that may be the one.
type MatchOffer struct {
	Source string `json:"source"`
	Reason string `json:"reason"`
}

// MapRequest names a file or table, and the one to map it onto.
type MapRequest struct {
	Source, Connection       string
	Target, TargetConnection string
}

// MapOnto matches a file or table to another that exists. Nothing is written.
func (r *Runner) MapOnto(ctx context.Context, request MapRequest) (Mapping, error) {
	step := edit.NewStep(request.Source)
	step.Connection = request.Connection
	step.Target = request.Target
	step.TargetConnection = request.TargetConnection
	step.Write = model.Append
	workflow := model.Workflow{Steps: []model.Step{step}}
	if err := r.checkTargetFile(ctx, step); err != nil {
		return Mapping{}, err
	}
	shape, err := r.DescribeTarget(ctx, workflow, 0)
	if err != nil {
		return Mapping{}, err
	}
	if len(shape.Columns) == 0 {
		return Mapping{}, r.noTarget(ctx, request, shape)
	}
	found, err := r.Inspect(ctx, workflow, InspectRequest{Input: model.Input{Source: request.Source, Connection: request.Connection}})
	if err != nil {
		return Mapping{}, err
	}
	step = edit.PopulateSource(step, 0, found.SourceColumns, found.Options)
	supplies := edit.Supplies(edit.Offers(step, 0, step.SourceColumns, found.Keys), match.Sampled(found.Columns, found.Samples))
	matcher := edit.NewMatcher(step, 0, supplies, shape.Destination(step))
	matches := matcher.Find()
	mapping := Mapping{Notes: found.Notes}
	mapping.Step, mapping.Unused = matcher.Apply(matches)
	mapping.Unused = append([]string{}, mapping.Unused...)
	for _, field := range shape.Columns {
		entry := ColumnMatch{Target: field.Name, Reason: "the table computes it"}
		if !field.Generated {
			entry, matches = describeMatch(field, matches[0]), matches[1:]
		}
		mapping.Matches = append(mapping.Matches, entry)
	}
	// The summaries that the editor keeps ready would only be noise in a file that is printed.
	for i := range mapping.Step.TargetColumns {
		mapping.Step.TargetColumns[i].Agg = ""
	}
	return mapping, nil
}

// checkTargetFile refuses a file that no step could write, such as one outside the served folder, whether or not it is there.
func (r *Runner) checkTargetFile(ctx context.Context, step model.Step) error {
	target := r.store.Locate(step.Target, "")
	if target.Kind != plan.InFile {
		return nil
	}
	access := r.store.Open(ctx, datafile.Sample)
	defer access.Close()
	return access.CheckTarget(target, step)
}

func describeMatch(field TargetField, found edit.ColumnMatch) ColumnMatch {
	entry := ColumnMatch{Target: field.Name, Reason: "no match", Required: field.Required}
	if found.Filler != nil {
		entry.Source, entry.Reason = &found.Filler.Source, found.Filler.Reason
	}
	for _, offer := range found.Offers {
		entry.Reason = "doubtful"
		entry.Offers = append(entry.Offers, MatchOffer{offer.Source, offer.Reason})
	}
	return entry
}

func (r *Runner) noTarget(ctx context.Context, request MapRequest, shape TargetShape) error {
	target := model.OnConnection(request.Target, request.TargetConnection)
	if shape.IsFile {
		return fmt.Errorf("there is no file %s with a header to map onto", target)
	}
	tables, _ := r.Tables(ctx, request.TargetConnection)
	if slices.Contains(tables, request.Target) {
		return fmt.Errorf("%s is a view, which takes no rows. Name a table", target)
	}
	return fmt.Errorf("there is no table %s to map onto. %s", target, model.Choose(request.Target, tables))
}
