-- mapping: in order
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"mapping: computed" AS (
  SELECT *, CAST("amount" * 2 AS decimal(18,2)) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
),
"mapping: mapped" AS (
  SELECT
    CAST(TRY_CAST("id" AS smallint) AS integer) AS "id",
    upper(trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288)))) AS "note",
    CAST(TRY_CAST("total before" AS decimal(8,1)) AS decimal(8,1)) AS "total",
    CAST(TRY_CAST("id" AS decimal(12,2)) AS decimal(12,2)) AS "rounded",
    CAST('shop' AS varchar) AS "origin",
    "weft_row"
  FROM "mapping: computed 2"
)
SELECT "id", "note", "total", "rounded", "origin"
FROM "mapping: mapped"
ORDER BY "mapping: mapped"."weft_row";

-- mapping: for a table
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"mapping: computed" AS (
  SELECT *, CAST("amount" * 2 AS decimal(18,2)) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
)
SELECT
  coalesce(CAST(TRY_CAST("id" AS smallint) AS integer), CASE WHEN ("id" IS NOT NULL) THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS integer) END END) AS "id",
  upper(trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288)))) AS "note",
  CAST(coalesce(TRY_CAST("total before" AS decimal(8,1)), CASE WHEN ("total before" IS NOT NULL) THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS decimal(8,1)) END END) AS decimal(8,1)) AS "total",
  CAST(coalesce(TRY_CAST("id" AS decimal(12,2)), CASE WHEN CASE WHEN ((TRY_CAST("id" AS decimal(12,2)) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS varchar) END IS NOT NULL THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS decimal(12,2)) END END) AS decimal(12,2)) AS "rounded",
  CAST('shop' AS varchar) AS "origin"
FROM "mapping: computed 2";

-- mapping: a page
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"mapping: computed" AS (
  SELECT *, CAST("amount" * 2 AS decimal(18,2)) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
),
"mapping: mapped" AS (
  SELECT
    CAST(TRY_CAST("id" AS smallint) AS integer) AS "id",
    upper(trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288)))) AS "note",
    CAST(TRY_CAST("total before" AS decimal(8,1)) AS decimal(8,1)) AS "total",
    CAST(TRY_CAST("id" AS decimal(12,2)) AS decimal(12,2)) AS "rounded",
    CAST('shop' AS varchar) AS "origin",
    "weft_row"
  FROM "mapping: computed 2"
)
SELECT
  CAST("id" AS varchar),
  "note",
  CAST("total" AS varchar),
  CAST("rounded" AS varchar),
  "origin"
FROM "mapping: mapped"
ORDER BY "mapping: mapped"."weft_row"
OFFSET 50
LIMIT 50;

