package running

import (
	"cmp"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
)

// progress is the dialog that stands while a run is prepared or under way.
type progress struct {
	dialog.Closer
	runner.Progress
	started    time.Time
	cancel     func(*progress)
	cancelling bool
	// lockWait also knows of the waits that come before the run starts.
	lockWait func() string
}

func newProgress(doing string, lockWait func() string, cancel func(*progress)) *progress {
	return &progress{Progress: runner.Progress{Doing: doing, Fraction: -1}, started: time.Now(), lockWait: lockWait, cancel: cancel}
}

func (p *progress) Key(key tea.KeyMsg) {
	if key.Type == tea.KeyEsc {
		p.cancel(p)
	}
}

func (p *progress) Draw(c screen.Canvas) {
	inside := dialog.Window(c, "Running", 72, 5, dialog.Hints("esc", "cancel")).Inset(1, 1)
	elapsed := time.Since(p.started)
	heading, doing := screen.Styled(p.Step, themes.Bold), cmp.Or(p.lockWait(), p.Doing)
	if p.Count > 1 {
		heading = heading.Add(fmt.Sprintf("  step %d of %d", p.Index+1, p.Count), themes.Muted)
	}
	if p.cancelling {
		doing = "Cancelling"
	}
	inside.Put(0, 0, heading)
	figures := fmt.Sprintf("%.0f s", elapsed.Seconds())
	bar := inside.Row(1)
	bar.Repeat("─", themes.Border)
	if p.Fraction >= 0 {
		figures = fmt.Sprintf("%d%% · %s", int(100*p.Fraction), figures)
		bar.Sub(0, 0, int(p.Fraction*float64(bar.W)), 1).Repeat("█", themes.Accent)
	} else {
		// With no measure of progress, a block wanders to show that the run is alive.
		const block, stride = 6, 80 * time.Millisecond
		bar.Sub(int(elapsed/stride)%(bar.W+block)-block, 0, block, 1).Repeat("█", themes.Accent)
	}
	inside.Sub(0, 2, inside.PutRight(2, screen.Styled(figures, themes.Muted))-1, 1).Text(0, 0, doing+"…", themes.Muted)
}
