// Package spellings is the dialog that proposes clusters of a column's values, and recodes those that are accepted.
package spellings

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/cluster"
	"weft/runner"
	"weft/tui/internal/counted"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

const (
	clusterJob = "clusters"
	// mostValues is how many distinct values are compared. Reading firstValues is enough to learn that there are too many.
	firstValues, mostValues = 5000, 100_000
)

// proposal is a cluster, with what the person has decided about it.
type proposal struct {
	spellings cluster.Cluster
	to        string
	leftOut   map[string]bool
}

func (p *proposal) recodings() []model.Recoding {
	return slices.DeleteFunc(p.spellings.Recodings(p.to), func(r model.Recoding) bool { return p.leftOut[r.From] })
}

// line is a spelling of a proposal, or its heading.
type line struct {
	*proposal
	spelling int
}

const heading = -1

// Review lists the clusters that are not yet accepted.
type Review struct {
	dialog.Closer
	s      *session.Session
	column counted.Column
	// holding narrows the values that are compared.
	holding string

	loading bool
	err     error
	recoder counted.Recoder
	// refusal says why no cluster can be accepted.
	refusal error
	open    []*proposal
	// earlier has what was open before each edit.
	earlier [][]*proposal
	lines   []line
	tallest int
	list    grid.Grid
}

// Open compares the values that hold a text, or all. done, if set, is told at the end how many edits were made.
func Open(column counted.Column, holding string, done func(edits int)) {
	r := &Review{s: column.Session, column: column, holding: holding, loading: true}
	r.list = grid.Grid{Size: func() (int, int) { return len(r.lines), fieldCount }, Cell: r.cell, Opened: r.choose}
	r.OnClose = func() {
		r.s.Jobs.Cancel(clusterJob)
		if done != nil {
			done(len(r.earlier))
		}
	}
	r.s.Dialogs.Open(r)
	r.s.WhenExact(r.load)
}

// found is the clusters of a column.
type found struct {
	column    model.Column
	proposals []*proposal
}

func (r *Review) load() {
	if r.Closed() {
		return
	}
	glance := r.column.Counter(r.holding, runner.CommonestFirst, firstValues)
	count := r.column.Counter(r.holding, runner.CommonestFirst, mostValues)
	searchKey := r.s.Key("frequencies")
	jobs.Start(r.s.Jobs, clusterJob, func(ctx context.Context) (found, error) {
		all, err := glance(ctx)
		if err == nil && !all.IsWhole() && all.Values <= mostValues {
			all, err = count(ctx)
		}
		switch {
		case err != nil:
			return found{}, err
		case !all.Column.Type.Is(model.Text):
			return found{}, fmt.Errorf("%s is %s, and only text has spellings.", all.Column.Name, all.Column.Type)
		case !all.IsWhole():
			return found{}, fmt.Errorf("%s distinct values are too many to cluster: the most is %s. "+
				"Filter the rows, or search the frequency table (%s) and cluster what it finds.",
				screen.Number(all.Values), screen.Number(mostValues), searchKey)
		}
		return propose(ctx, all)
	}, func(clusters found, err error) {
		r.loading = false
		r.err = err
		r.recoder, r.refusal = r.column.Recoder(clusters.column)
		r.show(clusters.proposals)
	})
}

func propose(ctx context.Context, all runner.Frequencies) (found, error) {
	values := make([]cluster.Value, len(all.Tallies))
	for i, tally := range all.Tallies {
		values[i] = cluster.Value{Text: tally.Value.Text, Rows: tally.Count}
	}
	clusters, err := cluster.Find(ctx, values)
	proposals := make([]*proposal, len(clusters))
	for i, spellings := range clusters {
		proposals[i] = &proposal{spellings: spellings, to: spellings[0].Text, leftOut: map[string]bool{}}
	}
	return found{column: all.Column, proposals: proposals}, err
}

func (r *Review) show(open []*proposal) {
	r.open = open
	r.lines = r.lines[:0]
	for _, p := range open {
		for spelling := heading; spelling < len(p.spellings); spelling++ {
			r.lines = append(r.lines, line{p, spelling})
		}
	}
	r.tallest = max(r.tallest, len(r.lines))
	r.list.Clamp()
}

// Key moves, decides about a cluster, or closes.
func (r *Review) Key(key tea.KeyMsg) {
	name := dialog.KeyName(key)
	motion, moves := dialog.Motion(key, false)
	switch {
	case name == "esc", name == "q":
		r.Close()
	case name == "u":
		r.undo()
	case len(r.lines) == 0:
	case moves:
		r.list.Move(motion)
	case name == "tab":
		r.goToHeading()
		r.list.Row += len(r.current().spellings) + 1
		r.list.Row %= len(r.lines)
	case name == "enter":
		r.goToHeading()
		r.accept([]*proposal{r.current().proposal})
	case name == "A":
		r.accept(r.open)
	case name == "space":
		r.leaveOut()
	case name == "=":
		r.choose()
	case name == "r":
		r.respell()
	}
}

func (r *Review) current() line {
	r.list.Clamp()
	return r.lines[r.list.Row]
}

func (r *Review) goToHeading() {
	spelling := r.current().spelling
	r.list.Row -= spelling - heading
}

// choose makes the spelling under the cursor the one that stays.
func (r *Review) choose() {
	if at := r.current(); at.spelling != heading {
		at.to = at.spellings[at.spelling].Text
	}
}

// leaveOut spares the spelling under the cursor, or on a heading all, or takes them in again.
func (r *Review) leaveOut() {
	at := r.current()
	if at.spelling != heading {
		text := at.spellings[at.spelling].Text
		at.leftOut[text] = !at.leftOut[text]
		return
	}
	recodesSome := len(at.recodings()) > 0
	for _, spelling := range at.spellings {
		at.leftOut[spelling.Text] = recodesSome
	}
}

func (r *Review) respell() {
	p := r.current().proposal
	r.s.Dialogs.Open(dialog.NewPrompt("Spelling", "What all the cluster's values become.", p.to, func(to string) error {
		if to == "" {
			return errors.New("type a spelling")
		}
		p.to = to
		return nil
	}))
}

func (r *Review) accept(proposals []*proposal) {
	var recodings []model.Recoding
	accepted := map[*proposal]bool{}
	for _, p := range proposals {
		recodings = append(recodings, p.recodings()...)
		accepted[p] = true
	}
	err := r.refusal
	if err == nil && len(recodings) == 0 {
		err = errors.New("every other spelling is left out")
	}
	if err == nil {
		err = r.recoder.Recode(recodings)
	}
	if err != nil {
		r.s.Warn("No recode: %v.", err)
		return
	}
	r.earlier = append(r.earlier, r.open)
	r.show(slices.DeleteFunc(slices.Clone(r.open), func(p *proposal) bool { return accepted[p] }))
	if len(r.open) == 0 {
		r.Close()
	}
}

func (r *Review) undo() {
	if last := len(r.earlier) - 1; last >= 0 {
		r.s.Undo()
		r.show(r.earlier[last])
		r.earlier = r.earlier[:last]
	}
}