-- mapping: counting losses
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"mapping: computed" AS (
  SELECT *, CAST("amount" * 2 AS decimal(18,2)) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
)
SELECT count("lost1"), count("lost2"), count("lost3")
FROM (
  SELECT
    CASE WHEN ((CAST(TRY_CAST("id" AS smallint) AS integer) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS varchar) END AS "lost1",
    CASE WHEN ((TRY_CAST("total before" AS decimal(8,1)) IS NULL) AND ("total before" IS NOT NULL)) THEN CAST("total before" AS varchar) END AS "lost2",
    CASE WHEN ((TRY_CAST("id" AS decimal(12,2)) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS varchar) END AS "lost3"
  FROM "mapping: computed 2"
) AS "lost";

-- mapping: examples of losses
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"mapping: computed" AS (
  SELECT *, CAST("amount" * 2 AS decimal(18,2)) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ((CAST(TRY_CAST("id" AS smallint) AS integer) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS varchar) END AS "lost1",
    CASE WHEN ((TRY_CAST("total before" AS decimal(8,1)) IS NULL) AND ("total before" IS NOT NULL)) THEN CAST("total before" AS varchar) END AS "lost2",
    CASE WHEN ((TRY_CAST("id" AS decimal(12,2)) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS varchar) END AS "lost3"
  FROM "mapping: computed 2"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

-- window: in order
WITH "window: read" AS (
  SELECT
    c3 AS "amount",
    line AS "weft_row"
  FROM "orders.csv"
),
"window: mapped" AS (
  SELECT
    CAST(lag("amount", 1) OVER (ORDER BY "weft_row") AS decimal(10,2)) AS "before",
    "weft_row"
  FROM "window: read"
)
SELECT "before"
FROM "window: mapped"
ORDER BY "window: mapped"."weft_row";

-- window: for a table
WITH "window: read" AS (
  SELECT
    c3 AS "amount",
    line AS "weft_row"
  FROM "orders.csv"
),
"window: mapped" AS (
  SELECT
    CAST(lag("amount", 1) OVER (ORDER BY "weft_row") AS decimal(10,2)) AS "before",
    "weft_row"
  FROM "window: read"
)
SELECT "before"
FROM "window: mapped";

-- items: in order
WITH "items: read" AS (
  SELECT
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"items: expanded" AS (
  SELECT *
  FROM "items: read" CROSS JOIN UNNEST((transform(IF("note" = '', ARRAY[], split("note", ' ')), item -> ROW(item)))) WITH ORDINALITY AS "items"("word items", "weft_item1")
),
"items: mapped" AS (
  SELECT
    "word items" AS "word",
    row_number() OVER (ORDER BY "weft_row", weft_item1) AS "weft_row"
  FROM "items: expanded"
)
SELECT "word"
FROM "items: mapped"
ORDER BY "items: mapped"."weft_row";

-- items: for a table
WITH "items: read" AS (
  SELECT
    c5 AS "note"
  FROM "orders.csv"
),
"items: expanded" AS (
  SELECT *
  FROM "items: read" CROSS JOIN UNNEST((transform(IF("note" = '', ARRAY[], split("note", ' ')), item -> ROW(item)))) WITH ORDINALITY AS "items"("word items", "weft_item1")
)
SELECT "word items" AS "word"
FROM "items: expanded";

-- carried: in order
SELECT "id", upper("name") AS "c1_name"
FROM "customers";

-- dynamic: asked while binding
WITH "dynamic: read" AS (
  SELECT
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"dynamic: keys" AS (
  SELECT "note" AS "key", "note" AS "label", "placed" AS "order"
  FROM "dynamic: read"
  WHERE ("amount" > 0)
),
"dynamic: distinct keys" AS (
  SELECT DISTINCT *
  FROM "dynamic: keys"
),
"dynamic: first keys" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "key" ORDER BY "order" NULLS LAST, "label" NULLS LAST) AS "choice"
  FROM "dynamic: distinct keys"
)
SELECT "key", "label"
FROM "dynamic: first keys"
WHERE "choice" = 1
ORDER BY "dynamic: first keys"."order" NULLS LAST, "dynamic: first keys"."key" NULLS LAST
LIMIT 1001;

-- dynamic: in order
WITH "dynamic: read" AS (
  SELECT
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"dynamic: summarized" AS (
  SELECT
    "customer_id",
    CAST(sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS decimal(38,2)) AS "North before",
    CAST(sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS decimal(38,2)) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    CAST(TRY_CAST("North before" AS decimal(12,2)) AS decimal(12,2)) AS "North",
    CAST(TRY_CAST("NULL before" AS decimal(12,2)) AS decimal(12,2)) AS "NULL"
  FROM "dynamic: summarized"
)
SELECT "customer_id", "North", "NULL"
FROM "dynamic: finished"
ORDER BY "dynamic: finished"."customer_id" NULLS LAST;

-- dynamic: for a table
WITH "dynamic: read" AS (
  SELECT
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"dynamic: summarized" AS (
  SELECT
    "customer_id",
    CAST(sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS decimal(38,2)) AS "North before",
    CAST(sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS decimal(38,2)) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    coalesce(CAST(TRY_CAST("North before" AS decimal(12,2)) AS decimal(12,2)), CASE WHEN ("North before" IS NOT NULL) THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS decimal(12,2)) END END) AS "North",
    coalesce(CAST(TRY_CAST("NULL before" AS decimal(12,2)) AS decimal(12,2)), CASE WHEN ("NULL before" IS NOT NULL) THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS decimal(12,2)) END END) AS "NULL"
  FROM "dynamic: summarized"
)
SELECT "customer_id", "North", "NULL"
FROM "dynamic: finished";

-- dynamic: counting losses
WITH "dynamic: read" AS (
  SELECT
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"dynamic: summarized" AS (
  SELECT
    "customer_id",
    CAST(sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS decimal(38,2)) AS "North before",
    CAST(sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS decimal(38,2)) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    CAST(TRY_CAST("North before" AS decimal(12,2)) AS decimal(12,2)) AS "North",
    CAST(TRY_CAST("NULL before" AS decimal(12,2)) AS decimal(12,2)) AS "NULL"
  FROM "dynamic: summarized"
)
SELECT count("lost1"), count("lost2")
FROM (
  SELECT
    CASE WHEN ((TRY_CAST("North before" AS decimal(12,2)) IS NULL) AND ("North before" IS NOT NULL)) THEN CAST("North before" AS varchar) END AS "lost1",
    CASE WHEN ((TRY_CAST("NULL before" AS decimal(12,2)) IS NULL) AND ("NULL before" IS NOT NULL)) THEN CAST("NULL before" AS varchar) END AS "lost2"
  FROM "dynamic: finished"
) AS "lost";

-- dynamic: examples of losses
WITH "dynamic: read" AS (
  SELECT
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"dynamic: summarized" AS (
  SELECT
    "customer_id",
    CAST(sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS decimal(38,2)) AS "North before",
    CAST(sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS decimal(38,2)) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    CAST(TRY_CAST("North before" AS decimal(12,2)) AS decimal(12,2)) AS "North",
    CAST(TRY_CAST("NULL before" AS decimal(12,2)) AS decimal(12,2)) AS "NULL"
  FROM "dynamic: summarized"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ((TRY_CAST("North before" AS decimal(12,2)) IS NULL) AND ("North before" IS NOT NULL)) THEN CAST("North before" AS varchar) END AS "lost1",
    CASE WHEN ((TRY_CAST("NULL before" AS decimal(12,2)) IS NULL) AND ("NULL before" IS NOT NULL)) THEN CAST("NULL before" AS varchar) END AS "lost2"
  FROM "dynamic: finished"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

-- summary: in order
WITH "summary: read" AS (
  SELECT
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"summary: summarized" AS (
  SELECT
    year("placed") AS "year",
    (year("placed") + count(*)) AS "next",
    CAST(sum("amount") AS decimal(38,2)) AS "total",
    count(*) AS "orders",
    (array_agg("note" ORDER BY "weft_row"))[count(*)] AS "latest"
  FROM "summary: read"
  GROUP BY year("placed")
),
"summary: finished" AS (
  SELECT
    *,
    CAST(CAST("total" AS decimal(38,10)) / CAST(NULLIF("orders", 0) AS decimal(38,0)) AS decimal(38,10)) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, CAST(TRY_CAST("mean before" AS decimal(6,2)) AS decimal(6,2)) AS "mean"
  FROM "summary: finished"
)
SELECT "year", "next", "total", "orders", "mean", "latest"
FROM "summary: finished 2"
WHERE ("total" > CAST(10.00 AS decimal(38,2)))
ORDER BY "summary: finished 2"."year" NULLS LAST;

-- summary: for a table
WITH "summary: read" AS (
  SELECT
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"summary: summarized" AS (
  SELECT
    year("placed") AS "year",
    (year("placed") + count(*)) AS "next",
    CAST(sum("amount") AS decimal(38,2)) AS "total",
    count(*) AS "orders",
    (array_agg("note" ORDER BY "weft_row"))[count(*)] AS "latest"
  FROM "summary: read"
  GROUP BY year("placed")
),
"summary: finished" AS (
  SELECT
    *,
    CAST(CAST("total" AS decimal(38,10)) / CAST(NULLIF("orders", 0) AS decimal(38,0)) AS decimal(38,10)) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, CAST(TRY_CAST("mean before" AS decimal(6,2)) AS decimal(6,2)) AS "mean"
  FROM "summary: finished"
)
SELECT "year", "next", "total", "orders", "mean", "latest"
FROM "summary: finished 2"
WHERE CASE WHEN CASE WHEN CASE WHEN ("orders" = 0) THEN (CAST("total" AS varchar) || ' / ' || CAST("orders" AS varchar)) END IS NOT NULL THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS boolean) END ELSE true END AND CASE WHEN CASE WHEN ((TRY_CAST("mean before" AS decimal(6,2)) IS NULL) AND ("mean before" IS NOT NULL)) THEN rtrim(rtrim(CAST(CAST("mean before" AS decimal(38,10)) AS varchar), '0'), '.') END IS NOT NULL THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS boolean) END ELSE true END THEN ("total" > CAST(10.00 AS decimal(38,2))) END;

-- summary: counting losses
WITH "summary: read" AS (
  SELECT
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"summary: summarized" AS (
  SELECT
    year("placed") AS "year",
    (year("placed") + count(*)) AS "next",
    CAST(sum("amount") AS decimal(38,2)) AS "total",
    count(*) AS "orders",
    (array_agg("note" ORDER BY "weft_row"))[count(*)] AS "latest"
  FROM "summary: read"
  GROUP BY year("placed")
),
"summary: finished" AS (
  SELECT
    *,
    CAST(CAST("total" AS decimal(38,10)) / CAST(NULLIF("orders", 0) AS decimal(38,0)) AS decimal(38,10)) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, CAST(TRY_CAST("mean before" AS decimal(6,2)) AS decimal(6,2)) AS "mean"
  FROM "summary: finished"
)
SELECT count("lost1"), count("lost2")
FROM (
  SELECT
    CASE WHEN ("orders" = 0) THEN (CAST("total" AS varchar) || ' / ' || CAST("orders" AS varchar)) END AS "lost1",
    CASE WHEN ((TRY_CAST("mean before" AS decimal(6,2)) IS NULL) AND ("mean before" IS NOT NULL)) THEN rtrim(rtrim(CAST(CAST("mean before" AS decimal(38,10)) AS varchar), '0'), '.') END AS "lost2"
  FROM "summary: finished 2"
) AS "lost";

-- summary: examples of losses
WITH "summary: read" AS (
  SELECT
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"summary: summarized" AS (
  SELECT
    year("placed") AS "year",
    (year("placed") + count(*)) AS "next",
    CAST(sum("amount") AS decimal(38,2)) AS "total",
    count(*) AS "orders",
    (array_agg("note" ORDER BY "weft_row"))[count(*)] AS "latest"
  FROM "summary: read"
  GROUP BY year("placed")
),
"summary: finished" AS (
  SELECT
    *,
    CAST(CAST("total" AS decimal(38,10)) / CAST(NULLIF("orders", 0) AS decimal(38,0)) AS decimal(38,10)) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, CAST(TRY_CAST("mean before" AS decimal(6,2)) AS decimal(6,2)) AS "mean"
  FROM "summary: finished"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ("orders" = 0) THEN (CAST("total" AS varchar) || ' / ' || CAST("orders" AS varchar)) END AS "lost1",
    CASE WHEN ((TRY_CAST("mean before" AS decimal(6,2)) IS NULL) AND ("mean before" IS NOT NULL)) THEN rtrim(rtrim(CAST(CAST("mean before" AS decimal(38,10)) AS varchar), '0'), '.') END AS "lost2"
  FROM "summary: finished 2"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

-- in turn: in order
WITH "in turn: read" AS (
  SELECT
    c2 AS "customer_id",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"in turn: distinct input" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "customer_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "in turn: read"
),
"in turn: in turn" AS (
  SELECT *, row_number() OVER (ORDER BY "placed" NULLS LAST, "weft_row") AS "weft_turn"
  FROM "in turn: distinct input"
  WHERE "weft_choice" = 1
),
"in turn: summarized" AS (
  SELECT
    min("placed") AS "started",
    (array_agg("note" ORDER BY "weft_turn"))[1] AS "first"
  FROM "in turn: in turn"
  GROUP BY ()
)
SELECT "started", "first"
FROM "in turn: summarized"
ORDER BY "in turn: summarized"."started" NULLS LAST;

-- rollup: in order
WITH "rollup: computed" AS (
  SELECT *, lower("note") AS "result.note"
  FROM "orders"
),
"rollup: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING("result.note") AS "note is total",
    "result.note" AS "note",
    CAST(sum("amount") AS decimal(38,2)) AS "total"
  FROM "rollup: computed"
  GROUP BY ROLLUP ("customer_id", "result.note")
)
SELECT "customer_id", "note", "total"
FROM "rollup: summarized"
ORDER BY "rollup: summarized"."customer_id is total" NULLS LAST, "rollup: summarized"."customer_id" NULLS LAST, "rollup: summarized"."note is total" NULLS LAST, "rollup: summarized"."note" NULLS LAST;

-- rollup: for a table
WITH "rollup: computed" AS (
  SELECT *, lower("note") AS "result.note"
  FROM "orders"
),
"rollup: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING("result.note") AS "note is total",
    "result.note" AS "note",
    CAST(sum("amount") AS decimal(38,2)) AS "total"
  FROM "rollup: computed"
  GROUP BY ROLLUP ("customer_id", "result.note")
)
SELECT "customer_id", "note", "total"
FROM "rollup: summarized";

-- cube: in order
WITH "cube: computed" AS (
  SELECT *, lower("note") AS "result.note"
  FROM "orders"
),
"cube: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING("result.note") AS "note is total",
    "result.note" AS "note",
    CAST(sum("amount") AS decimal(38,2)) AS "total"
  FROM "cube: computed"
  GROUP BY CUBE ("customer_id", "result.note")
)
SELECT "customer_id", "note", "total"
FROM "cube: summarized"
ORDER BY "cube: summarized"."customer_id is total" NULLS LAST, "cube: summarized"."customer_id" NULLS LAST, "cube: summarized"."note is total" NULLS LAST, "cube: summarized"."note" NULLS LAST;

-- cube: for a table
WITH "cube: computed" AS (
  SELECT *, lower("note") AS "result.note"
  FROM "orders"
),
"cube: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING("result.note") AS "note is total",
    "result.note" AS "note",
    CAST(sum("amount") AS decimal(38,2)) AS "total"
  FROM "cube: computed"
  GROUP BY CUBE ("customer_id", "result.note")
)
SELECT "customer_id", "note", "total"
FROM "cube: summarized";

-- sets: in order
WITH "sets: computed" AS (
  SELECT *, lower("note") AS "result.note"
  FROM "orders"
),
"sets: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING("result.note") AS "note is total",
    "result.note" AS "note",
    CAST(sum("amount") AS decimal(38,2)) AS "total"
  FROM "sets: computed"
  GROUP BY GROUPING SETS (("customer_id"), ("result.note"))
)
SELECT "customer_id", "note", "total"
FROM "sets: summarized"
ORDER BY "sets: summarized"."customer_id is total" NULLS LAST, "sets: summarized"."customer_id" NULLS LAST, "sets: summarized"."note is total" NULLS LAST, "sets: summarized"."note" NULLS LAST;

-- sets: for a table
WITH "sets: computed" AS (
  SELECT *, lower("note") AS "result.note"
  FROM "orders"
),
"sets: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING("result.note") AS "note is total",
    "result.note" AS "note",
    CAST(sum("amount") AS decimal(38,2)) AS "total"
  FROM "sets: computed"
  GROUP BY GROUPING SETS (("customer_id"), ("result.note"))
)
SELECT "customer_id", "note", "total"
FROM "sets: summarized";

-- distinct rows: in order
WITH "distinct rows: mapped" AS (
  SELECT "id", "name"
  FROM "customers"
)
SELECT DISTINCT "id", "name"
FROM "distinct rows: mapped";

-- distinct keys: in order
WITH "distinct keys: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"distinct keys: mapped" AS (
  SELECT "name", "id" AS "id key", "weft_row"
  FROM "distinct keys: read"
),
"distinct keys: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "id key", "name" ORDER BY "weft_row") AS "weft_choice"
  FROM "distinct keys: mapped"
)
SELECT "name"
FROM "distinct keys: distinct"
WHERE "weft_choice" = 1
ORDER BY "distinct keys: distinct"."weft_row";

-- distinct keys: for a table
WITH "distinct keys: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"distinct keys: mapped" AS (
  SELECT "name", "id" AS "id key", "weft_row"
  FROM "distinct keys: read"
),
"distinct keys: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "id key", "name" ORDER BY "weft_row") AS "weft_choice"
  FROM "distinct keys: mapped"
)
SELECT "name"
FROM "distinct keys: distinct"
WHERE "weft_choice" = 1;

-- sort: in order
WITH "sort: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"sort: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "sort: read"
)
SELECT "id", "name"
FROM "sort: mapped"
ORDER BY lower("sort: mapped"."name") NULLS FIRST, "sort: mapped"."id" DESC NULLS FIRST, "sort: mapped"."weft_row";

