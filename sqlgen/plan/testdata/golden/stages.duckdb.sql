-- mapping: in order
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"mapping: computed" AS (
  SELECT *, ("amount" * 2) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
)
SELECT
  TRY_CAST("id" AS smallint) AS "id",
  upper(trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288)))) AS "note",
  TRY_CAST("total before" AS decimal(8,1)) AS "total",
  TRY_CAST("id" AS decimal(12,2)) AS "rounded",
  CAST('shop' AS text) AS "origin"
FROM "mapping: computed 2";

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
  SELECT *, ("amount" * 2) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
)
SELECT
  coalesce(TRY_CAST("id" AS smallint), CASE WHEN ("id" IS NOT NULL) THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS smallint) END) AS "id",
  upper(trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288)))) AS "note",
  coalesce(TRY_CAST("total before" AS decimal(8,1)), CASE WHEN ("total before" IS NOT NULL) THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS decimal(8,1)) END) AS "total",
  coalesce(TRY_CAST("id" AS decimal(12,2)), CASE WHEN CASE WHEN ((TRY_CAST("id" AS decimal(12,2)) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS text) END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS decimal(12,2)) END) AS "rounded",
  CAST('shop' AS text) AS "origin"
FROM "mapping: computed 2";

-- mapping: a page
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"mapping: computed" AS (
  SELECT *, ("amount" * 2) AS "result.double"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
),
"mapping: computed 2" AS (
  SELECT *, ("result.double" + 1) AS "total before"
  FROM "mapping: computed"
),
"mapping: mapped" AS (
  SELECT
    TRY_CAST("id" AS smallint) AS "id",
    upper(trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288)))) AS "note",
    TRY_CAST("total before" AS decimal(8,1)) AS "total",
    TRY_CAST("id" AS decimal(12,2)) AS "rounded",
    CAST('shop' AS text) AS "origin"
  FROM "mapping: computed 2"
)
SELECT
  CAST("id" AS text),
  "note",
  CAST("total" AS text),
  CAST("rounded" AS text),
  "origin"
