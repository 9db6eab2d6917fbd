package cli

import "github.com/spf13/cobra"

func (a *app) mapCommand() *cobra.Command {
	return &cobra.Command{Use: "map SOURCE TARGET", Short: "Print a workflow that maps a source onto an existing target"}
}
