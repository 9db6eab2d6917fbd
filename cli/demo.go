package cli

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"weft/model"
)

//go:embed demo
var demoFiles embed.FS

const demoWorkflow = "sales.weft.yaml"

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Open the editor on a sample workflow",
		Long: `Open the editor on a sample workflow. Its files are copied to DIR, or to a temporary
folder, which is kept only if you save or run something.`,
		Args:              atMost(1, "one folder"),
		ValidArgsFunction: completeFolders,
		RunE: func(command *cobra.Command, args []string) (err error) {
			dir := strings.Join(args, "")
			if dir == "" {
				if dir, err = os.MkdirTemp("", "weft-demo-"); err != nil {
					return err
				}
				defer a.leaveDemo(dir)
			}
			if err := copyDemo(dir); err != nil {
				return err
			}
			return a.openEditor(command.Context(), filepath.Join(dir, demoWorkflow))
		},
	}
}

// copyDemo never replaces a file, and leaves a folder that has the demo already as it is.
func copyDemo(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, demoWorkflow)); err == nil {
		return nil
	}
	files, err := fs.Sub(demoFiles, "demo")
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w. Name an empty folder for the demo", err)
	}
	return err
}

func (a *app) leaveDemo(dir string) {
	if isUntouched(os.DirFS(dir)) {
		_ = os.RemoveAll(dir)
		return
	}
	a.err.printf("What you saved and ran is in %s\n", model.Printable(dir))
}

// isUntouched reports whether a copy of the demo has no file of its own, and none that was changed.
func isUntouched(copied fs.FS) bool {
	err := fs.WalkDir(copied, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		original, err := demoFiles.ReadFile("demo/" + name)
		if present, _ := fs.ReadFile(copied, name); err != nil || !bytes.Equal(present, original) {
			return fs.ErrExist
		}
		return nil
	})
	return err == nil
}