-- sort: for a table
WITH "sort: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
),
"sort: mapped" AS (
  SELECT "id", "name"
  FROM "sort: read"
)
SELECT "id", "name"
FROM "sort: mapped"
ORDER BY lower("sort: mapped"."name") NULLS FIRST, "sort: mapped"."id" DESC NULLS FIRST;

-- rank: in order
WITH "rank: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"rank: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "weft_row"
  FROM "rank: read"
),
"rank: ranked" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "customer_id" ORDER BY "amount" DESC NULLS LAST, "weft_row") AS "weft_place",
    rank() OVER (PARTITION BY "customer_id" ORDER BY "amount" DESC NULLS LAST) AS "place"
  FROM "rank: mapped"
)
SELECT "id", "customer_id", "amount", "placed", "note", "place"
FROM "rank: ranked"
WHERE "weft_place" <= 3
ORDER BY "rank: ranked"."weft_row";

-- rank: for a table
WITH "rank: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"rank: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "weft_row"
  FROM "rank: read"
),
"rank: ranked" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "customer_id" ORDER BY "amount" DESC NULLS LAST, "weft_row") AS "weft_place",
    rank() OVER (PARTITION BY "customer_id" ORDER BY "amount" DESC NULLS LAST) AS "place"
  FROM "rank: mapped"
)
SELECT "id", "customer_id", "amount", "placed", "note", "place"
FROM "rank: ranked"
WHERE "weft_place" <= 3;

