CREATE OR REPLACE FUNCTION crates_needed(items bigint, per_crate bigint) RETURNS bigint
LANGUAGE sql AS 'SELECT (items + per_crate - 1) / per_crate';
