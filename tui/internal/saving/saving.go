// Package saving checks a workflow and writes its file, and keeps unsaved edits safe until then.
package saving

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

const (
	saveJob = "save"
	// checkTimeout bounds the check, so that a database that hangs does not keep edits from being saved.
	checkTimeout = 15 * time.Second
)

// Actions lists the ways to save.
func Actions(s *session.Session) []action.Action {
	return []action.Action{
		{
			Name: "save", Title: "Save", Hint: "save", Help: "check the workflow against its tables, and save it",
			Group: action.General, Run: func() { save(s, s.Path, func() {}) },
		},
		{
			Name: "save-as", Title: "Save As", Help: "save the workflow under another name",
			Group: action.General, Run: func() { save(s, "", func() {}) },
		},
	}
}

// SaveAsNamed saves without asking for a name, for a person who has been shown it.
func SaveAsNamed(s *session.Session) {
	save(s, cmp.Or(s.Path, filepath.Join(s.Dir, s.Name())), func() {})
}

// Leave calls then once any unsaved edits have been saved or given up.
func Leave(s *session.Session, then func()) {
	discard := dialog.Button{Label: "Discard", Press: func() {
		s.Jobs.Cancel(saveJob)
		s.MarkSaved(s.Path, s.Document, s.Revision())
		then()
	}}
	switch {
	case s.Jobs.Running(saveJob):
		wait := dialog.Ask("Saving", dialog.Text("Waiting for "+s.Name()+" to be checked and saved."), dialog.Cancel, discard)
		s.Dialogs.Open(wait)
		s.Jobs.After([]string{saveJob}, func() {
			// A save that ends in a question is answered first.
			stillWanted := s.Dialogs.Top() == wait
			wait.Close()
			if stillWanted {
				Leave(s, then)
			}
		})
	case s.Unsaved():
		s.Dialogs.Open(dialog.Ask("Unsaved Changes", dialog.Text(s.Name()+" has edits that are not saved."),
			dialog.Button{Label: "Save", Press: func() { save(s, s.Path, then) }}, discard, dialog.Cancel))
	default:
		then()
	}
}

// attempt is one save on its way through the questions.
type attempt struct {
	s    *session.Session
	path string
	then func()
	// Each of these is true once its question has been answered with a save.
	columnsAccepted, errorsAccepted bool
}

func save(s *session.Session, path string, then func()) {
	a := &attempt{s: s, path: path, then: then}
	if path != "" {
		a.check()
		return
	}
	s.Dialogs.Open(dialog.NewPrompt("Save As", "In "+s.Dir, s.Name(), func(name string) (err error) {
		if a.path, err = pathIn(s.Dir, name); err == nil {
			a.check()
		}
		return err
	}))
}

func pathIn(dir, name string) (string, error) {
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return "", errors.New("The file needs a name.")
	case !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
		name += ".weft.yaml"
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	if filepath.Dir(name) != dir {
		return "", errors.New("Give a name without a folder: the workflow's file names start from the one that it is in.")
	}
	return name, nil
}

func (a *attempt) check() {
	s := a.s
	s.Jobs.Reserve(saveJob)
	s.WhenSettled(func() {
		if !s.Jobs.Running(saveJob) {
			return
		}
		r := s.Runner
		workflow := s.Workflow()
		revision := s.Revision()
		s.Message = screen.Styled("Checking…", themes.Muted)
		jobs.Start(s.Jobs, saveJob, func(ctx context.Context) (runner.Report, error) {
			ctx, cancel := context.WithTimeout(ctx, checkTimeout)
			defer cancel()
			return r.Check(ctx, workflow)
		}, func(report runner.Report, err error) {
			s.Message = nil
			switch {
			case s.Revision() != revision:
				a.check()
			case err != nil:
				anyway := dialog.Button{Label: "Save Anyway", Press: func() { a.write(false) }}
				s.Dialogs.Open(dialog.Ask("Cannot Check the Workflow", dialog.Text(err.Error()), dialog.Cancel, anyway))
			default:
				if len(withCode(report.Problems, model.MissingSourceColumn)) > 0 {
					// The table may have changed since the grids last looked at it.
					s.Refresh()
				}
				a.askOrWrite(report.Problems)
			}
		})
	})
}

