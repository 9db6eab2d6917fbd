package cli

import "github.com/spf13/cobra"

func (a *app) diffCommand() *cobra.Command {
	return &cobra.Command{Use: "diff BEFORE AFTER", Short: "Print the differences between two files or tables"}
}
