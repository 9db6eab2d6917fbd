package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"weft/model"
	"weft/runner"
	"weft/runner/addresses"
)

// listedConnection has no user or password.
type listedConnection struct {
	runner.ConnectionInfo
	From addresses.Origin `json:"from"`
	// One of Tables and Error is set by a test.
	Tables *int   `json:"tables,omitempty"`
	Error  string `json:"error,omitempty"`
}

func (a *app) connectionsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "connections [NAME...]",
		Short: "List or test the named databases",
		Long: `List the connections that workflows can name, without their users and passwords.
Their addresses come from --connect NAME=URL, from $WEFT_CONNECTION_NAME, or from connections in the configuration file.
In the editor, @ adds and changes them.`,
		Example: `  weft connections
  weft connections --test shop
  weft connections --tables shop`,
		ValidArgsFunction: a.completeConnections,
	}
	a.addJSONFlag(command)
	test := command.Flags().Bool("test", false, "connect to each, and fail if one cannot be reached")
	tables := command.Flags().Bool("tables", false, "list the tables and views of the one that is named")
	command.RunE = func(command *cobra.Command, names []string) error {
		if !*tables {
			return a.listConnections(command.Context(), names, *test)
		}
		if len(names) != 1 || *test {
			return usageError{errors.New("--tables takes one connection's name, and no --test")}
		}
		return a.listTables(command.Context(), names[0])
	}
	return command
}

func (a *app) listTables(ctx context.Context, connection string) error {
	tables, err := withRunner(a, ".", func(r *runner.Runner) ([]string, error) { return r.Tables(ctx, connection) })
	if err != nil {
		return err
	}
	if a.json {
		return a.out.printJSON(struct {
			Tables []string `json:"tables"`
		}{append([]string{}, tables...)})
	}
	for _, table := range tables {
		a.out.printf("%s\n", model.Printable(table))
	}
	return nil
}

func (a *app) listConnections(ctx context.Context, names []string, test bool) error {
	book, err := a.addressBook()
	if err != nil {
		return err
	}
	for _, name := range names {
		if _, known := book.Find(name); !known {
			return fmt.Errorf("there is no connection named %s. %s", name, model.Choose(name, book.Names()))
		}
	}
	// The list must not depend on a database that it does not use.
	a.db = ""
	listed, err := withRunner(a, ".", func(r *runner.Runner) ([]listedConnection, error) {
		listed := []listedConnection{}
		for _, info := range r.Connections() {
			if entry, _ := book.Find(info.Name); len(names) == 0 || model.NewNames(names).Taken(info.Name) {
				listed = append(listed, listedConnection{ConnectionInfo: info, From: entry.From})
			}
		}
		if test {
			testConnections(ctx, r, book, listed)
		}
		return listed, ctx.Err()
	})
	if err != nil {
		return err
	}
	switch {
	case a.json:
		err = a.out.printJSON(struct {
			Connections []listedConnection `json:"connections"`
		}{listed})
	case len(listed) == 0:
		a.err.printf("There are no connections. Press @ in the editor to add one, or list them in %s.\n", model.Printable(book.Path))
	case test:
		a.printTests(listed)
	default:
		a.printConnections(listed)
	}
	if slices.ContainsFunc(listed, func(c listedConnection) bool { return c.Error != "" }) {
		return errReported
	}
	return err
}

// testConnections goes one by one, since a password's command may need the terminal.
func testConnections(ctx context.Context, r *runner.Runner, book addresses.Book, listed []listedConnection) {
	for i := range listed {
		entry, _ := book.Find(listed[i].Name)
		if tables, err := r.TestConnection(ctx, entry.Connection); err != nil {
			listed[i].Error = err.Error()
		} else {
			listed[i].Tables = &tables
		}
	}
}

func (a *app) printTests(listed []listedConnection) {
	for _, c := range listed {
		if c.Error != "" {
			a.out.printf("%s %s\n", a.out.paint(red, "✗"), printableLines(c.Error))
		} else {
			a.out.printf("%s %s: %s\n", a.out.paint(green, "✓"), a.out.paint(bold, c.Name), count(*c.Tables, "table"))
		}
	}
}

func (a *app) printConnections(listed []listedConnection) {
	listing := grid{headings: [][]string{{"name", "kind", "access", "from", "place"}}}
	for _, c := range listed {
		access := "read, write"
		if c.ReadOnly {
			access = "read-only"
		}
		kind := cmp.Or(c.Kind, "wrong address")
		listing.rows = append(listing.rows, model.Row{{Text: c.Name}, {Text: kind}, {Text: access}, {Text: string(c.From)}, {Text: c.Place}})
	}
	listing.print(a.out)
}
