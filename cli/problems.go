package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/runner"
	"weft/runner/addresses"
)

// failure is what a command that was asked for JSON prints when it fails.
type failure struct {
	Error    string          `json:"error,omitempty"`
	Problems []model.Problem `json:"problems,omitempty"`
}

func (a *app) describe(ctx context.Context, err error) failure {
	var found *runner.ProblemsError
	var broken *model.FileError
	switch {
	case ctx.Err() != nil:
		return failure{Error: "cancelled"}
	case errors.As(err, &found):
		return failure{err.Error(), a.locate(found.Problems)}
	case errors.As(err, &broken):
		return failure{err.Error(), []model.Problem{broken.Problem()}}
	}
	return failure{Error: addresses.WithoutPasswords(err.Error(), a.words)}
}

// fail says why a command failed.
func (a *app) fail(ctx context.Context, err error) {
	if errors.Is(err, errReported) {
		return
	}
	why := a.describe(ctx, err)
	if a.wantsJSON() && !a.out.used {
		_ = a.out.printJSON(why)
	}
	if model.HasErrors(why.Problems) {
		a.printProblems(a.err, why.Problems)
	} else {
		a.err.printf("%s %s\n", a.err.paint(red, "error:"), printableLines(why.Error))
	}
}

func (a *app) locate(problems []model.Problem) []model.Problem {
	if a.doc == nil {
		return problems
	}
	return a.doc.Locate(problems)
}

// printProblems writes each problem as a compiler would: the place, the message, the expression underlined.
func (a *app) printProblems(to *screen, problems []model.Problem) {
	for _, problem := range a.locate(problems) {
		look := yellow
		if problem.Severity == model.Error {
			look = red
		}
		var place string
		if a.path != "" {
			place = model.Printable(a.path) + ": "
			if problem.Line > 0 {
				place = fmt.Sprintf("%s:%d: ", model.Printable(a.path), problem.Line)
			}
		}
		to.printf("%s%s %s%s %s\n", to.paint(bold, place), to.paint(look, string(problem.Severity)+":"),
			a.subject(problem), printableLines(problem.Message), to.paint(faint, "["+string(problem.Code)+"]"))
		if problem.Span != nil {
			line, marks := underline(*problem.Span)
			to.printf("    %s\n    %s\n", line, to.paint(look, marks))
		}
	}
}

func (a *app) subject(problem model.Problem) string {
	if a.doc == nil || problem.Step == "" {
		return ""
	}
	subject := "step " + problem.Step
	if problem.Column != "" {
		subject += ", column " + problem.Column
	} else if problem.Span != nil && problem.Place.Key != "" {
		subject += ", " + string(problem.Place.Key)
	}
	return model.Printable(subject) + ": "
}

// underline returns the line of an expression on which a span starts, and the marks to put below it.
func underline(span model.Span) (line, marks string) {
	const around, longest = 40, 60
	text := span.Expression
	start := min(max(span.Start, 0), len(text))
	end := min(max(span.End, start), len(text))
	before := text[strings.LastIndexByte(text[:start], '\n')+1 : start]
	faulty, _, broken := strings.Cut(text[start:end], "\n")
	after, _, _ := strings.Cut(text[end:], "\n")
	if broken {
		after = ""
	}
	before = printableLines(before)
	faulty = ansi.Truncate(printableLines(faulty), longest, "…")
	if extra := ansi.StringWidth(before) - around; extra > 0 {
		before = ansi.TruncateLeft(before, extra, "…")
	}
	marks = strings.Repeat(" ", ansi.StringWidth(before)) + strings.Repeat("^", max(ansi.StringWidth(faulty), 1))
	return before + faulty + ansi.Truncate(printableLines(after), around, "…"), marks
}

func (a *app) printNotes(notes []runner.Note) {
	for _, note := range notes {
		label, message := a.err.paint(faint, "note:"), note.Message
		if note.Warning {
			label = a.err.paint(yellow, "warning:")
		}
		if !strings.Contains(message, note.Source) {
			message = note.Source + ": " + message
		}
		a.err.printf("%s %s\n", label, printableLines(message))
	}
}
