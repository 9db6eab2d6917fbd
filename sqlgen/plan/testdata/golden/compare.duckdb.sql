-- recount: in order
WITH "recount: read" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand"
  FROM "data/stock.csv"
),
"recount: mapped" AS (
  SELECT "sku", "on_hand"
  FROM "recount: read"
),
"recount: before" AS (
  SELECT 1 AS "before row", "sku" AS "before.sku", "on_hand" AS "before.on_hand"
  FROM "recount: mapped"
),
"recount: counted before" AS (
  SELECT *, count(*) OVER (PARTITION BY "before.sku") AS "before repeats"
  FROM "recount: before"
),
"recount: unique before" AS (
  SELECT *
  FROM "recount: counted before"
  WHERE CASE WHEN "before repeats" > 1 THEN CAST(error('weft-stop[' || 'data/stock.csv has more than one row for the key ' || 'sku = ' || coalesce("before.sku", 'NULL') || '. Remove the repeats, or add a column to keys' || ']weft-stop') AS boolean) ELSE true END
),
"recount: read 2" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand",
    c3 AS "action"
  FROM "data/stock_changes.csv"
),
"recount: mapped 2" AS (
  SELECT "sku", "on_hand"
  FROM "recount: read 2"
  WHERE ("action" <> 'discontinued')
),
"recount: after" AS (
  SELECT 1 AS "after row", "sku" AS "after.sku", "on_hand" AS "after.on_hand"
  FROM "recount: mapped 2"
),
"recount: counted after" AS (
  SELECT *, count(*) OVER (PARTITION BY "after.sku") AS "after repeats"
  FROM "recount: after"
),
"recount: unique after" AS (
  SELECT *
  FROM "recount: counted after"
  WHERE CASE WHEN "after repeats" > 1 THEN CAST(error('weft-stop[' || 'data/stock_changes.csv has more than one row for the key ' || 'sku = ' || coalesce("after.sku", 'NULL') || '. Remove the repeats, or add a column to keys' || ']weft-stop') AS boolean) ELSE true END
),
"recount: changed rows" AS (
  SELECT
    coalesce("before.sku", "after.sku") AS "key1",
    CAST(CASE WHEN "before row" IS NULL THEN 'added' WHEN "after row" IS NULL THEN 'removed' ELSE 'changed' END AS text) AS "change",
    CASE WHEN "before row" IS NULL OR "after row" IS NULL THEN ARRAY[0] ELSE CAST(ARRAY[CASE WHEN ("before.on_hand") IS DISTINCT FROM ("after.on_hand") THEN 1 END] AS integer[]) END AS "places",
    CASE WHEN NOT ("before row" IS NULL OR "after row" IS NULL) THEN CAST(ARRAY[CAST("before.on_hand" AS text)] AS text[]) END AS "befores",
    CASE WHEN NOT ("before row" IS NULL OR "after row" IS NULL) THEN CAST(ARRAY[CAST("after.on_hand" AS text)] AS text[]) END AS "afters"
  FROM "recount: unique before"
  FULL JOIN "recount: unique after" ON "before.sku" IS NOT DISTINCT FROM "after.sku"
  WHERE ("before row" IS NULL OR "after row" IS NULL OR (("before.on_hand") IS DISTINCT FROM ("after.on_hand")))
),
"recount: cells" AS (
  SELECT
    "change",
    "key1",
    unnest("places") AS "place",
    unnest("befores") AS "before",
    unnest("afters") AS "after"
  FROM "recount: changed rows"
),
"recount: compared" AS (
  SELECT
    "key1" AS "sku",
    "change",
    (CAST(ARRAY['on_hand'] AS text[]))[nullif("place", 0)] AS "column",
    "before",
    "after",
    row_number() OVER (ORDER BY "key1" NULLS LAST, "place") AS "weft_row"
  FROM "recount: cells"
  WHERE "place" IS NOT NULL
),
"recount: mapped 3" AS (
  SELECT "sku", "change", "column", "before", "after", "weft_row"
  FROM "recount: compared"
)
SELECT "sku", "change", "column", "before", "after"
FROM "recount: mapped 3"
ORDER BY "recount: mapped 3"."weft_row";

