package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"weft/engine/connect"
	"weft/runner/addresses"
)

// addDatabaseFlags gives every command --db and --connect. Neither checks its value, which the library would repeat in an error.
func (a *app) addDatabaseFlags(root *cobra.Command) {
	root.PersistentFlags().StringVar(&a.db, "db", "",
		"the `DATABASE` of plain table names: a connection's name, a .duckdb or .sqlite file, postgres://…, mysql://… or trino://… "+
			"(default $WEFT_DB, else embedded DuckDB)")
	root.PersistentFlags().StringArrayVar(&a.connects, "connect", nil,
		"give a connection its address, as `NAME=URL`; may be repeated")
	_ = root.RegisterFlagCompletionFunc("connect", a.completeConnections)
	_ = root.RegisterFlagCompletionFunc("db", func(command *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
		names, _ := a.completeConnections(command, args, start)
		return names, cobra.ShellCompDirectiveDefault
	})
}

// addConnectionFlag adds a flag that takes a connection's name.
func (a *app) addConnectionFlag(command *cobra.Command, into *string, flag, which string) {
	command.Flags().StringVar(into, flag, "", "the `NAME` of the connection that "+which)
	_ = command.RegisterFlagCompletionFunc(flag, a.completeConnections)
}

func (a *app) completeConnections(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	book, _ := a.addressBook()
	return book.Names(), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) addressBook() (addresses.Book, error) {
	book, err := addresses.Load(addresses.ConfigPath(), os.Environ(), a.connects)
	if errors.As(err, new(addresses.FlagError)) {
		err = usageError{err}
	}
	return book, err
}

var urlWord = regexp.MustCompile(`^(\w+=)?\w+://|^\w+=.*\bpassword\s*=`)

// refuseStrayAddresses keeps an address that stands in a name's place out of workflows, logs and messages.
func refuseStrayAddresses(command *cobra.Command, args []string) (err error) {
	check := func(where, word string) {
		if urlWord.MatchString(word) && addresses.HasPassword(word) {
			err = usageError{fmt.Errorf("%s is a database's address. Give that as --db URL or --connect NAME=URL", where)}
		}
	}
	for _, arg := range args {
		switch {
		case command.Name() == cobra.ShellCompRequestCmd, !command.HasParent() && isDatabase(arg):
		case isDatabaseFile(arg):
			return usageError{fmt.Errorf("%s is a database. Give it as --db %[1]s, or see its tables with weft %[1]s", shellWord(arg))}
		default:
			check("an argument", arg)
		}
	}
	command.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != "db" && flag.Value.Type() == "string" {
			check("the value of --"+flag.Name, flag.Value.String())
		}
	})
	return err
}

// isDatabase reports whether an argument is a server's address or a database's file.
func isDatabase(name string) bool {
	database, err := connect.Parse(name, ".")
	return err == nil && database.Server || isDatabaseFile(name)
}

// isDatabaseFile is false for one that is not there, since sales.db may be a table.
func isDatabaseFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() && addresses.IsFile(name)
}
