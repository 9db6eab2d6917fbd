-- crates: in order
WITH "crates: read" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand"
  FROM "data/stock.csv"
),
"crates: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM "crates: read"
)
SELECT "sku", "on_hand", "crates_needed"
FROM "crates: not called";

-- crates: a page
WITH "crates: read" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand"
  FROM "data/stock.csv"
),
"crates: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM "crates: read"
),
"crates: mapped" AS (
  SELECT "sku", "on_hand", "crates_needed"
  FROM "crates: not called"
)
SELECT "sku", CAST("on_hand" AS text), CAST("crates_needed" AS text)
FROM "crates: mapped"
OFFSET 50
LIMIT 50;

-- crates: the arguments
WITH "crates: read" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand",
    line AS "weft_row"
  FROM "data/stock.csv"
)
SELECT *, "weft_row" AS "weft_call", "on_hand" AS "weft_in1", 12 AS "weft_in2"
FROM "crates: read";

-- crates: once called
WITH "crates: called" AS (
  SELECT *, "weft_out1" AS "crates_needed"
  FROM arguments LEFT JOIN outputs USING ("weft_call")
),
"crates: mapped" AS (
  SELECT "sku", "on_hand", "crates_needed", "weft_row"
  FROM "crates: called"
)
SELECT "sku", "on_hand", "crates_needed"
FROM "crates: mapped"
ORDER BY "crates: mapped"."weft_row";

