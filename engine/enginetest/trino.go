package enginetest

import (
	"context"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/internal/trino"
)

// TrinoVariable names the environment variable that holds the --db value of an Iceberg schema, as scripts/trino prints it.
const TrinoVariable = "WEFT_TRINO"

// Trino returns the URL of a new, empty schema beside that of WEFT_TRINO. Without a cluster it skips the test.
func Trino(t testing.TB) string {
	t.Helper()
	cluster := os.Getenv(TrinoVariable)
	if cluster == "" {
		t.Skip(TrinoVariable + " is not set. Start a cluster with scripts/trino")
	}
	session, err := trino.Open(t.Context(), cluster)
	if err != nil {
		t.Fatal(err)
	}
	name := engine.FreshName()
	if _, err := session.Exec(t.Context(), "CREATE SCHEMA "+name); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer session.Close()
		if _, err := session.Exec(context.Background(), "DROP SCHEMA "+name+" CASCADE"); err != nil {
			t.Logf("the schema %s is left behind: %v", name, err)
		}
	})
	address, _ := url.Parse(cluster)
	address.Path = path.Join(path.Dir(address.Path), name)
	return address.String()
}

// IsTrino reports whether a --db value names a Trino cluster.
func IsTrino(url string) bool { return strings.HasPrefix(url, "trino://") }
