package trino

import (
	"context"
	"net/http"
	"regexp"
	"sync/atomic"
	"time"

	client "github.com/trinodb/trino-go-client/trino"
)

// cancelPatience is how long a cluster may take to confirm that a query has ended.
const cancelPatience = 10 * time.Second

// canceller is the driver's transport. It ends the queries that are left unfinished, which the
// driver does only when it is waiting for rows at that moment, and it does not tell a query's id.
type canceller struct{ *http.Transport }

// lastPage is the context key for a statement's latest request for results.
type lastPage struct{}

// newCanceller takes over the TLS settings of config, and becomes its transport.
func newCanceller(config *client.Config) (canceller, error) {
	c := canceller{http.DefaultTransport.(*http.Transport).Clone()}
	var err error
	c.TLSClientConfig, err = config.TLSConfig()
	config.HTTPClient = &http.Client{Transport: c}
	config.SSLCertPath = ""
	return c, err
}

func (c canceller) RoundTrip(request *http.Request) (*http.Response, error) {
	if page, ok := request.Context().Value(lastPage{}).(*atomic.Pointer[http.Request]); ok && asksForPage(request) {
		page.Store(request)
	}
	return c.Transport.RoundTrip(request)
}

// asksForPage is false for the download of a spooled segment, to whose address DELETE would mean something else.
func asksForPage(request *http.Request) bool {
	return request.Method == http.MethodGet && pagePath.MatchString(request.URL.Path)
}

var pagePath = regexp.MustCompile(`/v1/statement/(?:queued|executing)/[^/]+/[^/]+/[0-9]+$`)

// guard runs a statement. If that fails, the statement has ended on the cluster too when guard returns.
func (c canceller) guard(ctx context.Context, statement func(context.Context) error) error {
	var page atomic.Pointer[http.Request]
	err := statement(context.WithValue(ctx, lastPage{}, &page))
	// Trino starts a query only when its first page is asked for.
	if asked := page.Load(); err != nil && asked != nil {
		patient, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelPatience)
		defer cancel()
		request := asked.Clone(patient)
		request.Method = http.MethodDelete
		// A cluster that cannot be reached drops the query when nobody asks for its rows.
		if response, failed := c.Transport.RoundTrip(request); failed == nil {
			response.Body.Close()
		}
	}
	return err
}
