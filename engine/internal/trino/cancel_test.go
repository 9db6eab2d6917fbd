package trino_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/model"
)

// fates selects how the queries with a marked column ended, or their state if they have not.
func fates(mark string) string {
	return "SELECT coalesce(error_code, state) AS fate FROM system.runtime.queries WHERE query LIKE '%" + mark + " FROM%' AND query NOT LIKE '%runtime%'"
}

func TestALongQueryShowsProgressAndCancellingEndsItOnTheCluster(t *testing.T) {
	address := enginetest.Trino(t)
	session, watcher := enginetest.Open(t, address), enginetest.Open(t, address)
	for name, run := range map[string]func(context.Context, string) error{
		"reading": func(ctx context.Context, query string) error {
			_, err := engine.Rows(ctx, session, query)
			return err
		},
		"writing": func(ctx context.Context, query string) error {
			_, _, err := session.Scratch(ctx, query)
			return err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		mark := engine.FreshName()
		go func() {
			defer cancel()
			// A write starts with short queries of its own, whose progress is not the one to wait for.
			for ctx.Err() == nil {
				if sent, err := engine.Texts(ctx, watcher, fates(mark)); err != nil || len(sent) > 0 && session.Progress() >= 0 {
					return
				}
				time.Sleep(100 * time.Millisecond)
			}
		}()
		if err := run(ctx, "SELECT max(comment) AS "+mark+" FROM tpch.sf1000.lineitem"); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s gave %v", name, err)
		}
		enginetest.Await(t, watcher, fates(mark), "USER_CANCELED")
	}
}

func TestAQueryThatIsLeftMidwayEndsOnTheCluster(t *testing.T) {
	session := enginetest.Open(t, enginetest.Trino(t))
	for name, reader := range map[string]struct {
		cancels bool
		fails   error
	}{
		"cancelled between two rows": {cancels: true},
		"its reader failed":          {fails: io.ErrShortWrite},
		"both":                       {cancels: true, fails: io.ErrShortWrite},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			read := func(model.Row) error {
				if reader.cancels {
					cancel()
				}
				if reader.fails == nil {
					// The reader is busy elsewhere while the driver learns of it.
					time.Sleep(200 * time.Millisecond)
				}
				return reader.fails
			}
			mark := engine.FreshName()
			if session.Query(ctx, "SELECT comment AS "+mark+" FROM tpch.sf1000.lineitem", read) == nil {
				t.Error("the query gave no error")
			}
			enginetest.Await(t, session, fates(mark), "USER_CANCELED")
		})
	}
}

func TestAQueryThatIsCancelledAsItStartsEndsOnTheCluster(t *testing.T) {
	session, mark := enginetest.Open(t, enginetest.Trino(t)), engine.FreshName()
	for delay := 100 * time.Microsecond; delay < time.Second; delay = delay * 3 / 2 {
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		_, err := session.Exec(ctx, "SELECT max(comment) AS "+mark+" FROM tpch.sf1000.lineitem")
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("after %v the query gave %v", delay, err)
		}
	}
	enginetest.Await(t, session, "SELECT fate FROM ("+fates(mark)+") WHERE fate <> 'USER_CANCELED'")
}

func TestACancelledLookAtColumnsEndsOnTheCluster(t *testing.T) {
	session, mark := enginetest.Open(t, enginetest.Trino(t)), engine.FreshName()
	for delay := 100 * time.Microsecond; delay < time.Second; delay = delay * 11 / 10 {
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		columns, err := session.Columns(ctx, "SELECT max(comment) AS "+mark+" FROM tpch.sf1000.lineitem")
		if cancel(); !errors.Is(err, context.DeadlineExceeded) && (err != nil || len(columns) != 1) {
			t.Errorf("after %v the columns were %v, %v", delay, columns, err)
		}
	}
	// Trino 434 may record a query that is cancelled while it is planned as an internal error. It has ended all the same.
	enginetest.Await(t, session, "SELECT fate FROM ("+fates(mark)+") WHERE fate NOT IN ('USER_CANCELED', 'FINISHED', 'GENERIC_INTERNAL_ERROR')")
}

// Trino 434 does not spool, so this server speaks just enough of the protocol to send the driver for a segment.
func TestACancelIsNotSentToASpooledSegment(t *testing.T) {
	const page, segment = "/v1/statement/executing/q/slug/1", "/v1/spooled/download/rows"
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	deleted := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		const varchar = `{"name": "c", "type": "varchar", "typeSignature": {"rawType": "varchar", "arguments": []}}`
		query, _ := io.ReadAll(r.Body)
		switch own := "http://" + r.Host; {
		case r.Method == http.MethodDelete:
			deleted <- r.URL.Path
		case bytes.Contains(query, []byte("catalogs")):
			fmt.Fprintf(w, `{"id": "c", "nextUri": "%s/catalogs"}`, own)
		case r.URL.Path == "/catalogs":
			fmt.Fprintf(w, `{"id": "c", "columns": [%s, %[1]s], "data": [["lake", "iceberg"]]}`, varchar)
		case r.Method == http.MethodPost:
			fmt.Fprintf(w, `{"id": "q", "nextUri": "%s"}`, own+page)
		case r.URL.Path == page:
			fmt.Fprintf(w, `{"id": "q", "columns": [%s], "data": {"encoding": "json", "segments": [{"type": "spooled", "uri": "%s", "ackUri": "%s/ack",
				"metadata": {"rowOffset": 0, "rowsCount": 1, "segmentSize": 7}}]}}`, varchar, own+segment, own)
		case r.URL.Path == segment:
			cancel()
			fmt.Fprint(w, `[["x"]]`)
		}
	}))
	defer server.Close()
	session := enginetest.Open(t, "trino://weft@"+server.Listener.Addr().String()+"/lake/main")
	if _, err := engine.Rows(ctx, session, "SELECT c"); !errors.Is(err, context.Canceled) {
		t.Fatalf("the query gave %v", err)
	}
	var paths []string
	for len(deleted) > 0 {
		paths = append(paths, <-deleted)
	}
	if slices.Contains(paths, segment) || !slices.Contains(paths, page) {
		t.Errorf("DELETE went to %v", paths)
	}
}
