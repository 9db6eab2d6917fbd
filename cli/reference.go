package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"weft/api"
	"weft/api/schema"
	"weft/model"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "schema",
		Short:             "Print the JSON Schema of workflow files",
		Long:              "Print the JSON Schema of workflow files, with which a text editor completes and checks them.",
		Example:           "  weft schema > weft.schema.json",
		Args:              atMost(0, "no argument"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			text, err := json.MarshalIndent(schema.File(), "", "  ")
			if err == nil {
				a.out.write(string(text) + "\n")
			}
			return err
		},
	}
}

func (a *app) functionsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "functions [WORD]",
		Short: "Look up functions and cleaners",
		Long:  "List the functions and cleaners by group, or describe those that mention a word.",
		Example: `  weft functions round
  weft functions date`,
		Args: atMost(1, "one word"),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return catalogueNames(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	a.addJSONFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		word := strings.Join(args, "")
		switch found := api.LookUp(word); {
		case len(found.Functions)+len(found.Cleaners) == 0:
			if nearest := model.Nearest(word, catalogueNames()); nearest != "" {
				return fmt.Errorf("no function or cleaner mentions %q. Did you mean %s?", word, nearest)
			}
			return fmt.Errorf("no function or cleaner mentions %q. weft functions lists them all", word)
		case a.json:
			return a.out.printJSON(found)
		case word == "":
			a.printIndex(found)
		default:
			a.printEntries(found)
		}
		return nil
	}
	return command
}

func catalogueNames() (names []string) {
	all := api.LookUp("")
	for _, function := range all.Functions {
		names = append(append(names, function.Name), function.Aliases...)
	}
	for _, cleaner := range all.Cleaners {
		names = append(names, cleaner.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// printIndex gives each entry one line, under its group.
func (a *app) printIndex(found api.Reference) {
	const usageWidth = 40
	current := ""
	line := func(group, usage, description string) {
		if group != current {
			if current != "" {
				a.out.write("\n")
			}
			a.out.write(a.out.paint(bold, group) + "\n")
			current = group
		}
		text := fmt.Sprintf("  %-*s  %s", usageWidth, usage, a.out.paint(faint, description))
		if a.out.isTerminal() {
			text = ansi.Truncate(text, a.out.width, "…")
		}
		a.out.write(text + "\n")
	}
	for _, function := range found.Functions {
		line(function.Group, function.Signature, function.Description)
	}
	for _, cleaner := range found.Cleaners {
		line("Cleaners: "+cleaner.Group, cleaner.Usage, cleaner.Description)
	}
}

func (a *app) printEntries(found api.Reference) {
	gap := ""
	entry := func(title, about string, details ...string) {
		body := strings.Join(details, "\n")
		if a.out.isTerminal() {
			body = ansi.Wordwrap(body, a.out.width-len("  "), "")
		}
		a.out.write(fmt.Sprintf("%s%s  %s\n  %s\n",
			gap, a.out.paint(bold, title), a.out.paint(faint, about), strings.ReplaceAll(body, "\n", "\n  ")))
		gap = "\n"
	}
	for _, f := range found.Functions {
		if len(f.Aliases) > 0 {
			f.Description += " Also named " + strings.Join(f.Aliases, ", ") + "."
		}
		entry(f.Signature, f.Group+" · "+strings.Join(f.Engines, ", "), f.Description, model.Printable(f.Example+" → "+f.Result))
	}
	for _, c := range found.Cleaners {
		entry("clean: "+c.Usage, "Cleaner · "+c.Group, c.Description, fmt.Sprintf("%q → %q", c.Before, c.After))
	}
}
