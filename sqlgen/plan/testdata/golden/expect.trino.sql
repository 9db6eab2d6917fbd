-- sound_orders: in order
WITH "sound_orders: read" AS (
  SELECT
    c1 AS "order_id",
    c3 AS "sku",
    c4 AS "quantity",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"sound_orders: mapped" AS (
  SELECT "order_id", "sku", "quantity", "weft_row"
  FROM "sound_orders: read"
),
"sound_orders: judged" AS (
  SELECT *
  FROM "sound_orders: mapped"
),
"sound_orders: read among" AS (
  SELECT
    c1 AS "among.sku"
  FROM "data/products.csv"
),
"sound_orders: among" AS (
  SELECT DISTINCT "among.sku" AS "weft_key1"
  FROM "sound_orders: read among"
),
"sound_orders: judged 2" AS (
  SELECT
    "sound_orders: judged".*,
    "sku" IS NOT NULL AND "sound_orders: among"."weft_key1" IS NULL AS "weft_broken"
  FROM "sound_orders: judged"
  LEFT JOIN "sound_orders: among" ON "sku" = "sound_orders: among"."weft_key1"
),
"sound_orders: judged 3" AS (
  SELECT
    *,
    CAST(CASE WHEN "weft_broken" THEN 'unknown product' END AS varchar) AS "weft_refusal"
  FROM "sound_orders: judged 2"
)
SELECT "order_id", "sku", "quantity"
FROM "sound_orders: judged 3"
WHERE "weft_refusal" IS NULL
ORDER BY "sound_orders: judged 3"."weft_row";

-- sound_orders: for a table
WITH "sound_orders: read" AS (
  SELECT
    c1 AS "order_id",
    c3 AS "sku",
    c4 AS "quantity"
  FROM "data/orders_2026.csv"
),
"sound_orders: mapped" AS (
  SELECT "order_id", "sku", "quantity"
  FROM "sound_orders: read"
),
"sound_orders: judged" AS (
  SELECT *
  FROM "sound_orders: mapped"
),
"sound_orders: read among" AS (
  SELECT
    c1 AS "among.sku"
  FROM "data/products.csv"
),
"sound_orders: among" AS (
  SELECT DISTINCT "among.sku" AS "weft_key1"
  FROM "sound_orders: read among"
),
"sound_orders: judged 2" AS (
  SELECT
    "sound_orders: judged".*,
    "sku" IS NOT NULL AND "sound_orders: among"."weft_key1" IS NULL AS "weft_broken"
  FROM "sound_orders: judged"
  LEFT JOIN "sound_orders: among" ON "sku" = "sound_orders: among"."weft_key1"
),
"sound_orders: judged 3" AS (
  SELECT
    *,
    CAST(CASE WHEN "weft_broken" THEN 'unknown product' END AS varchar) AS "weft_refusal"
  FROM "sound_orders: judged 2"
)
SELECT "order_id", "sku", "quantity"
FROM "sound_orders: judged 3"
WHERE "weft_refusal" IS NULL;

-- sound_orders: a page
WITH "sound_orders: read" AS (
  SELECT
    c1 AS "order_id",
    c3 AS "sku",
    c4 AS "quantity",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"sound_orders: mapped" AS (
  SELECT "order_id", "sku", "quantity", "weft_row"
  FROM "sound_orders: read"
),
"sound_orders: judged" AS (
  SELECT *
  FROM "sound_orders: mapped"
),
"sound_orders: read among" AS (
  SELECT
    c1 AS "among.sku"
  FROM "data/products.csv"
),
"sound_orders: among" AS (
  SELECT DISTINCT "among.sku" AS "weft_key1"
  FROM "sound_orders: read among"
),
"sound_orders: judged 2" AS (
  SELECT
    "sound_orders: judged".*,
    "sku" IS NOT NULL AND "sound_orders: among"."weft_key1" IS NULL AS "weft_broken"
  FROM "sound_orders: judged"
  LEFT JOIN "sound_orders: among" ON "sku" = "sound_orders: among"."weft_key1"
),
"sound_orders: judged 3" AS (
  SELECT
    *,
    CAST(CASE WHEN "weft_broken" THEN 'unknown product' END AS varchar) AS "weft_refusal"
  FROM "sound_orders: judged 2"
)
SELECT CAST("order_id" AS varchar), "sku", CAST("quantity" AS varchar)
FROM "sound_orders: judged 3"
WHERE "weft_refusal" IS NULL
ORDER BY "sound_orders: judged 3"."weft_row"
OFFSET 50
LIMIT 50;

-- sound_orders: the rows that fail
WITH "sound_orders: stored" AS (
  SELECT *
  FROM stored
),
"repeats" AS (
  SELECT count(*) AS "rows"
  FROM "sound_orders: stored"
  WHERE "order_id" IS NOT NULL
  GROUP BY "order_id"
  HAVING count(*) > 1
)
SELECT CAST(coalesce(sum("rows"), 0) AS bigint)
FROM "repeats";

-- sound_orders: the rows that fail
WITH "sound_orders: stored" AS (
  SELECT *
  FROM stored
),
"sound_orders: rows" AS (
  SELECT *
  FROM "sound_orders: stored"
),
"sound_orders: read among" AS (
  SELECT
    c1 AS "among.sku"
  FROM "data/products.csv"
),
"sound_orders: among" AS (
  SELECT DISTINCT "among.sku" AS "weft_key1"
  FROM "sound_orders: read among"
),
"sound_orders: rows 2" AS (
  SELECT
    "sound_orders: rows".*,
    "sku" IS NOT NULL AND "sound_orders: among"."weft_key1" IS NULL AS "weft_broken"
  FROM "sound_orders: rows"
  LEFT JOIN "sound_orders: among" ON "sku" = "sound_orders: among"."weft_key1"
)
SELECT count(CASE WHEN "weft_broken" THEN 1 END)
FROM "sound_orders: rows 2";

-- sound_orders: the rows that fail
WITH "sound_orders: stored" AS (
  SELECT *
  FROM stored
)
SELECT
  count(CASE WHEN ("order_id" IS NULL OR "sku" IS NULL) THEN 1 END),
  count(CASE WHEN NOT coalesce(("quantity" > 0), false) THEN 1 END)
FROM "sound_orders: stored";

-- sound_orders: each row with its reasons
WITH "sound_orders: stored" AS (
  SELECT *
  FROM stored
),
"sound_orders: judged" AS (
  SELECT *
  FROM "sound_orders: stored"
),
"sound_orders: read among" AS (
  SELECT
    c1 AS "among.sku"
  FROM "data/products.csv"
),
"sound_orders: among" AS (
  SELECT DISTINCT "among.sku" AS "weft_key1"
  FROM "sound_orders: read among"
),
"sound_orders: judged 2" AS (
  SELECT
    "sound_orders: judged".*,
    "sku" IS NOT NULL AND "sound_orders: among"."weft_key1" IS NULL AS "weft_broken"
  FROM "sound_orders: judged"
  LEFT JOIN "sound_orders: among" ON "sku" = "sound_orders: among"."weft_key1"
),
"sound_orders: judged 3" AS (
  SELECT
    *,
    CAST(CASE WHEN "weft_broken" THEN 'unknown product' END AS varchar) AS "weft_refusal"
  FROM "sound_orders: judged 2"
)
SELECT "order_id", "sku", "quantity", "weft_refusal", "weft_row"
FROM "sound_orders: judged 3"
ORDER BY "sound_orders: judged 3"."weft_row";

-- sound_orders: the tests of the whole result
WITH "sound_orders: judged" AS (
  SELECT *
  FROM judged
)
SELECT
  coalesce((sum(CAST("quantity" AS decimal(38,0))) < CAST(1000 AS decimal(38,0))), false),
  'func.sum(result.quantity) is ' || coalesce(CAST(sum(CAST("quantity" AS decimal(38,0))) AS varchar), 'NULL'),
  count(*) >= 1,
  'the result has ' || CAST(count(*) AS varchar) || CASE WHEN count(*) = 1 THEN ' row' ELSE ' rows' END,
  count(*)
FROM "sound_orders: judged"
WHERE "weft_refusal" IS NULL;

-- sound_orders: to store
WITH "sound_orders: read" AS (
  SELECT
    c1 AS "order_id",
    c3 AS "sku",
    c4 AS "quantity",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"sound_orders: mapped" AS (
  SELECT "order_id", "sku", "quantity", "weft_row"
  FROM "sound_orders: read"
),
"sound_orders: rows numbered" AS (
  SELECT
    "order_id",
    "sku",
    "quantity",
    row_number() OVER (ORDER BY "sound_orders: mapped"."weft_row") AS "weft_row"
  FROM "sound_orders: mapped"
)
SELECT *
FROM "sound_orders: rows numbered";

-- sound_orders: once stored
WITH "sound_orders: stored" AS (
  SELECT *
  FROM stored
),
"sound_orders: judged" AS (
  SELECT *
  FROM "sound_orders: stored"
),
"sound_orders: read among" AS (
  SELECT
    c1 AS "among.sku"
  FROM "data/products.csv"
),
"sound_orders: among" AS (
  SELECT DISTINCT "among.sku" AS "weft_key1"
  FROM "sound_orders: read among"
),
"sound_orders: judged 2" AS (
  SELECT
    "sound_orders: judged".*,
    "sku" IS NOT NULL AND "sound_orders: among"."weft_key1" IS NULL AS "weft_broken"
  FROM "sound_orders: judged"
  LEFT JOIN "sound_orders: among" ON "sku" = "sound_orders: among"."weft_key1"
),
"sound_orders: judged 3" AS (
  SELECT
    *,
    CAST(CASE WHEN "weft_broken" THEN 'unknown product' END AS varchar) AS "weft_refusal"
  FROM "sound_orders: judged 2"
)
SELECT "order_id", "sku", "quantity"
FROM "sound_orders: judged 3"
WHERE "weft_refusal" IS NULL
ORDER BY "sound_orders: judged 3"."weft_row";

-- sound_orders: once stored, for out/sound_orders.csv
WITH "sound_orders: stored" AS (
  SELECT *
  FROM stored
),
"sound_orders: judged" AS (
  SELECT *
  FROM "sound_orders: stored"
),
"sound_orders: read among" AS (
  SELECT
    c1 AS "among.sku"
  FROM "data/products.csv"
),
"sound_orders: among" AS (
  SELECT DISTINCT "among.sku" AS "weft_key1"
  FROM "sound_orders: read among"
),
"sound_orders: judged 2" AS (
  SELECT
    "sound_orders: judged".*,
    "sku" IS NOT NULL AND "sound_orders: among"."weft_key1" IS NULL AS "weft_broken"
  FROM "sound_orders: judged"
  LEFT JOIN "sound_orders: among" ON "sku" = "sound_orders: among"."weft_key1"
),
"sound_orders: judged 3" AS (
  SELECT
    *,
    CAST(CASE WHEN "weft_broken" THEN 'unknown product' END AS varchar) AS "weft_refusal"
  FROM "sound_orders: judged 2"
)
SELECT "order_id", "sku", "quantity"
FROM "sound_orders: judged 3"
WHERE "weft_refusal" IS NULL;