FROM "mapping: mapped"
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
  SELECT *, ("amount" * 2) AS "result.double"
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
    CASE WHEN ((TRY_CAST("id" AS smallint) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS text) END AS "lost1",
    CASE WHEN ((TRY_CAST("total before" AS decimal(8,1)) IS NULL) AND ("total before" IS NOT NULL)) THEN CAST("total before" AS text) END AS "lost2",
    CASE WHEN ((TRY_CAST("id" AS decimal(12,2)) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS text) END AS "lost3"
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
  SELECT *, ("amount" * 2) AS "result.double"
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
    CASE WHEN ((TRY_CAST("id" AS smallint) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS text) END AS "lost1",
    CASE WHEN ((TRY_CAST("total before" AS decimal(8,1)) IS NULL) AND ("total before" IS NOT NULL)) THEN CAST("total before" AS text) END AS "lost2",
    CASE WHEN ((TRY_CAST("id" AS decimal(12,2)) IS NULL) AND ("id" IS NOT NULL)) THEN CAST("id" AS text) END AS "lost3"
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
  SELECT lag("amount", 1) OVER (ORDER BY "weft_row") AS "before", "weft_row"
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
  SELECT lag("amount", 1) OVER (ORDER BY "weft_row") AS "before", "weft_row"
  FROM "window: read"
)
SELECT "before"
FROM "window: mapped";

-- items: in order
WITH "items: read" AS (
  SELECT
    c5 AS "note"
  FROM "orders.csv"
),
"items: computed" AS (
  SELECT
    *,
    unnest(CASE WHEN "note" = '' THEN [] ELSE string_split("note", ' ') END) AS "word items"
  FROM "items: read"
)
SELECT "word items" AS "word"
FROM "items: computed";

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
    sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS "North before",
    sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    TRY_CAST("North before" AS decimal(12,2)) AS "North",
    TRY_CAST("NULL before" AS decimal(12,2)) AS "NULL"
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
    sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS "North before",
    sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    coalesce(TRY_CAST("North before" AS decimal(12,2)), CASE WHEN ("North before" IS NOT NULL) THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS decimal(12,2)) END) AS "North",
    coalesce(TRY_CAST("NULL before" AS decimal(12,2)), CASE WHEN ("NULL before" IS NOT NULL) THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS decimal(12,2)) END) AS "NULL"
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
    sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS "North before",
    sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    TRY_CAST("North before" AS decimal(12,2)) AS "North",
    TRY_CAST("NULL before" AS decimal(12,2)) AS "NULL"
  FROM "dynamic: summarized"
)
SELECT count("lost1"), count("lost2")
FROM (
  SELECT
    CASE WHEN ((TRY_CAST("North before" AS decimal(12,2)) IS NULL) AND ("North before" IS NOT NULL)) THEN CAST("North before" AS text) END AS "lost1",
    CASE WHEN ((TRY_CAST("NULL before" AS decimal(12,2)) IS NULL) AND ("NULL before" IS NOT NULL)) THEN CAST("NULL before" AS text) END AS "lost2"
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
    sum(CASE WHEN ("note" = 'North') THEN "amount" END) AS "North before",
    sum(CASE WHEN ("note" = 'it''s') THEN "amount" END) AS "NULL before"
  FROM "dynamic: read"
  GROUP BY "customer_id"
),
"dynamic: finished" AS (
  SELECT
    *,
    TRY_CAST("North before" AS decimal(12,2)) AS "North",
    TRY_CAST("NULL before" AS decimal(12,2)) AS "NULL"
  FROM "dynamic: summarized"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ((TRY_CAST("North before" AS decimal(12,2)) IS NULL) AND ("North before" IS NOT NULL)) THEN CAST("North before" AS text) END AS "lost1",
    CASE WHEN ((TRY_CAST("NULL before" AS decimal(12,2)) IS NULL) AND ("NULL before" IS NOT NULL)) THEN CAST("NULL before" AS text) END AS "lost2"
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
    CAST(date_part('year', "placed") AS bigint) AS "year",
    (CAST(date_part('year', "placed") AS bigint) + count(*)) AS "next",
    sum("amount") AS "total",
    count(*) AS "orders",
    last("note" ORDER BY "weft_row") AS "latest"
  FROM "summary: read"
  GROUP BY CAST(date_part('year', "placed") AS bigint)
),
"summary: finished" AS (
  SELECT
    *,
    round(CAST((CAST(replace(CAST("total" AS text), '.', '') AS hugeint) * 1000000000) // CAST(NULLIF("orders", 0) AS hugeint) AS decimal(38,0)) * .00000000001, 10) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, TRY_CAST("mean before" AS decimal(6,2)) AS "mean"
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
    CAST(date_part('year', "placed") AS bigint) AS "year",
    (CAST(date_part('year', "placed") AS bigint) + count(*)) AS "next",
    sum("amount") AS "total",
    count(*) AS "orders",
    last("note" ORDER BY "weft_row") AS "latest"
  FROM "summary: read"
  GROUP BY CAST(date_part('year', "placed") AS bigint)
),
"summary: finished" AS (
  SELECT
    *,
    round(CAST((CAST(replace(CAST("total" AS text), '.', '') AS hugeint) * 1000000000) // CAST(NULLIF("orders", 0) AS hugeint) AS decimal(38,0)) * .00000000001, 10) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, TRY_CAST("mean before" AS decimal(6,2)) AS "mean"
  FROM "summary: finished"
)
SELECT "year", "next", "total", "orders", "mean", "latest"
FROM "summary: finished 2"
WHERE CASE WHEN CASE WHEN CASE WHEN ("orders" = 0) THEN (CAST("total" AS text) || ' / ' || CAST("orders" AS text)) END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END AND CASE WHEN CASE WHEN ((TRY_CAST("mean before" AS decimal(6,2)) IS NULL) AND ("mean before" IS NOT NULL)) THEN rtrim(rtrim(CAST("mean before" AS text), '0'), '.') END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END THEN ("total" > CAST(10.00 AS decimal(38,2))) END;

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
    CAST(date_part('year', "placed") AS bigint) AS "year",
    (CAST(date_part('year', "placed") AS bigint) + count(*)) AS "next",
    sum("amount") AS "total",
    count(*) AS "orders",
    last("note" ORDER BY "weft_row") AS "latest"
  FROM "summary: read"
  GROUP BY CAST(date_part('year', "placed") AS bigint)
),
"summary: finished" AS (
  SELECT
    *,
    round(CAST((CAST(replace(CAST("total" AS text), '.', '') AS hugeint) * 1000000000) // CAST(NULLIF("orders", 0) AS hugeint) AS decimal(38,0)) * .00000000001, 10) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, TRY_CAST("mean before" AS decimal(6,2)) AS "mean"
  FROM "summary: finished"
)
SELECT count("lost1"), count("lost2")
FROM (
  SELECT
    CASE WHEN ("orders" = 0) THEN (CAST("total" AS text) || ' / ' || CAST("orders" AS text)) END AS "lost1",
    CASE WHEN ((TRY_CAST("mean before" AS decimal(6,2)) IS NULL) AND ("mean before" IS NOT NULL)) THEN rtrim(rtrim(CAST("mean before" AS text), '0'), '.') END AS "lost2"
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
    CAST(date_part('year', "placed") AS bigint) AS "year",
    (CAST(date_part('year', "placed") AS bigint) + count(*)) AS "next",
    sum("amount") AS "total",
    count(*) AS "orders",
    last("note" ORDER BY "weft_row") AS "latest"
  FROM "summary: read"
  GROUP BY CAST(date_part('year', "placed") AS bigint)
),
"summary: finished" AS (
  SELECT
    *,
    round(CAST((CAST(replace(CAST("total" AS text), '.', '') AS hugeint) * 1000000000) // CAST(NULLIF("orders", 0) AS hugeint) AS decimal(38,0)) * .00000000001, 10) AS "mean before"
  FROM "summary: summarized"
),
"summary: finished 2" AS (
  SELECT *, TRY_CAST("mean before" AS decimal(6,2)) AS "mean"
  FROM "summary: finished"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ("orders" = 0) THEN (CAST("total" AS text) || ' / ' || CAST("orders" AS text)) END AS "lost1",
    CASE WHEN ((TRY_CAST("mean before" AS decimal(6,2)) IS NULL) AND ("mean before" IS NOT NULL)) THEN rtrim(rtrim(CAST("mean before" AS text), '0'), '.') END AS "lost2"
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
  SELECT min("placed") AS "started", first("note" ORDER BY "weft_turn") AS "first"
  FROM "in turn: in turn"
  GROUP BY ()
)
SELECT "started", "first"
FROM "in turn: summarized"
ORDER BY "in turn: summarized"."started" NULLS LAST;

-- rollup: in order
WITH "rollup: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING(lower("note")) AS "note is total",
    lower("note") AS "note",
    sum("amount") AS "total"
  FROM "orders"
  GROUP BY ROLLUP ("customer_id", lower("note"))
)
SELECT "customer_id", "note", "total"
FROM "rollup: summarized"
ORDER BY "rollup: summarized"."customer_id is total" NULLS LAST, "rollup: summarized"."customer_id" NULLS LAST, "rollup: summarized"."note is total" NULLS LAST, "rollup: summarized"."note" NULLS LAST;

-- rollup: for a table
WITH "rollup: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING(lower("note")) AS "note is total",
    lower("note") AS "note",
    sum("amount") AS "total"
  FROM "orders"
  GROUP BY ROLLUP ("customer_id", lower("note"))
)
SELECT "customer_id", "note", "total"
FROM "rollup: summarized";

-- cube: in order
WITH "cube: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING(lower("note")) AS "note is total",
    lower("note") AS "note",
    sum("amount") AS "total"
  FROM "orders"
  GROUP BY CUBE ("customer_id", lower("note"))
)
SELECT "customer_id", "note", "total"
FROM "cube: summarized"
ORDER BY "cube: summarized"."customer_id is total" NULLS LAST, "cube: summarized"."customer_id" NULLS LAST, "cube: summarized"."note is total" NULLS LAST, "cube: summarized"."note" NULLS LAST;

-- cube: for a table
WITH "cube: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING(lower("note")) AS "note is total",
    lower("note") AS "note",
    sum("amount") AS "total"
  FROM "orders"
  GROUP BY CUBE ("customer_id", lower("note"))
)
SELECT "customer_id", "note", "total"
FROM "cube: summarized";

-- sets: in order
WITH "sets: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING(lower("note")) AS "note is total",
    lower("note") AS "note",
    sum("amount") AS "total"
  FROM "orders"
  GROUP BY GROUPING SETS (("customer_id"), (lower("note")))
)
SELECT "customer_id", "note", "total"
FROM "sets: summarized"
ORDER BY "sets: summarized"."customer_id is total" NULLS LAST, "sets: summarized"."customer_id" NULLS LAST, "sets: summarized"."note is total" NULLS LAST, "sets: summarized"."note" NULLS LAST;

-- sets: for a table
WITH "sets: summarized" AS (
  SELECT
    GROUPING("customer_id") AS "customer_id is total",
    "customer_id",
    GROUPING(lower("note")) AS "note is total",
    lower("note") AS "note",
    sum("amount") AS "total"
  FROM "orders"
  GROUP BY GROUPING SETS (("customer_id"), (lower("note")))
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
    c2 AS "name"
  FROM "customers.csv"
),
"slice: mapped" AS (
  SELECT "id", "name"
  FROM "slice: read"
)
SELECT "id", "name"
FROM "slice: mapped"
OFFSET 2
LIMIT 5;

-- reads slice: in order
WITH "slice: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
),
"slice: mapped" AS (
  SELECT "id", "name"
  FROM "slice: read"
),
"slice: rows sliced" AS (
  SELECT *
  FROM "slice: mapped"
  OFFSET 2
  LIMIT 5
),
"reads slice: read" AS (
  SELECT "id", "name"
  FROM "slice: rows sliced"
)
SELECT "id", "name"
FROM "reads slice: read"
WHERE ("id" > 3);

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
    CAST(CASE WHEN "weft_row" <= 9 THEN 1 + ("weft_row" - 1) * (1) + (1) ELSE CAST(error('weft-stop[' || 'the sequence of seat would pass its end, 9. Raise the end, or set cycle: true' || ']weft-stop') AS bigint) END AS bigint) AS "seat"
  FROM "sequences: rows numbered"
)
SELECT "name", "number", "shelf", "seat"
FROM "sequences: sequenced"
ORDER BY "sequences: sequenced"."weft_row";

