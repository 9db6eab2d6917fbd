CREATE OR REPLACE MACRO crates_needed(items, per_crate) AS (items + per_crate - 1) // per_crate;