-- slice: in order
WITH "slice: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"slice: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "slice: read"
)
SELECT "id", "name"
FROM "slice: mapped"
ORDER BY "slice: mapped"."weft_row"
OFFSET 2
LIMIT 5;

-- reads slice: in order
WITH "slice: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"slice: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "slice: read"
),
"slice: rows sliced" AS (
  SELECT *
  FROM "slice: mapped"
  ORDER BY "slice: mapped"."weft_row"
  OFFSET 2
  LIMIT 5
),
"reads slice: read" AS (
  SELECT "id", "name", "weft_row"
  FROM "slice: rows sliced"
),
"reads slice: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "reads slice: read"
  WHERE ("id" > 3)
)
SELECT "id", "name"
FROM "reads slice: mapped"
ORDER BY "reads slice: mapped"."weft_row";

-- reads slice: for a table
WITH "slice: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"slice: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "slice: read"
),
"slice: rows sliced" AS (
  SELECT *
  FROM "slice: mapped"
  ORDER BY "slice: mapped"."weft_row"
  OFFSET 2
  LIMIT 5
),
"reads slice: read" AS (
  SELECT "id", "name", "weft_row"
  FROM "slice: rows sliced"
),
"reads slice: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "reads slice: read"
  WHERE ("id" > 3)
)
SELECT "id", "name"
FROM "reads slice: mapped";