-- recount: for a table
WITH "recount: read" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand"
  FROM "data/stock.csv"
),
"recount: mapped" AS (
  SELECT "sku", "on_hand"
  FROM "recount: read"
),
"recount: before" AS (
  SELECT 1 AS "before row", "sku" AS "before.sku", "on_hand" AS "before.on_hand"
  FROM "recount: mapped"
),
"recount: counted before" AS (
  SELECT *, count(*) OVER (PARTITION BY "before.sku") AS "before repeats"
  FROM "recount: before"
),
"recount: unique before" AS (
  SELECT *
  FROM "recount: counted before"
  WHERE CASE WHEN "before repeats" > 1 THEN CAST(error('weft-stop[' || 'data/stock.csv has more than one row for the key ' || 'sku = ' || coalesce("before.sku", 'NULL') || '. Remove the repeats, or add a column to keys' || ']weft-stop') AS boolean) ELSE true END
),
"recount: read 2" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand",
    c3 AS "action"
  FROM "data/stock_changes.csv"
),
"recount: mapped 2" AS (
  SELECT "sku", "on_hand"
  FROM "recount: read 2"
  WHERE ("action" <> 'discontinued')
),
"recount: after" AS (
  SELECT 1 AS "after row", "sku" AS "after.sku", "on_hand" AS "after.on_hand"
  FROM "recount: mapped 2"
),
"recount: counted after" AS (
  SELECT *, count(*) OVER (PARTITION BY "after.sku") AS "after repeats"
  FROM "recount: after"
),
"recount: unique after" AS (
  SELECT *
  FROM "recount: counted after"
  WHERE CASE WHEN "after repeats" > 1 THEN CAST(error('weft-stop[' || 'data/stock_changes.csv has more than one row for the key ' || 'sku = ' || coalesce("after.sku", 'NULL') || '. Remove the repeats, or add a column to keys' || ']weft-stop') AS boolean) ELSE true END
),
"recount: changed rows" AS (
  SELECT
    coalesce("before.sku", "after.sku") AS "key1",
    CAST(CASE WHEN "before row" IS NULL THEN 'added' WHEN "after row" IS NULL THEN 'removed' ELSE 'changed' END AS text) AS "change",
    CASE WHEN "before row" IS NULL OR "after row" IS NULL THEN ARRAY[0] ELSE CAST(ARRAY[CASE WHEN ("before.on_hand") IS DISTINCT FROM ("after.on_hand") THEN 1 END] AS integer[]) END AS "places",
    CASE WHEN NOT ("before row" IS NULL OR "after row" IS NULL) THEN CAST(ARRAY[CAST("before.on_hand" AS text)] AS text[]) END AS "befores",
    CASE WHEN NOT ("before row" IS NULL OR "after row" IS NULL) THEN CAST(ARRAY[CAST("after.on_hand" AS text)] AS text[]) END AS "afters"
  FROM "recount: unique before"
  FULL JOIN "recount: unique after" ON "before.sku" IS NOT DISTINCT FROM "after.sku"
  WHERE ("before row" IS NULL OR "after row" IS NULL OR (("before.on_hand") IS DISTINCT FROM ("after.on_hand")))
),
"recount: cells" AS (
  SELECT
    "change",
    "key1",
    unnest("places") AS "place",
    unnest("befores") AS "before",
    unnest("afters") AS "after"
  FROM "recount: changed rows"
),
"recount: compared" AS (
  SELECT
    "key1" AS "sku",
    "change",
    (CAST(ARRAY['on_hand'] AS text[]))[nullif("place", 0)] AS "column",
    "before",
    "after"
  FROM "recount: cells"
  WHERE "place" IS NOT NULL
)
SELECT "sku", "change", "column", "before", "after"
FROM "recount: compared";

