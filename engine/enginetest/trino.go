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

// Stride says which of a long list of like cases a test tries on a database: every one, or on Trino every fifth,
// since it takes seconds to plan each. Setting WEFT_TRINO_ALL tries them all there too.
func Stride(url string) int {
	const trinoStride = 5
	if IsTrino(url) && os.Getenv("WEFT_TRINO_ALL") == "" {
		return trinoStride
	}
	return 1
}

// Sample picks cases by the Stride.
func Sample[T any](url string, cases []T) (picked []T) {
	for i := 0; i < len(cases); i += Stride(url) {
		picked = append(picked, cases[i])
	}
	return picked
}
