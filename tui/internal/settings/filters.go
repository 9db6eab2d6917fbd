package settings

import (
	"cmp"
	"fmt"
	"slices"

	"weft/exprparse"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/form"
	"weft/tui/internal/formula"
	"weft/tui/internal/guide"
	"weft/tui/internal/pick"
)

func (f forms) usesFilters() bool {
	step := f.s.Step()
	return step.SourceWhere != "" || step.Having != "" || step.Rank != nil || step.LimitTargetStart != nil || step.LimitTargetEnd != nil
}

func (f forms) sourceFilter() form.Field {
	request := formula.Request{
		Title: "Source Filter", Subject: "keeps the source rows for which this is true",
		Example: "table.amount > 0 and table.region in ['East', 'West']", Place: model.Place{Key: model.KeySourceWhere},
	}
	if row, ok := f.s.Row(); f.s.Cursor().InSource && f.s.Cursor().Source != "" {
		request.Offered = edit.Reference(f.s.Step(), f.s.Cursor().Source)
	} else if ok && row.Source != "" {
		request.Offered = edit.Reference(f.s.Step(), row.Source)
	}
	return expression(form.Of(f.s, "Source filter", "all rows", "A condition on the source's columns, tested before anything else.",
		func(s *model.Step) *string { return &s.SourceWhere }), request)
}

func (f forms) resultFilter() form.Field {
	request := formula.Request{
		Title: "Result Filter", Subject: "keeps the result rows for which this is true", Example: "result.total > 100",
		Place: model.Place{Key: model.KeyHaving},
	}
	if row, ok := f.s.Row(); ok {
		request.Offered = exprparse.ColumnRef("result", row.Target)
	}
	return expression(form.Of(f.s, "Result filter", "all rows", "A condition on the target columns, so it can test summaries and windows.",
		func(s *model.Step) *string { return &s.Having }), request)
}

func (f forms) filters() []form.Field {
	s, step := f.s, f.s.Step()
	fields := []form.Field{
		f.sourceFilter(),
		f.resultFilter(),
		{},
		form.Heading("Slice the sorted rows"),
		form.Number(form.Of(s, "Skip the first", "0", "How many of the sorted rows to leave out at the start.",
			func(s *model.Step) **int64 { return &s.LimitTargetStart }), 0).Key(model.KeyLimitTargetStart),
		form.Number(form.Of(s, "Stop after row", "the last", "The last row to keep, counting the skipped ones too.",
			func(s *model.Step) **int64 { return &s.LimitTargetEnd }), 0).Key(model.KeyLimitTargetEnd),
	}
	if step.LimitTargetStart != nil || step.LimitTargetEnd != nil || step.UseTargetSlicer != nil {
		fields = append(fields, form.OnByDefault(form.Of(s, "Apply slice", "", "Switch the slice off without forgetting it.",
			func(s *model.Step) **bool { return &s.UseTargetSlicer })).Key(model.KeyUseTargetSlicer))
	}
	if step.Aggregate || step.AggregationType != "" {
		totals := form.Of(s, "Totals", "no subtotals", "Subtotal rows, or else the summary for the columns that have none.",
			func(s *model.Step) *model.Agg { return &s.AggregationType })
		fields = append(fields, form.Field{}, form.Heading("Summarize"),
			form.Summary(totals, slices.Concat(model.Subtotals, model.Aggs)).Key(model.KeyAggregationType))
	}
	return fields
}

func (f forms) results() []edit.Offer { return pick.Results(f.s, true) }

func (f forms) rankAndRoutes() []form.Field {
	return slices.Concat(f.rank(), []form.Field{{}, form.Heading("Routes")}, f.routes())
}

