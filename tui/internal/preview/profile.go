package preview

import (
	"context"
	"fmt"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

const profileJob = "profile"

// profiled names the column under the cursor of the pane with the focus, and the rows that it is in.
func (p *Preview) profiled() (request runner.PreviewRequest, column string) {
	request = p.request()
	if p.s.Scope() == action.Preview {
		under, _ := p.column()
		return request, under.Name
	}
	cursor := p.s.Cursor()
	row, _ := p.s.Row()
	if cursor.InSource {
		return runner.PreviewRequest{Step: p.s.StepName(), Lenient: true, Source: true}, cursor.Source
	}
	request.Source, request.Match = false, runner.MatchRows{}
	return request, row.Target
}

func (p *Preview) needsProfiled() string {
	request, column := p.profiled()
	if _, shown := p.names.Find(column); column != "" && !shown && request == p.request() && !request.Source && !p.updating {
		return "this row has an error, or is not written"
	}
	return action.Unless(column != "", "there is no column under the cursor")
}

func (p *Preview) profile() {
	request, column := p.profiled()
	pager := dialog.NewPager("Profile of "+column, func(int) []screen.Line {
		return []screen.Line{screen.Styled("Reading all the rows…", themes.Muted)}
	})
	pager.OnClose = func() { p.s.Jobs.Cancel(profileJob) }
	p.s.Dialogs.Open(pager)
	r, workflow := p.s.Runner, p.s.Workflow()
	jobs.Start(p.s.Jobs, profileJob, func(ctx context.Context) (runner.Profile, error) {
		return r.Profile(ctx, workflow, request, column)
	}, func(profile runner.Profile, err error) {
		if suggested := p.checks.Suggestions(profile); len(suggested) > 0 && !request.Source {
			pager.Offer(p.s.Key("checks"), "expect this", func() { p.s.Dialogs.Open(dialog.NewPicker("Expect", suggested)) })
		}
		pager.SetLayout(func(width int) []screen.Line {
			if err != nil {
				return screen.Wrap("✗ "+err.Error(), themes.Error, min(width, 72))
			}
			return describeProfile(profile, min(width, 100))
		})
	})
}

func describeProfile(profile runner.Profile, width int) []screen.Line {
	half, t := (width-4)/2, profile.Column.Type
	fact := func(label string, value screen.Line) screen.Line {
		return screen.Styled(screen.Pad(label, 10), themes.Muted).Join(value)
	}
	nulls := screen.Plain(screen.Number(profile.Nulls))
	if profile.Nulls > 0 {
		nulls = nulls.Add(fmt.Sprintf(" (%.3g%%)", 100*float64(profile.Nulls)/float64(profile.Rows)), themes.Muted)
	}
	left := []screen.Line{
		fact("Rows", screen.Plain(screen.Number(profile.Rows))),
		fact("NULLs", nulls),
		fact("Distinct", screen.Plain(screen.Number(profile.Distinct))),
		nil,
		screen.Styled("Commonest values", themes.Bold),
	}
	right := []screen.Line{
		fact("Type", screen.Styled(t.String(), themes.Type)),
		fact("Lowest", screen.Styled(spellOut(profile.Min))),
		fact("Highest", screen.Styled(spellOut(profile.Max))),
		nil,
	}
	if heading := "Histogram"; len(profile.Histogram) > 0 {
		if t.Is(model.Text) {
			heading = "Histogram of lengths"
		}
		right = append(right, screen.Styled(heading, themes.Bold))
	}
	left = append(left, bars(profile.Commonest, "", t.IsNumber(), half)...)
	right = append(right, bars(profile.Histogram, "≥ ", true, half)...)
	return screen.Beside(left, right, half, 4)
}

// bars draws a labelled bar for each tally, to an eighth of a cell.
func bars(tallies []runner.Tally, prefix string, rightAligned bool, width int) []screen.Line {
	labelWidth, most := 1, int64(1)
	for _, tally := range tallies {
		labelWidth = max(labelWidth, screen.Styled(spellOut(tally.Value)).Width())
		most = max(most, tally.Count)
	}
	countWidth := len(screen.Number(most))
	labelWidth = min(labelWidth, width*55/100)
	room := max(width-screen.Width(prefix)-labelWidth-countWidth-3, 1)
	lines := make([]screen.Line, len(tallies))
	for i, tally := range tallies {
		bar := screen.Bar(float64(tally.Count)/float64(most), room)
		label := screen.Styled(spellOut(tally.Value))
		if rightAligned {
			label = screen.Line(nil).Fit(max(0, labelWidth-label.Width())).Join(label)
		}
		lines[i] = screen.Styled(prefix, themes.Muted).Join(label.Fit(labelWidth)).
			Add(fmt.Sprintf("  %*s ", countWidth, screen.Number(tally.Count)), themes.Number).Add(bar, themes.Accent)
	}
	return lines
}
