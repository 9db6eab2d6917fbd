package api

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// maxResponse is the most bytes in an answer over HTTP.
const maxResponse = 32 << 20

// Serve answers HTTP requests that carry the token, until ctx ends. That cancels the queries under way.
func (s *Service) Serve(ctx context.Context, listener net.Listener, token string) error {
	server := &http.Server{
		Handler:           s.handler(token),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
	}
	var stopping sync.WaitGroup
	defer stopping.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stopping.Go(func() {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		_ = server.Shutdown(grace) // Past the grace period, leaving ends the rest.
	})
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Service) handler(token string) http.Handler {
	mux := http.NewServeMux()
	for _, o := range operations {
		mux.HandleFunc(o.method+" "+o.route, func(w http.ResponseWriter, r *http.Request) {
			arguments, refused := requestObject(w, r, o)
			var result any
			if refused == nil {
				result, refused = s.perform(r.Context(), o, arguments)
			}
			reply(w, result, refused)
		})
	}
	mux.HandleFunc("GET /v1/openapi.json", func(w http.ResponseWriter, _ *http.Request) { reply(w, openAPI(s.options.Version), nil) })
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		reply(w, nil, refuse(http.StatusNotFound,
			"there is no %s %s. /v1/openapi.json lists the routes; write a / within a path or name as %%2F", r.Method, r.URL.Path))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			reply(w, nil, refuse(http.StatusUnauthorized, "send the server's token as Authorization: Bearer TOKEN"))
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// requestObject joins a request's body, query, path and If-Match into the one object that an operation takes.
func requestObject(w http.ResponseWriter, r *http.Request, o operation) ([]byte, *refusal) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	if tooLarge := (*http.MaxBytesError)(nil); errors.As(err, &tooLarge) {
		return nil, refuse(http.StatusRequestEntityTooLarge, "a request may have %d MB at most", maxRequest>>20)
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "cannot read the request: %v", err)
	}
	var fields map[string]json.RawMessage
	if err := decodeStrictly(body, &fields); err != nil {
		return nil, asRefusal(r.Context(), err)
	}
	if fields == nil {
		fields = map[string]json.RawMessage{}
	}
	for name, values := range r.URL.Query() {
		fields[name] = marshal(values[0])
	}
	for _, name := range []string{"path", "name"} {
		if value := r.PathValue(name); value != "" {
			fields[name] = marshal(value)
		}
	}
	if etag := r.Header.Get("If-Match"); etag != "" && o.method == http.MethodPut {
		fields["etag"] = marshal(etag)
	}
	return marshal(fields), nil
}

func reply(w http.ResponseWriter, result any, refused *refusal) {
	if versioned, ok := result.(interface{ tag() string }); ok {
		w.Header().Set("ETag", `"`+versioned.tag()+`"`)
	}
	body, status := answer(result, refused, maxResponse)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // A client that has gone needs no answer.
}
