package postgres

import (
	"context"
	"fmt"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// oldestMajor is the first version that a Session works on.
const oldestMajor = 12

// serverQuery reads what weft must know of a server. The columns of pg_database differ between versions.
const serverQuery = `
SELECT pg_backend_pid(), pg_is_in_recovery(), has_database_privilege(d.oid, 'TEMP'), current_setting('server_encoding'),
	CASE to_jsonb(d) ->> 'datlocprovider' WHEN 'i' THEN true WHEN 'b' THEN to_jsonb(d) ->> 'datlocale' <> 'C'
		ELSE d.datctype NOT IN ('C', 'POSIX') END,
	(SELECT name FROM unnest(ARRAY['pg_c_utf8', 'C.utf8', 'und-x-icu']) WITH ORDINALITY AS wanted(name, rank)
		JOIN pg_collation c ON c.collname = name AND pg_collation_is_visible(c.oid) ORDER BY rank LIMIT 1)
FROM pg_database d WHERE d.datname = current_database()`

// meetServer starts the session's first transaction, and learns what the server can do.
func (s *Session) meetServer(ctx context.Context) error {
	major, minor := s.version()
	if major < oldestMajor {
		return fmt.Errorf("the server is PostgreSQL %d.%d, and weft computes and writes only on version %d or later. "+
			"Its tables can still be sources, through a named connection (--connect NAME=URL)", major, minor, oldestMajor)
	}
	s.settings = settings + watchClient
	if s.script(ctx, s.rest()) != nil {
		s.settings = settings
		if err := s.script(ctx, "ROLLBACK;"+s.rest()); err != nil {
			return err
		}
	}
	rows, err := engine.Rows(ctx, s, serverQuery)
	if err != nil {
		return err
	}
	row := rows[0]
	s.process = row[0].Text
	s.replica = row[1].Text == "true"
	s.hasTemporaryTables = row[2].Text == "true" && !s.replica
	s.dialect = dialect.PostgresFor(dialect.PostgresDatabase{
		Major: major, Encoding: row[3].Text, KnowsLetters: row[4].Text == "true", Collation: row[5].Text,
		HasTemporaryTables: s.hasTemporaryTables,
	})
	return nil
}

// powersQuery names a way in which the user, or a role that it can become, reaches the server's files or programs.
const powersQuery = `
SELECT session_user, power FROM (
	SELECT 1, CASE WHEN r.rolname = session_user THEN 'is a superuser' ELSE 'is a member of ' || r.rolname END FROM pg_roles r
		WHERE pg_has_role(session_user, r.oid, 'MEMBER')
		AND (r.rolsuper OR r.rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program'))
	UNION ALL SELECT 2, 'may call ' || p.proname FROM pg_proc p, pg_roles r
		WHERE pg_has_role(session_user, r.oid, 'MEMBER') AND has_function_privilege(r.oid, p.oid, 'EXECUTE')
		AND p.proname IN ('pg_read_file', 'pg_read_binary_file', 'pg_ls_dir', 'pg_stat_file', 'lo_import', 'lo_export')
) AS powers(rank, power) ORDER BY rank, power <> 'is a superuser' LIMIT 1`

// RefusePowerfulRole makes the session an engine.RoleChecker.
func (s *Session) RefusePowerfulRole(ctx context.Context) error {
	rows, err := engine.Rows(ctx, s, powersQuery)
	if err != nil || len(rows) == 0 {
		return err
	}
	return &engine.PowerfulRoleError{Engine: s.dialect.Title, Role: rows[0][0].Text, Power: rows[0][1].Text}
}