-- sequences: to store
WITH "sequences: mapped" AS (
  SELECT "name"
  FROM "customers"
)
SELECT "name"
FROM "sequences: mapped"
ORDER BY "sequences: mapped"."name" NULLS LAST;

-- sequences: once stored
WITH "sequences: stored" AS (
  SELECT *
  FROM stored
),
"sequences: rows numbered" AS (
  SELECT "name", row_number() OVER () AS "weft_row"
  FROM "sequences: stored"
),
"sequences: sequenced" AS (
  SELECT
    *,
    CAST(700 + ("weft_row" - 1) * (1) AS bigint) AS "number",
    CAST(CASE WHEN "weft_row" <= 3 THEN 1 + ("weft_row" - 1) * (1) ELSE 1 + ("weft_row" - 1 - 3) % 3 * (1) END AS bigint) AS "shelf",
    CAST(CASE WHEN "weft_row" <= 9 THEN 1 + ("weft_row" - 1) * (1) + (1) ELSE CAST(error('weft-stop[' || 'the sequence of seat would pass its end, 9. Raise the end, or set cycle: true' || ']weft-stop') AS bigint) END AS bigint) AS "seat"
  FROM "sequences: rows numbered"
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
    c2 AS "name"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name"
  FROM "routes: read"
)
SELECT "id", "name"
FROM "routes: mapped"
LIMIT 100;