-- sequences: in order
WITH "sequences: mapped" AS (
  SELECT "name"
  FROM "customers"
),
"sequences: rows numbered" AS (
  SELECT
    "name",
    row_number() OVER (ORDER BY "sequences: mapped"."name" NULLS LAST) AS "weft_row"
  FROM "sequences: mapped"
),
"sequences: sequenced" AS (
  SELECT
    *,
    CAST(700 + ("weft_row" - 1) * (1) AS bigint) AS "number",
    CAST(CASE WHEN "weft_row" <= 3 THEN 1 + ("weft_row" - 1) * (1) ELSE 1 + ("weft_row" - 1 - 3) % 3 * (1) END AS bigint) AS "shelf",
    CAST(CASE WHEN "weft_row" <= 9 THEN 1 + ("weft_row" - 1) * (1) + (1) ELSE CASE WHEN CAST(fail('weft-stop[' || 'the sequence of seat would pass its end, 9. Raise the end, or set cycle: true' || ']weft-stop') AS boolean) THEN CAST(NULL AS bigint) END END AS bigint) AS "seat"
  FROM "sequences: rows numbered"
)
SELECT "name", "number", "shelf", "seat"
FROM "sequences: sequenced"
ORDER BY "sequences: sequenced"."weft_row";

-- sequences: to store
WITH "sequences: mapped" AS (
  SELECT "name"
  FROM "customers"
),
"sequences: rows numbered" AS (
  SELECT
    "name",
    row_number() OVER (ORDER BY "sequences: mapped"."name" NULLS LAST) AS "weft_row"
  FROM "sequences: mapped"
)
SELECT *
FROM "sequences: rows numbered";

