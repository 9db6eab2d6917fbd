package trino

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"weft/engine"
	"weft/sqlgen/dialect"
)

const (
	// abandonedAfter is the age at which a scratch table of another machine is taken for litter.
	abandonedAfter = 7 * 24 * time.Hour
	dropPatience   = 30 * time.Second
)

// owner is a weft process. Its mark is in the names of its scratch tables and in the source of its
// queries, so that a later run can clear up after one that was killed.
type owner struct {
	machine string
	pid     int
}

var thisProcess = owner{machine: machineMark(), pid: os.Getpid()}

// machineMark is the same wherever process numbers mean the same.
func machineMark() string {
	host, _ := os.Hostname()
	// Containers may share a host name.
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	identity, _ := os.ReadFile("/etc/machine-id")
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(host+namespace+string(identity))))
}

func (o owner) source() string { return fmt.Sprintf("weft %s %d", o.machine, o.pid) }

func (o owner) isDead() bool {
	if o.machine != thisProcess.machine {
		return false
	}
	process, err := os.FindProcess(o.pid)
	return err != nil || errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// scratchName holds the owner's machine and process, and the time in seconds.
var scratchName = regexp.MustCompile(`^weft_scratch_([0-9a-f]{8})_([0-9]+)_([0-9]+)_[a-z0-9]+$`)

// newScratch names a table that Close drops.
func (s *Session) newScratch(ctx context.Context, in schema) place {
	s.sweep(ctx, in)
	unique := strings.TrimPrefix(engine.FreshName(), "weft_")[:8]
	at := place{in, fmt.Sprintf("weft_scratch_%s_%d_%d_%s", thisProcess.machine, thisProcess.pid, time.Now().Unix(), unique)}
	s.scratches = append(s.scratches, at)
	return at
}

// Scratch stores a query's rows until the session ends.
func (s *Session) Scratch(ctx context.Context, query string) (string, int64, error) {
	name := s.newScratch(ctx, s.scratch).sql()
	rows, err := s.Exec(ctx, "CREATE TABLE "+name+" AS "+query)
	var refused *failure
	if errors.As(err, &refused) && (refused.name == "PERMISSION_DENIED" || strings.Contains(refused.message, "does not support creating tables")) {
		err = fmt.Errorf("cannot make a scratch table in %s. Add ?scratch=catalog.schema to --db, naming a schema that you may write: %w", s.scratch, err)
	}
	return name, rows, err
}

// dropScratches gives up on a cluster that does not answer, and leaves the rest to a later sweep.
func (s *Session) dropScratches() {
	for _, at := range s.scratches {
		ctx, cancel := context.WithTimeout(context.Background(), dropPatience)
		_, err := s.Exec(ctx, "DROP TABLE IF EXISTS "+at.sql())
		cancel()
		if lost := (*requestError)(nil); errors.As(err, &lost) || errors.Is(err, context.DeadlineExceeded) {
			break
		}
	}
	s.scratches = nil
}

// sweep ends the queries of killed runs, which could still commit, and drops their scratch tables.
// It does what it may: the litter of other users is no reason to stop.
func (s *Session) sweep(ctx context.Context, in schema) {
	if s.swept[in] {
		return
	}
	s.swept[in] = true
	found, _ := engine.Rows(ctx, s, fmt.Sprintf(
		"SELECT query_id, source FROM system.runtime.queries WHERE starts_with(source, %s) AND state NOT IN ('FINISHED', 'FAILED')",
		dialect.Literal("weft "+thisProcess.machine+" ")))
	for _, query := range found {
		var o owner
		if _, err := fmt.Sscanf(query[1].Text, "weft %s %d", &o.machine, &o.pid); err == nil && o.isDead() {
			_, _ = s.Exec(ctx, "CALL system.runtime.kill_query("+dialect.Literal(query[0].Text)+", 'its weft process has ended')")
		}
	}
	names, _ := engine.Texts(ctx, s, "SHOW TABLES FROM "+in.sql()+" LIKE 'weft_scratch_%'")
	for _, name := range names {
		if isLitter(name) {
			_, _ = s.Exec(ctx, "DROP TABLE IF EXISTS "+place{in, name}.sql())
		}
	}
}

func isLitter(table string) bool {
	parts := scratchName.FindStringSubmatch(table)
	if parts == nil {
		return false
	}
	pid, _ := strconv.Atoi(parts[2])
	made, _ := strconv.ParseInt(parts[3], 10, 64)
	return owner{parts[1], pid}.isDead() || time.Since(time.Unix(made, 0)) > abandonedAfter
}
