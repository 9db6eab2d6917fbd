package trino

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	client "github.com/trinodb/trino-go-client/trino"

	"weft/engine"
)

// Trino's names for errors.
var (
	absentErrors = []string{"TABLE_NOT_FOUND", "SCHEMA_NOT_FOUND", "CATALOG_NOT_FOUND"}
	dataErrors   = []string{
		"NUMERIC_VALUE_OUT_OF_RANGE", "DIVISION_BY_ZERO", "INVALID_CAST_ARGUMENT", "INVALID_FUNCTION_ARGUMENT",
		"GENERIC_USER_ERROR", "SUBQUERY_MULTIPLE_ROWS", "INVALID_LITERAL",
	}
	lostNodeErrors = []string{
		"REMOTE_TASK_ERROR", "REMOTE_TASK_MISMATCH", "REMOTE_TASK_FAILED", "REMOTE_HOST_GONE", "TOO_MANY_REQUESTS_FAILED",
		"PAGE_TRANSPORT_ERROR", "PAGE_TRANSPORT_TIMEOUT", "NO_NODES_AVAILABLE", "SERVER_SHUTTING_DOWN",
	}
)

var (
	// position is a place in the whole statement, which is not the SQL that the person wrote.
	position = regexp.MustCompile(`^line \d+:\d+: `)
	// mismatch is followed by a list of every token that the grammar allows.
	mismatch = regexp.MustCompile(`(?s)^mismatched input (.*)\. Expecting: .*`)
	// collision matches how Iceberg and the metastores refuse the later of two writes.
	collision = regexp.MustCompile(`(?i)found (?:new )?conflicting|cannot commit|not same as|table .*already exists|` + changedMeanwhile)
)

// failure is an error that Trino reported.
type failure struct{ name, message string }

func (f *failure) Error() string { return f.message }

// requestError is a request that got no answer from Trino's query engine.
type requestError struct {
	status int
	reason error
}

func (e *requestError) Error() string {
	return fmt.Sprintf("the connection to Trino was lost. Check the cluster and try again: %v", e.reason)
}

// explain words an error for people, and marks the kinds that the runner acts on.
func (s *Session) explain(ctx context.Context, err error) error {
	var reported *client.ErrTrino
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, client.ErrQueryCancelled):
		return errors.New("the query was cancelled on the cluster")
	case !errors.As(err, &reported):
		return requestErrorOf(err)
	}
	plain := &failure{name: reported.ErrorName, message: position.ReplaceAllString(reported.Message, "")}
	switch {
	case plain.name == "SYNTAX_ERROR":
		plain.message = mismatch.ReplaceAllString(plain.message, "syntax error at $1")
	case plain.name == "QUERY_TEXT_TOO_LARGE", plain.name == "COMPILER_ERROR":
		return fmt.Errorf("the step makes more SQL than Trino takes. Split it into steps that write tables: %w", plain)
	case strings.Contains(plain.message, "correlated subquery is not supported"):
		return errors.New("this use of a subquery that reads the row around it is not available on Trino. Use a join or lookup step")
	case slices.Contains(lostNodeErrors, plain.name):
		return fmt.Errorf("a worker of the Trino cluster at %s stopped or cannot be reached. Check the cluster and try again: %w", s.server.Host, plain)
	case slices.Contains(absentErrors, plain.name):
		return &engine.AbsentError{Err: plain}
	case plain.name == "TRANSACTION_CONFLICT", plain.message == changedMeanwhile,
		!slices.Contains(dataErrors, plain.name) && collision.MatchString(causes(reported)):
		return engine.ErrConflict
	case slices.Contains(dataErrors, plain.name):
		return &engine.DataError{Err: plain}
	}
	return plain
}

func causes(reported *client.ErrTrino) string {
	messages := reported.Message
	for cause := reported.FailureInfo.Cause; cause != nil; cause = cause.Cause {
		messages += "\n" + cause.Message
	}
	return messages
}

func requestErrorOf(err error) error {
	var failed *client.ErrQueryFailed
	var request *url.Error
	var network *net.OpError
	e := &requestError{reason: err}
	if errors.As(err, &failed) && failed.Reason != nil {
		line, _, _ := strings.Cut(strings.TrimSpace(failed.Reason.Error()), "\n")
		e.status = failed.StatusCode
		e.reason = fmt.Errorf("%d %s: %.200s", failed.StatusCode, http.StatusText(failed.StatusCode), line)
	}
	switch {
	case errors.As(err, &network):
		e.reason = network.Err
	case errors.As(err, &request):
		e.reason = request.Err
	}
	return e
}

func (s *Session) cannotConnect(err error) error {
	fix := "Check --db, and that the cluster is running"
	var request *requestError
	var untrusted *tls.CertificateVerificationError
	if errors.As(err, &request) {
		err = request.reason
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("no answer in %v", connectPatience)
	case errors.As(err, &untrusted):
		fix = "Add ?ca=FILE to --db, with the certificate of the cluster or of its authority"
	case errors.Is(err, http.ErrSchemeMismatch):
		fix = "It does not speak TLS on that port, so remove tls=true and any password"
	case request != nil && (request.status == http.StatusUnauthorized || request.status == http.StatusForbidden):
		fix = "Check the user in --db and the password in " + passwordVariable
	}
	return fmt.Errorf("cannot connect to Trino at %s. %s: %w", s.server.Host, fix, err)
}