-- sequences: once stored
WITH "sequences: stored" AS (
  SELECT *
  FROM stored
),
"sequences: sequenced" AS (
  SELECT
    *,
    CAST(700 + ("weft_row" - 1) * (1) AS bigint) AS "number",
    CAST(CASE WHEN "weft_row" <= 3 THEN 1 + ("weft_row" - 1) * (1) ELSE 1 + ("weft_row" - 1 - 3) % 3 * (1) END AS bigint) AS "shelf",
    CAST(CASE WHEN "weft_row" <= 9 THEN 1 + ("weft_row" - 1) * (1) + (1) ELSE CASE WHEN CAST(fail('weft-stop[' || 'the sequence of seat would pass its end, 9. Raise the end, or set cycle: true' || ']weft-stop') AS boolean) THEN CAST(NULL AS bigint) END END AS bigint) AS "seat"
  FROM "sequences: stored"
)
SELECT "name", "number", "shelf", "seat"
FROM "sequences: sequenced"
ORDER BY "sequences: sequenced"."weft_row";

-- only a sequence: in order
WITH "only a sequence: mapped" AS (
  SELECT 1 AS weft_one
  FROM "customers"
),
"only a sequence: rows numbered" AS (
  SELECT row_number() OVER () AS "weft_row"
  FROM "only a sequence: mapped"
),
"only a sequence: sequenced" AS (
  SELECT *, CAST(1 + ("weft_row" - 1) * (1) AS bigint) AS "n"
  FROM "only a sequence: rows numbered"
)
SELECT "n"
FROM "only a sequence: sequenced"
ORDER BY "only a sequence: sequenced"."weft_row";

-- only a sequence: for a table
WITH "only a sequence: mapped" AS (
  SELECT 1 AS weft_one
  FROM "customers"
),
"only a sequence: rows numbered" AS (
  SELECT row_number() OVER () AS "weft_row"
  FROM "only a sequence: mapped"
),
"only a sequence: sequenced" AS (
  SELECT *, CAST(1 + ("weft_row" - 1) * (1) AS bigint) AS "n"
  FROM "only a sequence: rows numbered"
)
SELECT "n"
FROM "only a sequence: sequenced";

-- routes: in order
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "routes: read"
)
SELECT "id", "name"
FROM "routes: mapped"
ORDER BY "routes: mapped"."weft_row"
LIMIT 100;

-- routes: the route early
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "routes: read"
),
"routes: rows sliced" AS (
  SELECT *
  FROM "routes: mapped"
  ORDER BY "routes: mapped"."weft_row"
  LIMIT 100
)
SELECT "id", "name"
FROM "routes: rows sliced"
WHERE ("id" < 10)
ORDER BY "routes: rows sliced"."weft_row";

-- routes: the route named
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "routes: read"
),
"routes: rows sliced" AS (
  SELECT *
  FROM "routes: mapped"
  ORDER BY "routes: mapped"."weft_row"
  LIMIT 100
)
SELECT "id", "name"
FROM "routes: rows sliced"
WHERE ("name" IS NOT NULL)
ORDER BY "routes: rows sliced"."weft_row";