func (f forms) rank() []form.Field {
	s, rank := f.s, f.s.Step().Rank
	head := presence(form.Of(s, "Rank", "", "Keep only the top or bottom rows, of all or of each group.",
		func(s *model.Step) **model.Rank { return &s.Rank }), func() { guide.Rank(s) }).Key(model.KeyRank)
	if rank == nil {
		return []form.Field{head}
	}
	count := cmp.Or(rank.Top, rank.Bottom, new(int64(1)))
	set := func(end string, count *int64) {
		s.Change("set the rank", func(s *model.Step) {
			s.Rank.Top, s.Rank.Bottom = count, nil
			if end == "lowest" {
				s.Rank.Top, s.Rank.Bottom = nil, count
			}
		})
	}
	end := "highest"
	if rank.Top == nil && rank.Bottom != nil {
		end = "lowest"
	}
	keep := form.Setting[string]{
		S: s, Label: "Keep", Help: "Which end of the ranking to keep.", Now: end,
		Set: func(end string) { set(end, count) },
	}
	rows := form.Setting[*int64]{
		S: s, Label: "Rows", Help: "The most rows to keep of each group.", Now: count,
		Set: func(n *int64) { set(end, cmp.Or(n, count)) },
	}
	return append([]form.Field{head}, form.Inner(
		form.Column(form.Of(s, "By", "", "The column to rank by. NULLs rank last.",
			func(s *model.Step) *string { return &s.Rank.Column }), f.results).Fixed(),
		form.Choice(keep, form.Option{Value: "highest"}, form.Option{Value: "lowest"}).Fixed(),
		form.Number(rows, 1).Fixed(),
		form.Columns(form.Of(s, "Within", "all rows", "Rank apart for each value of these columns.",
			func(s *model.Step) *[]string { return &s.Rank.GroupBy }), f.results),
		form.Text(form.Of(s, "Index", "none", "The name of a last column for each row's position. Ties share one.",
			func(s *model.Step) *string { return &s.Rank.Index }), nil),
	)...)
}

func (f forms) routes() []form.Field {
	s, step := f.s, f.s.Step()
	list := func(s *model.Step) *[]model.Route { return &s.Routes }
	var fields []form.Field
	for i, route := range step.Routes {
		name := form.Setting[string]{
			S: s, Label: fmt.Sprint("Route ", i+1), Now: route.Name,
			Help: fmt.Sprintf("Later steps read it as %s.%s. %s shows its rows.", s.StepName(), route.Name, s.Key("route-rows")),
			Set: func(name string) {
				s.EditWorkflow("rename the route "+route.Name, edit.RenameRoute(s.Workflow(), s.Index(), i, name), s.Index())
			},
		}
		check := func(name string) error { return guide.CheckRouteName(step, name) }
		head := form.Name(name, check).At(model.Place{Row: i + 1}, model.KeyRoutes)
		fields = append(fields, movable(s, head.Entry(func() {
			s.Edit("remove the route "+route.Name, edit.RemoveRoute(s.Step(), i))
			s.Say("Removed the route %s. Press %s to undo.", route.Name, s.Key("undo"))
		}), list, i))
		fields = append(fields, form.Inner(
			expression(form.Of(s, "Where", "", "A row goes to every route whose condition is true.",
				func(s *model.Step) *string { return &s.Routes[i].Where }),
				formula.Request{
					Title: "Route " + route.Name, Subject: "takes the rows for which this is true",
					Place: model.Place{Row: i + 1, Key: model.KeyRouteWhere},
				}).Fixed(),
			f.targetField("Target", route.Name, "Where to write this route's rows.", edit.Slot(i)),
		)...)
	}
	if len(step.Routes) > 0 || step.DefaultTarget != "" {
		fields = append(fields, f.targetField("Other rows", "others",
			"Where to write the rows that match no route. Later steps read them as "+s.StepName()+".default.",
			edit.DefaultTarget).Key(model.KeyDefaultTarget))
	}
	return append(fields, form.Button("Add a route", "Send the rows that meet a condition to a target or later step of their own.",
		func() { guide.Route(s) }))
}