// askOrWrite asks the next question that the problems raise, and writes when none is left.
func (a *attempt) askOrWrite(problems []model.Problem) {
	stale, missing := withCode(problems, model.StaleColumn), withCode(problems, model.MissingSourceColumn)
	anyway := func(accepted *bool) dialog.Button {
		return dialog.Button{Label: "Save Anyway", Press: func() {
			*accepted = true
			a.askOrWrite(problems)
		}}
	}
	ask := func(title string, body []dialog.Paragraph, buttons ...dialog.Button) {
		a.s.Dialogs.Open(dialog.Ask(title, body, buttons...))
	}
	switch {
	case len(withCode(problems, model.UnsafeSQL)) > 0:
		ask("Problems Found", a.s.ListErrors("Unsafe SQL cannot be saved.", problems), dialog.Cancel)
	case !a.columnsAccepted && len(stale) > 0:
		remove := dialog.Button{Label: "Remove All and Save", Press: a.removeStale}
		body := describeColumns(a.s.Workflow(), stale, missing)
		a.s.Dialogs.Open(dialog.Ask("Stale Columns Found", body, remove, anyway(&a.columnsAccepted), dialog.Cancel).Cautious())
	case !a.columnsAccepted && len(missing) > 0:
		advice := dialog.Paragraph{
			Text: "\nTo list the columns as they are now, cancel and press " + a.s.Key("inspect") + ".", Style: themes.Muted,
		}
		body := append(describeColumns(a.s.Workflow(), nil, missing), advice)
		ask("Missing Source Columns", body, anyway(&a.columnsAccepted), dialog.Cancel)
	case !a.errorsAccepted && model.HasErrors(problems):
		body := a.s.ListErrors("The workflow will not run until these are mended.", problems)
		ask("Problems Found", body, dialog.Cancel, anyway(&a.errorsAccepted))
	default:
		a.write(false)
	}
}

func withCode(problems []model.Problem, code model.Code) []model.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p model.Problem) bool { return p.Code != code })
}

func (a *attempt) removeStale() {
	workflow := a.s.Workflow()
	for i, step := range workflow.Steps {
		workflow = edit.WithStep(workflow, i, edit.RemoveStale(step))
	}
	a.s.EditWorkflow("remove the stale rows", workflow, a.s.Index())
	a.columnsAccepted = true
	a.check()
}

func describeColumns(workflow model.Workflow, stale, missing []model.Problem) []dialog.Paragraph {
	var body []dialog.Paragraph
	section := func(heading string, problems []model.Problem, describe func(model.Problem) string) {
		if len(problems) == 0 {
			return
		}
		if len(body) > 0 {
			heading = "\n" + heading
		}
		body = append(body, dialog.Paragraph{Text: heading})
		last := ""
		for _, problem := range problems {
			table := problem.Table
			if len(workflow.Steps) > 1 {
				table += " in " + problem.Step
			}
			if table != last {
				body = append(body, dialog.Paragraph{Text: table, Style: themes.Bold, Indent: 2})
				last = table
			}
			body = append(body, dialog.Paragraph{Mark: "⚠", Text: describe(problem), Style: themes.Warning, Indent: 4})
		}
	}
	section("These rows read a column that is not in the source columns:", stale, func(p model.Problem) string {
		if place := p.Place; place.Step > 0 && place.Row > 0 {
			if source := edit.Rows(workflow.Steps[place.Step-1], place.Input)[place.Row-1].Source; source != p.Column {
				return fmt.Sprintf("%s (from %s)", p.Column, source)
			}
		}
		return p.Column
	})
	section("These columns are no longer in their table. Reading one stops a run:", missing,
		func(p model.Problem) string { return p.Column })
	return body
}

var errChangedOnDisk = errors.New("changed on disk")

func (a *attempt) write(overwrite bool) {
	s := a.s
	document := s.Document
	workflow := s.Workflow()
	revision := s.Revision()
	path := a.path
	expected := document
	if path != s.Path {
		expected = model.NewDocument()
	}
	jobs.Start(s.Jobs, saveJob, func(context.Context) (*model.Document, error) {
		if datafile.HoldsData(path) {
			return nil, fmt.Errorf("%s is a data file, so steps are never saved into it. Use Save As, with another name", filepath.Base(path))
		}
		if !overwrite && expected.ChangedOnDisk(path) {
			return nil, errChangedOnDisk
		}
		return document.Save(path, workflow)
	}, func(saved *model.Document, err error) {
		switch {
		case errors.Is(err, errChangedOnDisk):
			a.askToOverwrite()
		case err != nil:
			s.Fail("Cannot Save", err)
		default:
			s.MarkSaved(path, saved, revision)
			s.Say("Saved %s.", s.Name())
			a.then()
		}
	})
}

func (a *attempt) askToOverwrite() {
	title, question := "File Changed on Disk", "%s has changed since it was opened. Saving would undo those changes."
	if a.path != a.s.Path {
		title, question = "File Exists", "There is already a file named %s."
	}
	a.s.Dialogs.Open(dialog.Ask(title, dialog.Text(fmt.Sprintf(question, filepath.Base(a.path))), dialog.Cancel,
		dialog.Button{Label: "Overwrite", Press: func() { a.write(true) }},
		dialog.Button{Label: "Save As", Press: func() { save(a.s, "", a.then) }}))
}