-- routes: the route default
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "routes: read"
),
"routes: rows sliced" AS (
  SELECT *
  FROM "routes: mapped"
  ORDER BY "routes: mapped"."weft_row"
  LIMIT 100
)
SELECT "id", "name"
FROM "routes: rows sliced"
WHERE NOT coalesce(("id" < 10) OR ("name" IS NOT NULL), false)
ORDER BY "routes: rows sliced"."weft_row";

-- routes: to store
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "routes: read"
),
"routes: rows sliced" AS (
  SELECT *
  FROM "routes: mapped"
  ORDER BY "routes: mapped"."weft_row"
  LIMIT 100
),
"routes: rows numbered" AS (
  SELECT
    "id",
    "name",
    row_number() OVER (ORDER BY "routes: rows sliced"."weft_row") AS "weft_row"
  FROM "routes: rows sliced"
)
SELECT *
FROM "routes: rows numbered";

-- routes: once stored
WITH "routes: stored" AS (
  SELECT *
  FROM stored
)
SELECT "id", "name"
FROM "routes: stored"
ORDER BY "routes: stored"."weft_row";

-- routes: once stored, for early
WITH "routes: stored" AS (
  SELECT *
  FROM stored
)
SELECT "id", "name"
FROM "routes: stored"
WHERE ("id" < 10);

-- routes: once stored, for named.csv
WITH "routes: stored" AS (
  SELECT *
  FROM stored
)
SELECT "id", "name"
FROM "routes: stored"
WHERE ("name" IS NOT NULL);

-- routes: once stored, for others
WITH "routes: stored" AS (
  SELECT *
  FROM stored
)
SELECT "id", "name"
FROM "routes: stored"
WHERE NOT coalesce(("id" < 10) OR ("name" IS NOT NULL), false);

-- upsert: in order
WITH "upsert: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"upsert: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "upsert: read"
)
SELECT "id", "name"
FROM "upsert: mapped"
ORDER BY "upsert: mapped"."weft_row";

-- upsert: for a table
WITH "upsert: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
)
SELECT "id", "name"
FROM "upsert: read";

-- upsert: the changes
WITH "upsert: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"upsert: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "upsert: read"
),
"upsert: asked" AS (
  SELECT
    *,
    CASE 0 WHEN 0 THEN 0 WHEN 1 THEN 1 WHEN 2 THEN 2 WHEN 3 THEN 3 ELSE -1 END AS "weft_asked"
  FROM "upsert: mapped"
),
"upsert: new" AS (
  SELECT "id", "name", "weft_asked", "weft_row"
  FROM "upsert: asked"
),
"upsert: old" AS (
  SELECT DISTINCT "id" AS "weft_key1"
  FROM customers
)
SELECT
  "upsert: new".*,
  CASE WHEN "weft_asked" = 3 THEN 3 WHEN "weft_asked" = -1 THEN 3 WHEN "id" IS NULL THEN 3 WHEN "weft_key1" IS NOT NULL THEN 1 ELSE 0 END AS "weft_action",
  CAST(CASE WHEN "weft_asked" = 3 THEN 'the strategy gave DD_REJECT' WHEN "weft_asked" = -1 THEN 'the strategy gave NULL or an unknown value' WHEN "id" IS NULL THEN 'a key is NULL' END AS varchar) AS "weft_reason"
FROM "upsert: new" LEFT JOIN "upsert: old" ON "id" = "upsert: old"."weft_key1";

-- upsert: the rejects
WITH "upsert: rejected" AS (
  SELECT *
  FROM changes
  WHERE "weft_action" = 3
)
SELECT "id", "name", "weft_reason" AS "reject_reason"
FROM "upsert: rejected"
ORDER BY "upsert: rejected"."weft_row";

-- strategy: in order
WITH "strategy: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"strategy: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "strategy: read"
)
SELECT "id", "name"
FROM "strategy: mapped"
ORDER BY "strategy: mapped"."weft_row";

-- strategy: for a table
WITH "strategy: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
)
SELECT "id", "name"
FROM "strategy: read";

-- strategy: the changes
WITH "strategy: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"strategy: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "strategy: read"
),
"strategy: asked" AS (
  SELECT
    *,
    CASE CASE WHEN ("id" > 0) THEN 0 ELSE 3 END WHEN 0 THEN 0 WHEN 1 THEN 1 WHEN 2 THEN 2 WHEN 3 THEN 3 ELSE -1 END AS "weft_asked"
  FROM "strategy: mapped"
),
"strategy: new" AS (
  SELECT "id", "name", "weft_asked", "weft_row"
  FROM "strategy: asked"
)
SELECT
  "strategy: new".*,
  CASE WHEN "weft_asked" = 3 THEN 3 WHEN "weft_asked" = -1 THEN 3 WHEN "id" IS NULL OR "name" IS NULL THEN 3 WHEN "weft_asked" = 0 AND false THEN 3 WHEN "weft_asked" = 0 OR false THEN "weft_asked" ELSE 4 END AS "weft_action",
  CAST(CASE WHEN "weft_asked" = 3 THEN 'the strategy gave DD_REJECT' WHEN "weft_asked" = -1 THEN 'the strategy gave NULL or an unknown value' WHEN "id" IS NULL OR "name" IS NULL THEN 'a key is NULL' WHEN "weft_asked" = 0 AND false THEN 'the key to insert already exists' END AS varchar) AS "weft_reason"
