package preview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/wording"
)

const lossesJob = "losses"

func (p *Preview) countLosses() {
	r := p.s.Runner
	workflow := p.s.Workflow()
	step := p.s.StepName()
	jobs.Soon(p.s.Jobs, lossesJob, func(ctx context.Context) ([]model.Loss, error) {
		return r.Losses(ctx, workflow, step)
	}, func(losses []model.Loss, _ error) {
		// A step that cannot be counted has an error, which the check reports.
		p.s.SetLosses(losses)
	})
}

func (p *Preview) mark(column model.Column) screen.Line {
	if slices.Contains(p.result.NewColumns, column.Name) {
		return screen.Styled("+", themes.Success)
	}
	for _, loss := range p.s.Losses {
		if loss.Column == column.Name && loss.Setting == "" && (loss.Source != "" || !p.source) {
			return screen.Styled("⚠ ", themes.Warning)
		}
	}
	return nil
}

func (p *Preview) needsLosses() string {
	if len(p.s.Losses) == 0 && p.s.Jobs.Running(rowsJob, lossesJob) {
		return "they are still being counted"
	}
	return action.Unless(len(p.s.Losses) > 0, "none is lost")
}

func (p *Preview) listLosses() {
	s := p.s
	advice := fmt.Sprintf("They become NULL, or are rounded. To keep them, add a cleaner with %s or set another type with %s.",
		s.Key("cleaners"), s.Key("type"))
	if slices.ContainsFunc(s.Losses, isOfExpression(s.Step())) {
		advice += " In an expression, try_cast, coalesce or a test for NULL says that a failure is expected."
	}
	buttons := []dialog.Button{{Label: "OK"}}
	losses := s.Losses
	if _, markers := edit.ReadAsNull(s.Step(), losses); len(markers) > 0 {
		listed := quote(markers)
		advice = fmt.Sprintf("Read as NULL takes %s to mean no value, in every column of the file. "+
			"To keep the values instead, set the type to text in the source grid.", listed)
		buttons = append(buttons, dialog.Button{Label: "Read as NULL", Press: func() {
			step, _ := edit.ReadAsNull(s.Step(), losses)
			s.Edit("read markers as NULL", step)
			s.Say("Now reading %s as NULL.", listed)
		}})
	}
	body := append(DescribeLosses(losses), dialog.Paragraph{Text: "\n" + advice, Style: themes.Muted})
	s.Dialogs.Open(dialog.Ask("Lost Values", body, buttons...))
}

// isOfExpression returns the test for a loss that one of a step's expressions may have caused.
func isOfExpression(step model.Step) func(model.Loss) bool {
	return func(loss model.Loss) bool {
		computes := func(row model.TargetColumn) bool { return row.Target == loss.Column && row.Expression != "" }
		return loss.Setting != "" || loss.Source == "" && slices.ContainsFunc(step.TargetColumns, computes)
	}
}

// DescribeLosses writes each loss with its examples, under the place where it happens.
func DescribeLosses(losses []model.Loss) []dialog.Paragraph {
	var body []dialog.Paragraph
	for i, loss := range losses {
		if i == 0 || loss.Source != losses[i-1].Source {
			heading := "Lost in conversion"
			if loss.Source != "" {
				heading = "Lost in reading " + loss.Source
			}
			body = append(body, dialog.Paragraph{Text: heading})
		}
		reason := "not " + loss.Type.String()
		if loss.Type.Is(model.Unknown) {
			reason = "without a result"
		}
		text := fmt.Sprintf("%s: %s %s: %s", wording.Loser(loss), screen.Count(loss.Count, "value"), reason, quote(loss.Examples))
		body = append(body, dialog.Paragraph{Mark: "⚠", Text: text, Style: themes.Warning})
	}
	return body
}

// quote lists the starts of some values.
func quote(values []string) string {
	const longest = 60
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = "“" + ansi.Truncate(model.Printable(value), longest, "…") + "”"
	}
	return strings.Join(quoted, ", ")
}