-- routes: the route early
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name"
  FROM "routes: read"
),
"routes: rows sliced" AS (
  SELECT *
  FROM "routes: mapped"
  LIMIT 100
)
SELECT "id", "name"
FROM "routes: rows sliced"
WHERE ("id" < 10);

-- routes: the route named
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name"
  FROM "routes: read"
),
"routes: rows sliced" AS (
  SELECT *
  FROM "routes: mapped"
  LIMIT 100
)
SELECT "id", "name"
FROM "routes: rows sliced"
WHERE ("name" IS NOT NULL);

-- routes: the route default
WITH "routes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
),
"routes: mapped" AS (
  SELECT "id", "name"
  FROM "routes: read"
),
"routes: rows sliced" AS (
  SELECT *
  FROM "routes: mapped"
  LIMIT 100
)
SELECT "id", "name"
FROM "routes: rows sliced"
WHERE NOT coalesce(("id" < 10) OR ("name" IS NOT NULL), false);

-- routes: once stored
WITH "routes: stored" AS (
  SELECT *
  FROM stored
)
SELECT "id", "name"
FROM "routes: stored";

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
  CAST(CASE WHEN "weft_asked" = 3 THEN 'the strategy gave DD_REJECT' WHEN "weft_asked" = -1 THEN 'the strategy gave NULL or an unknown value' WHEN "id" IS NULL THEN 'a key is NULL' END AS text) AS "weft_reason"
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
  CAST(CASE WHEN "weft_asked" = 3 THEN 'the strategy gave DD_REJECT' WHEN "weft_asked" = -1 THEN 'the strategy gave NULL or an unknown value' WHEN "id" IS NULL OR "name" IS NULL THEN 'a key is NULL' WHEN "weft_asked" = 0 AND false THEN 'the key to insert already exists' END AS text) AS "weft_reason"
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
    c2 AS "name"
  FROM "customers.csv"
),
"strategy: mapped" AS (
  SELECT "id", "name"
  FROM "strategy: read"
)
SELECT "id", "name"
FROM "strategy: mapped";