-- recount: a page
WITH "recount: read" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand"
  FROM "data/stock.csv"
),
"recount: mapped" AS (
  SELECT "sku", "on_hand"
  FROM "recount: read"
),
"recount: before" AS (
  SELECT 1 AS "before row", "sku" AS "before.sku", "on_hand" AS "before.on_hand"
  FROM "recount: mapped"
),
"recount: counted before" AS (
  SELECT *, count(*) OVER (PARTITION BY "before.sku") AS "before repeats"
  FROM "recount: before"
),
"recount: unique before" AS (
  SELECT *
  FROM "recount: counted before"
  WHERE CASE WHEN "before repeats" > 1 THEN CAST(error('weft-stop[' || 'data/stock.csv has more than one row for the key ' || 'sku = ' || coalesce("before.sku", 'NULL') || '. Remove the repeats, or add a column to keys' || ']weft-stop') AS boolean) ELSE true END
),
"recount: read 2" AS (
  SELECT
    c1 AS "sku",
    c2 AS "on_hand",
    c3 AS "action"
  FROM "data/stock_changes.csv"
),
"recount: mapped 2" AS (
  SELECT "sku", "on_hand"
  FROM "recount: read 2"
  WHERE ("action" <> 'discontinued')
),
"recount: after" AS (
  SELECT 1 AS "after row", "sku" AS "after.sku", "on_hand" AS "after.on_hand"
  FROM "recount: mapped 2"
),
"recount: counted after" AS (
  SELECT *, count(*) OVER (PARTITION BY "after.sku") AS "after repeats"
  FROM "recount: after"
),
"recount: unique after" AS (
  SELECT *
  FROM "recount: counted after"
  WHERE CASE WHEN "after repeats" > 1 THEN CAST(error('weft-stop[' || 'data/stock_changes.csv has more than one row for the key ' || 'sku = ' || coalesce("after.sku", 'NULL') || '. Remove the repeats, or add a column to keys' || ']weft-stop') AS boolean) ELSE true END
),
"recount: changed rows" AS (
  SELECT
    coalesce("before.sku", "after.sku") AS "key1",
    CAST(CASE WHEN "before row" IS NULL THEN 'added' WHEN "after row" IS NULL THEN 'removed' ELSE 'changed' END AS text) AS "change",
    CASE WHEN "before row" IS NULL OR "after row" IS NULL THEN ARRAY[0] ELSE CAST(ARRAY[CASE WHEN ("before.on_hand") IS DISTINCT FROM ("after.on_hand") THEN 1 END] AS integer[]) END AS "places",
    CASE WHEN NOT ("before row" IS NULL OR "after row" IS NULL) THEN CAST(ARRAY[CAST("before.on_hand" AS text)] AS text[]) END AS "befores",
    CASE WHEN NOT ("before row" IS NULL OR "after row" IS NULL) THEN CAST(ARRAY[CAST("after.on_hand" AS text)] AS text[]) END AS "afters"
  FROM "recount: unique before"
  FULL JOIN "recount: unique after" ON "before.sku" IS NOT DISTINCT FROM "after.sku"
  WHERE ("before row" IS NULL OR "after row" IS NULL OR (("before.on_hand") IS DISTINCT FROM ("after.on_hand")))
),
"recount: cells" AS (
  SELECT
    "change",
    "key1",
    unnest("places") AS "place",
    unnest("befores") AS "before",
    unnest("afters") AS "after"
  FROM "recount: changed rows"
),
"recount: compared" AS (
  SELECT
    "key1" AS "sku",
    "change",
    (CAST(ARRAY['on_hand'] AS text[]))[nullif("place", 0)] AS "column",
    "before",
    "after",
    row_number() OVER (ORDER BY "key1" NULLS LAST, "place") AS "weft_row"
  FROM "recount: cells"
  WHERE "place" IS NOT NULL
),
"recount: mapped 3" AS (
  SELECT "sku", "change", "column", "before", "after", "weft_row"
  FROM "recount: compared"
)
SELECT "sku", "change", "column", "before", "after"
FROM "recount: mapped 3"
ORDER BY "recount: mapped 3"."weft_row"
OFFSET 50
LIMIT 50;