FROM "strategy: new";

-- strategy: the rejects
WITH "strategy: rejected" AS (
  SELECT *
  FROM changes
  WHERE "weft_action" = 3
)
SELECT "id", "name", "weft_reason" AS "reject_reason"
FROM "strategy: rejected"
ORDER BY "strategy: rejected"."weft_row";

-- strategy: to store
WITH "strategy: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"strategy: mapped" AS (
  SELECT "id", "name", "weft_row"
  FROM "strategy: read"
),
"strategy: rows numbered" AS (
  SELECT
    "id",
    "name",
    row_number() OVER (ORDER BY "strategy: mapped"."weft_row") AS "weft_row"
  FROM "strategy: mapped"
)
SELECT *
FROM "strategy: rows numbered";

-- strategy: once stored
WITH "strategy: stored" AS (
  SELECT *
  FROM stored
)
SELECT "id", "name"
FROM "strategy: stored"
ORDER BY "strategy: stored"."weft_row";

-- strategy: once stored, for new_customers
WITH "strategy: stored" AS (
  SELECT *
  FROM stored
)
SELECT "id", "name"
FROM "strategy: stored";

-- view: in order
SELECT "id", "name"
FROM "customers"
WHERE ("id" < 5);

-- filled: in order
WITH "filled: read" AS (
  SELECT
    c3 AS "amount",
    c5 AS "note",
    c1 AS "source_row_number",
    line AS "weft_row"
  FROM "orders.csv"
),
"filled: read in order" AS (
  SELECT *, "weft_row" AS "weft_position"
  FROM "filled: read"
),
"filled: filled" AS (
  SELECT
    *,
    CAST(CASE WHEN count(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END) OVER (ORDER BY "weft_position", CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) > 0 THEN count(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END) OVER (ORDER BY "weft_position", CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) END AS integer) AS "note position"
  FROM "filled: read in order"
),
"filled: filled 2" AS (
  SELECT
    *,
    nth_value(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END, "note position") OVER (ORDER BY (CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END IS NULL), "weft_position", CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS "note filled"
  FROM "filled: filled"
),
"filled: expanded" AS (
  SELECT *
  FROM "filled: filled 2" CROSS JOIN UNNEST((transform(CASE WHEN ("note filled" <> '') THEN IF("note filled" = '', ARRAY[], split("note filled", ';')) ELSE ARRAY["note filled"] END, item -> ROW(item)))) WITH ORDINALITY AS "items"("note parts", "weft_item1")
  WHERE ("amount" > 0)
),
"filled: mapped" AS (
  SELECT
    "note parts" AS "note",
    "source_row_number" AS "line",
    row_number() OVER (ORDER BY "weft_row", weft_item1) AS "weft_row"
  FROM "filled: expanded"
)
SELECT "note", "line"
FROM "filled: mapped"
ORDER BY "filled: mapped"."weft_row";

-- filled: for a table
WITH "filled: read" AS (
  SELECT
    c3 AS "amount",
    c5 AS "note",
    c1 AS "source_row_number",
    line AS "weft_row"
  FROM "orders.csv"
),
"filled: read in order" AS (
  SELECT *, "weft_row" AS "weft_position"
  FROM "filled: read"
),
"filled: filled" AS (
  SELECT
    *,
    CAST(CASE WHEN count(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END) OVER (ORDER BY "weft_position", CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) > 0 THEN count(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END) OVER (ORDER BY "weft_position", CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) END AS integer) AS "note position"
  FROM "filled: read in order"
),
"filled: filled 2" AS (
  SELECT
    *,
    nth_value(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END, "note position") OVER (ORDER BY (CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END IS NULL), "weft_position", CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS "note filled"
  FROM "filled: filled"
),
"filled: expanded" AS (
  SELECT *
  FROM "filled: filled 2" CROSS JOIN UNNEST((transform(CASE WHEN ("note filled" <> '') THEN IF("note filled" = '', ARRAY[], split("note filled", ';')) ELSE ARRAY["note filled"] END, item -> ROW(item)))) WITH ORDINALITY AS "items"("note parts", "weft_item1")
  WHERE ("amount" > 0)
)
SELECT "note parts" AS "note", "source_row_number" AS "line"
FROM "filled: expanded";