-- strategy: once stored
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
    last_value(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END IGNORE NULLS) OVER (ORDER BY "weft_position" ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS "note filled"
  FROM "filled: read in order"
),
"filled: split" AS (
  SELECT
    *,
    unnest(CASE WHEN ("note filled" <> '') THEN CASE WHEN "note filled" = '' THEN [] ELSE string_split("note filled", ';') END ELSE ["note filled"] END) AS "note parts",
    generate_subscripts(CASE WHEN ("note filled" <> '') THEN CASE WHEN "note filled" = '' THEN [] ELSE string_split("note filled", ';') END ELSE ["note filled"] END, 1) AS "weft_item1"
  FROM "filled: filled"
  WHERE ("amount" > 0)
),
"filled: mapped" AS (
  SELECT
    "note parts" AS "note",
    "source_row_number" AS "line",
    row_number() OVER (ORDER BY "weft_row", weft_item1) AS "weft_row"
  FROM "filled: split"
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
    last_value(CASE WHEN (trim("note", (chr(32)||chr(9)||chr(10)||chr(11)||chr(12)||chr(13)||chr(133)||chr(160)||chr(5760)||chr(8192)||chr(8193)||chr(8194)||chr(8195)||chr(8196)||chr(8197)||chr(8198)||chr(8199)||chr(8200)||chr(8201)||chr(8202)||chr(8232)||chr(8233)||chr(8239)||chr(8287)||chr(12288))) <> '') THEN "note" END IGNORE NULLS) OVER (ORDER BY "weft_position" ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS "note filled"
  FROM "filled: read in order"
),
"filled: split" AS (
  SELECT
    *,
    unnest(CASE WHEN ("note filled" <> '') THEN CASE WHEN "note filled" = '' THEN [] ELSE string_split("note filled", ';') END ELSE ["note filled"] END) AS "note parts"
  FROM "filled: filled"
  WHERE ("amount" > 0)
)
SELECT "note parts" AS "note", "source_row_number" AS "line"
FROM "filled: split";

