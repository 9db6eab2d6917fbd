package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"weft/engine/enginetest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

const (
	testToken = "test-token"
	orders    = "region,amount\nEast,10.50\nWest,4.00\nEast,1.25\n"
	secret    = "word\nclassified\n"
	summary   = `{"source": "orders.csv", "target": "out/totals.csv", "aggregate": true, "aggregation_type": "sum", "target_columns": [
		{"target": "region", "source": "region", "agg": "group"},
		{"target": "total", "source": "amount", "dtype": "numeric(9,2)", "sort": "desc"},
		{"target": "rate", "constant": 1.10}]}`
)

// site is a served folder, beside a folder that must stay out of reach.
type site struct {
	*Service
	t            *testing.T
	dir, outside string
}

func newSite(t *testing.T, options Options) site {
	t.Helper()
	base := t.TempDir()
	s := site{t: t, dir: filepath.Join(base, "served"), outside: filepath.Join(base, "outside")}
	s.write("orders.csv", orders)
	s.write("../outside/secret.csv", secret)
	s.write("../outside/secret.yaml", "name: classified\n")
	options.Dir, options.Timeout, options.RunTimeout = s.dir, cmp.Or(options.Timeout, time.Minute), time.Minute
	var err error
	if s.Service, err = New(options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func (s site) write(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		s.t.Fatal(err)
	}
}

func (s site) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(s.dir, name))
	return string(data)
}

// background runs a server until the test ends.
func (s site) background(serve func(context.Context) error) {
	done := make(chan error)
	go func() { done <- serve(s.t.Context()) }()
	s.t.Cleanup(func() {
		if err := <-done; err != nil {
			s.t.Error(err)
		}
	})
}

// listen starts the HTTP server and returns its address.
func (s site) listen() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	s.background(func(ctx context.Context) error { return s.Serve(ctx, listener, testToken) })
	return "http://" + listener.Addr().String()
}

type response struct {
	status int
	body   string
	header http.Header
}

func send(ctx context.Context, method, address, body string, headers ...string) response {
	request, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return response{body: err.Error()}
	}
	request.Close = true
	request.Header.Set("Authorization", "Bearer "+testToken)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	got, err := http.DefaultClient.Do(request)
	if err != nil {
		return response{body: err.Error()}
	}
	defer got.Body.Close()
	text, _ := io.ReadAll(got.Body)
	return response{got.StatusCode, string(text), got.Header}
}

// client calls an operation by its name, through one of the two faces.
type client func(ctx context.Context, name, arguments string) (body string, ok bool)

func (s site) overHTTP() client {
	address := s.listen()
	return func(ctx context.Context, name, arguments string) (string, bool) {
		var in struct{ Path, Name string }
		_ = json.Unmarshal([]byte(arguments), &in)
		for _, o := range operations {
			if o.name == name {
				route := strings.NewReplacer("{path}", url.PathEscape(in.Path), "{name}", url.PathEscape(in.Name)).Replace(o.route)
				got := send(ctx, o.method, address+route, arguments)
				return got.body, got.status == http.StatusOK
			}
		}
		return "no such operation", false
	}
}

func (s site) session() *mcp.ClientSession {
	near, far := net.Pipe()
	s.background(func(ctx context.Context) error { return s.ServeMCP(ctx, far, far) })
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(s.t.Context(), &mcp.IOTransport{Reader: near, Writer: near}, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	return session
}

func (s site) overMCP() client {
	session := s.session()
	return func(ctx context.Context, name, arguments string) (string, bool) {
		var compact bytes.Buffer
		_ = json.Compact(&compact, []byte(arguments))
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(compact.Bytes())})
		if err != nil {
			return err.Error(), false
		}
		return result.Content[0].(*mcp.TextContent).Text, !result.IsError
	}
}

// visitor is a client that checks its answers.
type visitor struct {
	site
	call client
}

func eachFace(t *testing.T, options Options, test func(*testing.T, visitor)) {
	t.Helper()
	for name, face := range map[string]func(site) client{"http": site.overHTTP, "mcp": site.overMCP} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, options)
			test(t, visitor{s, face(s)})
		})
	}
}

func (v visitor) expect(wantOK bool, name, arguments string, says []string) string {
	v.t.Helper()
	body, ok := v.call(v.t.Context(), name, arguments)
	if ok != wantOK || strings.Contains(body, "classified") {
		v.t.Errorf("%s %s: ok is %v: %.600s", name, arguments, ok, body)
	}
	for _, text := range says {
		if !strings.Contains(body, text) {
			v.t.Errorf("%s %s: the answer lacks %s: %.600s", name, arguments, text, body)
		}
	}
	return body
}

func (v visitor) does(name, arguments string, says ...string) string {
	v.t.Helper()
	return v.expect(true, name, arguments, says)
}

func (v visitor) refuses(name, arguments string, says ...string) {
	v.t.Helper()
	v.expect(false, name, arguments, says)
}

func etagOf(body string) string {
	var v version
	_ = json.Unmarshal([]byte(body), &v)
	return v.ETag
}
