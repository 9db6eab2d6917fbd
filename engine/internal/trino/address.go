package trino

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	client "github.com/trinodb/trino-go-client/trino"
)

const (
	// passwordVariable names the environment variable that holds the password.
	passwordVariable = "WEFT_TRINO_PASSWORD"
	// retryPatience is how long a request is tried again when the coordinator does not answer.
	retryPatience = 5 * time.Second
)

// schema is a schema and its catalog, in lower case as Trino keeps them.
type schema struct{ catalog, name string }

func (s schema) sql() string { return quoteName(s.catalog) + "." + quoteName(s.name) }

func (s schema) String() string { return s.catalog + "." + s.name }

// address is what a --db value says.
type address struct {
	server *url.URL
	// home is where a bare table name leads, and scratch where scratch tables go.
	home, scratch schema
	authority     string
}

var errAddress = errors.New("--db is not a Trino address such as trino://user@host:8080/catalog/schema")

func parseAddress(db string) (address, error) {
	given, err := url.Parse(db)
	if err != nil {
		// The parser's own message would repeat a password.
		return address{}, errAddress
	}
	catalog, name, _ := strings.Cut(strings.ToLower(strings.Trim(given.Path, "/")), "/")
	if given.Hostname() == "" || given.User.Username() == "" || catalog == "" || name == "" || strings.Contains(name, "/") {
		return address{}, errAddress
	}
	password, _ := given.User.Password()
	password = cmp.Or(password, os.Getenv(passwordVariable))
	a := address{home: schema{catalog, name}, scratch: schema{catalog, name}}
	secure := password != "" || given.Port() == "443" || given.Query().Has("ca")
	for key, values := range given.Query() {
		switch value := values[0]; {
		case key == "tls" && (value == "true" || value == "false"):
			secure = value == "true"
		case key == "ca":
			a.authority = value
		case key == "scratch" && strings.Count(value, ".") == 1:
			a.scratch.catalog, a.scratch.name, _ = strings.Cut(strings.ToLower(value), ".")
		default:
			return a, fmt.Errorf("--db has an unknown or wrong option, %s. Trino takes tls=true, ca=FILE and scratch=catalog.schema", key)
		}
	}
	scheme := "http"
	port := "8080"
	user := url.User(given.User.Username())
	if secure {
		scheme = "https"
		port = "443"
	}
	if password != "" {
		if !secure {
			return a, fmt.Errorf("a password is sent to Trino only over TLS. Remove tls=false from --db, or the password from %s", passwordVariable)
		}
		user = url.UserPassword(user.Username(), password)
	}
	a.server = &url.URL{Scheme: scheme, User: user, Host: net.JoinHostPort(given.Hostname(), cmp.Or(given.Port(), port))}
	return a, nil
}

// place names the database without the user or password.
func (a address) place() string {
	return "trino://" + a.server.Host + "/" + a.home.catalog + "/" + a.home.name
}

func (a address) config() *client.Config {
	return &client.Config{
		ServerURI: a.server.String(), Source: thisProcess.source(), Catalog: a.home.catalog, Schema: a.home.name,
		TimeZone: "UTC", Language: "en-US", SSLCertPath: a.authority,
		// Otherwise Trino drops the ORDER BY of a sql step, which is a subquery.
		SessionProperties:   map[string]string{"skip_redundant_sort": "false"},
		RequestRetryTimeout: new(retryPatience), QueryTimeout: new(time.Duration(math.MaxInt64)),
	}
}
