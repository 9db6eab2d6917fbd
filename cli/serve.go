package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"weft/api"
	"weft/model"
)

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Serve a folder's workflows over HTTP",
		Long: `Serve the workflows and data files under DIR, or the current folder, as JSON over HTTP on 127.0.0.1.
Each request needs the bearer token in $WEFT_TOKEN, or else the one that is printed.
/v1/openapi.json describes the routes. Clients reach only the connections that --connect and --db name.`,
		Example: "  weft serve workflows --allow-run --connect shop",
	}
	port := command.Flags().Uint16("port", 7433, "the `PORT` to listen on; 0 picks a free one")
	return a.withService(command, func(service *api.Service) error {
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(*port))))
		if err != nil {
			return fmt.Errorf("%w. Choose another --port, or 0 for a free one", err)
		}
		token := strings.TrimSpace(os.Getenv("WEFT_TOKEN"))
		if token == "" {
			token = rand.Text()
			a.out.printf("Token: %s\n", token)
		}
		a.out.printf("Serving %s at http://%s/v1\n", model.Printable(service.Dir()), listener.Addr())
		return service.Serve(command.Context(), listener, token)
	})
}

func (a *app) mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp [DIR]",
		Short: "Serve a folder's workflows to an AI assistant",
		Long: `Offer the workflows and data files under DIR, or the current folder, as Model Context Protocol
tools on standard input and output. The assistant starts this command itself.
It reaches only the connections that --connect and --db name.`,
	}
	return a.withService(command, func(service *api.Service) error {
		return service.ServeMCP(command.Context(), io.NopCloser(a.in), unclosed{a.out.raw})
	})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// withService gives a command the argument and flags that both servers take, and has it call serve.
func (a *app) withService(command *cobra.Command, serve func(*api.Service) error) *cobra.Command {
	options := api.Options{Version: programVersion()}
	command.Flags().BoolVar(&options.AllowRun, "allow-run", false, "let clients run steps, and so write targets")
	command.Flags().BoolVar(&options.AllowPrivilegedRole, "allow-privileged-role", false,
		"accept a PostgreSQL role that can reach the server's files or programs")
	command.Flags().DurationVar(&options.Timeout, "timeout", time.Minute, "the time limit of a request other than a run")
	command.Flags().DurationVar(&options.RunTimeout, "run-timeout", time.Hour, "the time limit of a run")
	command.Args = atMost(1, "one folder")
	command.ValidArgsFunction = completeFolders
	command.RunE = func(_ *cobra.Command, args []string) error {
		if options.Timeout <= 0 || options.RunTimeout <= 0 {
			return usageError{errors.New("a time limit must be above zero, such as 30s or 5m")}
		}
		options.Dir = cmp.Or(strings.Join(args, ""), ".")
		options.DB = a.db
		options.Variables = a.variables.Pairs
		book, err := a.addressBook()
		if err != nil {
			return err
		}
		options.Connections = book.Named(a.db)
		service, err := api.New(options)
		if err != nil {
			return usageError{err}
		}
		defer service.Close()
		if err := service.CheckRole(command.Context()); err != nil {
			return err
		}
		return serve(service)
	}
	return command
}
