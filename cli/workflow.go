package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"weft/engine/datafile"
	"weft/model"
	"weft/runner"
)

// load reads the workflow file that the command works on.
func (a *app) load(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no file %s.%s", path, suggestFile(path))
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder. Name a workflow file in it", path)
	case datafile.HoldsData(path):
		return fmt.Errorf("%s is a data file, not a workflow. To make a step for it, run weft %[1]s; to see its rows, weft preview %[1]s",
			path)
	}
	a.path = path
	a.doc, err = model.Load(path)
	return err
}

func suggestFile(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path))
	var workflows []string
	for _, entry := range entries {
		if datafile.IsWorkflow(filepath.Join(filepath.Dir(path), entry.Name())) {
			workflows = append(workflows, entry.Name())
		}
	}
	if len(workflows) == 0 {
		return ""
	}
	return " " + model.Choose(filepath.Base(path), workflows)
}

// open reads a workflow that is to be used, and so must have no errors of its own.
func (a *app) open(path string) (model.Workflow, error) {
	if err := a.load(path); err != nil {
		return model.Workflow{}, err
	}
	if model.HasErrors(a.doc.Problems) {
		return model.Workflow{}, &runner.ProblemsError{Problems: a.doc.Problems}
	}
	if len(a.doc.Workflow.Steps) == 0 {
		return model.Workflow{}, fmt.Errorf("%s has no steps. Add one with weft %[1]s", path)
	}
	return a.doc.Workflow, nil
}

// openAny is open, but takes a data file or a table as a step that reads it.
func (a *app) openAny(name string) (model.Workflow, error) {
	info, err := os.Stat(name)
	if datafile.IsWorkflow(name) || err == nil && !info.IsDir() && !datafile.IsFile(name) && filepath.Ext(name) == "" && a.connection == "" {
		if a.connection != "" {
			return model.Workflow{}, errWorkflowOnConnection
		}
		return a.open(name)
	}
	return model.Workflow{Steps: []model.Step{{Source: sourceName(name), Connection: a.connection}}}, nil
}

var errWorkflowOnConnection = usageError{errors.New(
	"--connection says where a table is, and a workflow names its own. To give one of those an address, use --connect NAME=URL")}

// input is a file or table that the command line names.
func (a *app) input(name string) model.Input {
	return model.Input{Source: sourceName(name), Connection: a.connection}
}

var looksLikeVariable = regexp.MustCompile(`\{[\pL_][\pL\pN_]*\}`)

// sourceName keeps braces in the name of an existing file from being read as a variable.
func sourceName(name string) string {
	if _, err := os.Stat(name); err == nil {
		return looksLikeVariable.ReplaceAllString(name, "{$0}")
	}
	return name
}

// dir is the folder that file names are relative to.
func (a *app) dir() string { return filepath.Dir(a.path) }
