-- mapping: trying expression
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
"mapping: shown" AS (
  SELECT "result.double" AS "double", "id", ("result.double" + "id") AS "value"
  FROM "mapping: computed"
)
SELECT "double", "id", "value"
FROM "mapping: shown"
LIMIT 5;

-- mapping: the source
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"mapping: shown" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "mapping: read"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "mapping: shown"
LIMIT 5;

-- mapping: the computed columns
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
SELECT "id", "note", "total", "rounded", "origin"
FROM "mapping: mapped"
LIMIT 5;

-- mapping: trying clean
WITH "mapping: read" AS (
  SELECT
    c1 AS "id",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"mapping: shown" AS (
  SELECT
    "note",
    array_to_string(list_transform(regexp_extract_all("note", '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "value"
  FROM "mapping: read"
  WHERE ("placed" >= CAST('2026-01-01' AS date))
)
SELECT "note", "value"
FROM "mapping: shown"
LIMIT 5;

-- mapping: trying source_where
WITH "mapping: read" AS (
  SELECT
    c1 AS "id"
  FROM "orders.csv"
),
"mapping: shown" AS (
  SELECT "id", ("id" > 1) AS "value"
  FROM "mapping: read"
)
SELECT "id", "value"
FROM "mapping: shown"
LIMIT 5;

-- window: trying expression
WITH "window: read" AS (
  SELECT
    c1 AS "id",
    line AS "weft_row"
  FROM "orders.csv"
),
"window: shown" AS (
  SELECT "id", lead("id", 1) OVER (ORDER BY "weft_row") AS "value", "weft_row"
  FROM "window: read"
)
SELECT "id", "value"
FROM "window: shown"
ORDER BY "window: shown"."weft_row"
LIMIT 5;

-- window: the source
WITH "window: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"window: shown" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "window: read"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "window: shown"
LIMIT 5;

-- window: the computed columns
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
ORDER BY "window: mapped"."weft_row"
LIMIT 5;

-- summary: trying expression
WITH "summary: read" AS (
  SELECT
    c3 AS "amount",
    c4 AS "placed"
  FROM "orders.csv"
),
"summary: summarized" AS (
  SELECT
    CAST(date_part('year', "placed") AS bigint) AS "year",
    (CAST(date_part('year', "placed") AS bigint) + count(*)) AS "next",
    max("amount") AS "value"
  FROM "summary: read"
  GROUP BY CAST(date_part('year', "placed") AS bigint)
)
SELECT "year", "value"
FROM "summary: summarized"
ORDER BY "summary: summarized"."year" NULLS LAST
LIMIT 5;

-- summary: the source
WITH "summary: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"summary: shown" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "summary: read"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "summary: shown"
LIMIT 5;

-- summary: the computed columns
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
LIMIT 5;

-- summary: trying having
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
),
"summary: rows numbered" AS (
  SELECT
    "year",
    "next",
    "total",
    "orders",
    "mean",
    "latest",
    row_number() OVER (ORDER BY "summary: finished 2"."year" NULLS LAST) AS "weft_row"
  FROM "summary: finished 2"
),
"summary: shown" AS (
  SELECT "orders", ("orders" > 1) AS "value", "weft_row"
  FROM "summary: rows numbered"
)
SELECT "orders", "value"
FROM "summary: shown"
ORDER BY "summary: shown"."weft_row"
LIMIT 5;

-- carried: trying carry_expression
WITH "carried: shown" AS (
  SELECT "name", lower("name") AS "value"
  FROM "customers"
)
SELECT "name", "value"
FROM "carried: shown"
LIMIT 5;

-- carried: the source
WITH "carried: shown" AS (
  SELECT "id", "name"
  FROM "customers"
)
SELECT "id", "name"
FROM "carried: shown"
LIMIT 5;

-- carried: the computed columns
WITH "carried: mapped" AS (
  SELECT "id", upper("name") AS "c1_name"
  FROM "customers"
)
SELECT "c1_name"
FROM "carried: mapped"
LIMIT 5;

-- dynamic: trying key
WITH "dynamic: read" AS (
  SELECT
    c5 AS "note"
  FROM "orders.csv"
),
"dynamic: shown" AS (
  SELECT "note", upper("note") AS "value"
  FROM "dynamic: read"
)
SELECT "note", "value"
FROM "dynamic: shown"
LIMIT 5;

-- dynamic: the source
WITH "dynamic: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"dynamic: shown" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "dynamic: read"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "dynamic: shown"
LIMIT 5;

-- dynamic: the computed columns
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
SELECT "North", "NULL"
FROM "dynamic: finished"
LIMIT 5;

-- dynamic: trying rows.where
WITH "dynamic: read" AS (
  SELECT
    c1 AS "id"
  FROM "orders.csv"
),
"dynamic: shown" AS (
  SELECT "id", ("id" > 2) AS "value"
  FROM "dynamic: read"
)
SELECT "id", "value"
FROM "dynamic: shown"
LIMIT 5;

-- sequences: trying where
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
),
"sequences: shown" AS (
  SELECT "number", ("number" > 5) AS "value", "weft_row"
  FROM "sequences: sequenced"
)
SELECT "number", "value"
FROM "sequences: shown"
ORDER BY "sequences: shown"."weft_row"
LIMIT 5;

-- sequences: the source
WITH "sequences: shown" AS (
  SELECT "id", "name"
  FROM "customers"
)
SELECT "id", "name"
FROM "sequences: shown"
LIMIT 5;

-- sequences: the computed columns
WITH "sequences: mapped" AS (
  SELECT "name"
  FROM "customers"
)
SELECT 'a row'
FROM "sequences: mapped"
LIMIT 5;

-- strategy: trying strategy
WITH "strategy: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
),
"strategy: mapped" AS (
  SELECT "id", "name"
  FROM "strategy: read"
),
"strategy: shown" AS (
  SELECT "id", CASE WHEN ("id" > 1) THEN 1 ELSE 2 END AS "value"
  FROM "strategy: mapped"
)
SELECT "id", "value"
FROM "strategy: shown"
LIMIT 5;

-- strategy: the source
WITH "strategy: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name"
  FROM "customers.csv"
),
"strategy: shown" AS (
  SELECT "id", "name"
  FROM "strategy: read"
)
SELECT "id", "name"
FROM "strategy: shown"
LIMIT 5;

-- strategy: the computed columns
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
SELECT 'a row'
FROM "strategy: mapped"
LIMIT 5;

-- joins: trying join_where
WITH "joins: read sold" AS (
  SELECT
    c1 AS "sold.id",
    c2 AS "sold.customer_id",
    c3 AS "sold.amount",
    line AS "sold.weft_row"
  FROM "orders.csv"
),
"joins: filtered sold" AS (
  SELECT *
  FROM "joins: read sold"
  WHERE ("sold.amount" > 0)
),
"joins: read buyer" AS (
  SELECT
    c1 AS "buyer.id",
    line AS "buyer.weft_row"
  FROM "customers.csv"
),
"joins: joined buyer" AS (
  SELECT *
  FROM "joins: filtered sold"
  JOIN "joins: read buyer" ON CAST("sold.customer_id" AS bigint) IS NOT DISTINCT FROM "buyer.id"
),
"joins: ordered" AS (
  SELECT
    *,
    row_number() OVER (ORDER BY "sold.weft_row" NULLS LAST, "buyer.weft_row" NULLS LAST) AS "weft_row"
  FROM "joins: joined buyer"
),
"joins: shown" AS (
  SELECT
    "sold.id" AS "id",
    "buyer.id" AS "id 2",
    ("sold.id" > "buyer.id") AS "value",
    "weft_row"
  FROM "joins: ordered"
)
SELECT "id", "id 2" AS "id", "value"
FROM "joins: shown"
ORDER BY "joins: shown"."weft_row"
LIMIT 5;

-- joins: the source
WITH "joins: read sold" AS (
  SELECT
    c1 AS "sold.id",
    c2 AS "sold.customer_id",
    c3 AS "sold.amount",
    c4 AS "sold.placed",
    c5 AS "sold.note",
    line AS "sold.weft_row"
  FROM "orders.csv"
),
"joins: filtered sold" AS (
  SELECT *
  FROM "joins: read sold"
  WHERE ("sold.amount" > 0)
),
"joins: read buyer" AS (
  SELECT
    c1 AS "buyer.id",
    c2 AS "buyer.name",
    line AS "buyer.weft_row"
  FROM "customers.csv"
),
"joins: joined buyer" AS (
  SELECT *
  FROM "joins: filtered sold"
  LEFT JOIN "joins: read buyer" ON CAST("sold.customer_id" AS bigint) IS NOT DISTINCT FROM "buyer.id"
),
"joins: read known" AS (
  SELECT "id" AS "known.id"
  FROM "customers"
),
"joins: joined known" AS (
  SELECT *
  FROM "joins: joined buyer"
  WHERE EXISTS (SELECT 1 FROM "joins: read known" WHERE CAST("sold.customer_id" AS bigint) = "known.id")
),
"joins: read old" AS (
  SELECT "code" AS "old.code"
  FROM "legacy"
),
"joins: joined old" AS (
  SELECT *
  FROM "joins: joined known"
  WHERE NOT EXISTS (SELECT 1 FROM "joins: read old" WHERE ("old.code" = "sold.note"))
),
"joins: ordered" AS (
  SELECT
    *,
    row_number() OVER (ORDER BY "sold.weft_row" NULLS LAST, "buyer.weft_row" NULLS LAST) AS "weft_row"
  FROM "joins: joined old"
),
"joins: shown" AS (
  SELECT
    "sold.id",
    "sold.customer_id",
    "sold.amount",
    "sold.placed",
    "sold.note",
    "buyer.id",
    "buyer.name",
    "weft_row"
  FROM "joins: ordered"
)
SELECT
  "sold.id",
  "sold.customer_id",
  "sold.amount",
  "sold.placed",
  "sold.note",
  "buyer.id",
  "buyer.name"
FROM "joins: shown"
ORDER BY "joins: shown"."weft_row"
LIMIT 5;

-- joins: the computed columns
WITH "joins: read sold" AS (
  SELECT
    c1 AS "sold.id",
    c2 AS "sold.customer_id",
    c3 AS "sold.amount",
    c5 AS "sold.note"
  FROM "orders.csv"
),
"joins: filtered sold" AS (
  SELECT *
  FROM "joins: read sold"
  WHERE ("sold.amount" > 0)
),
"joins: read buyer" AS (
  SELECT
    c1 AS "buyer.id",
    c2 AS "buyer.name"
  FROM "customers.csv"
),
"joins: joined buyer" AS (
  SELECT *
  FROM "joins: filtered sold"
  LEFT JOIN "joins: read buyer" ON CAST("sold.customer_id" AS bigint) IS NOT DISTINCT FROM "buyer.id"
),
"joins: read known" AS (
  SELECT "id" AS "known.id"
  FROM "customers"
),
"joins: joined known" AS (
  SELECT *
  FROM "joins: joined buyer"
  WHERE EXISTS (SELECT 1 FROM "joins: read known" WHERE CAST("sold.customer_id" AS bigint) = "known.id")
),
"joins: read old" AS (
  SELECT "code" AS "old.code"
  FROM "legacy"
),
"joins: joined old" AS (
  SELECT *
  FROM "joins: joined known"
  WHERE NOT EXISTS (SELECT 1 FROM "joins: read old" WHERE ("old.code" = "sold.note"))
),
"joins: mapped" AS (
  SELECT "sold.id" AS "id", "buyer.name" AS "name"
  FROM "joins: joined old"
)
SELECT 'a row'
FROM "joins: mapped"
LIMIT 5;

-- joins: trying source_where
WITH "joins: read" AS (
  SELECT
    c1 AS "id"
  FROM "customers.csv"
),
"joins: shown" AS (
  SELECT "id", ("id" > 1) AS "value"
  FROM "joins: read"
)
SELECT "id", "value"
FROM "joins: shown"
LIMIT 5;

-- union: trying expression
WITH "union: shown" AS (
  SELECT "note", upper("note") AS "value"
  FROM "orders"
)
SELECT "note", "value"
FROM "union: shown"
LIMIT 5;

-- union: the source
WITH "union: mapped" AS (
  SELECT "id", "note" AS "label"
  FROM "orders"
),
"union: rows numbered" AS (
  SELECT "id", "label", row_number() OVER () AS "weft_row"
  FROM "union: mapped"
),
"union: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"union: mapped 2" AS (
  SELECT "id", "name", "weft_row"
  FROM "union: read"
  WHERE ("id" > 1)
),
"union: stacked" AS (
  SELECT "id", "label", CAST(NULL AS text) AS "name", 1 AS "weft_part", "weft_row"
  FROM "union: rows numbered"
  UNION ALL
  SELECT "id", CAST(NULL AS text) AS "label", "name", 2 AS "weft_part", "weft_row"
  FROM "union: mapped 2"
),
"union: rows numbered 2" AS (
  SELECT
    "id",
    "label",
    "name",
    row_number() OVER (ORDER BY "union: stacked"."weft_part" NULLS LAST, "union: stacked"."weft_row") AS "weft_row"
  FROM "union: stacked"
),
"union: read table" AS (
  SELECT "id", "label", "name", "weft_row"
  FROM "union: rows numbered 2"
),
"union: shown" AS (
  SELECT "id", "label", "name", "weft_row"
  FROM "union: read table"
)
SELECT "id", "label", "name"
FROM "union: shown"
ORDER BY "union: shown"."weft_row"
LIMIT 5;

-- union: the computed columns
WITH "union: mapped" AS (
  SELECT "id", "note" AS "label"
  FROM "orders"
),
"union: rows numbered" AS (
  SELECT "id", "label", row_number() OVER () AS "weft_row"
  FROM "union: mapped"
),
"union: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "name",
    line AS "weft_row"
  FROM "customers.csv"
),
"union: mapped 2" AS (
  SELECT "id", "name", "weft_row"
  FROM "union: read"
  WHERE ("id" > 1)
),
"union: stacked" AS (
  SELECT "id", "label", CAST(NULL AS text) AS "name", 1 AS "weft_part", "weft_row"
  FROM "union: rows numbered"
  UNION ALL
  SELECT "id", CAST(NULL AS text) AS "label", "name", 2 AS "weft_part", "weft_row"
  FROM "union: mapped 2"
),
"union: rows numbered 2" AS (
  SELECT
    "id",
    "label",
    "name",
    row_number() OVER (ORDER BY "union: stacked"."weft_part" NULLS LAST, "union: stacked"."weft_row") AS "weft_row"
  FROM "union: stacked"
),
"union: read table" AS (
  SELECT "id", "label", "name", "weft_row"
  FROM "union: rows numbered 2"
),
"union: mapped 3" AS (
  SELECT "id", "label", "name", "id" AS "id key", "weft_row"
  FROM "union: read table"
)
SELECT 'a row'
FROM "union: mapped 3"
ORDER BY "union: mapped 3"."weft_row"
LIMIT 5;

-- procedure: trying arguments
WITH "procedure: read" AS (
  SELECT
    c1 AS "id"
  FROM "orders.csv"
),
"procedure: shown" AS (
  SELECT "id", ("id" + 1) AS "value"
  FROM "procedure: read"
)
SELECT "id", "value"
FROM "procedure: shown"
LIMIT 5;

-- procedure: the source
WITH "procedure: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"procedure: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM "procedure: read"
),
"procedure: shown" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed"
  FROM "procedure: not called"
)
SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed"
FROM "procedure: shown"
LIMIT 5;

-- procedure: the computed columns
WITH "procedure: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"procedure: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM "procedure: read"
  WHERE ("amount" > 0)
),
"procedure: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed"
  FROM "procedure: not called"
)
SELECT 'a row'
FROM "procedure: mapped"
LIMIT 5;

-- lone call: trying arguments
WITH "lone call: shown" AS (
  SELECT (CAST(1 AS bigint) + 1) AS "value"
  FROM (VALUES (1)) AS "one"("weft_one")
)
SELECT "value"
FROM "lone call: shown"
LIMIT 5;

-- lone call: the source
WITH "lone call: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM (VALUES (1)) AS "one"("weft_one")
),
"lone call: shown" AS (
  SELECT "crates_needed"
  FROM "lone call: not called"
)
SELECT "crates_needed"
FROM "lone call: shown"
LIMIT 5;

-- lone call: the computed columns
WITH "lone call: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM (VALUES (1)) AS "one"("weft_one")
),
"lone call: mapped" AS (
  SELECT "crates_needed"
  FROM "lone call: not called"
)
SELECT 'a row'
FROM "lone call: mapped"
LIMIT 5;

-- eval: a value
WITH "step1: shown" AS (
  SELECT (CAST(1 AS bigint) + 1) AS "value"
  FROM (VALUES (1)) AS "one"("weft_one")
)
SELECT "value"
FROM "step1: shown"
LIMIT 5;

-- eval: a summary
WITH "step1: summarized" AS (
  SELECT count(*) AS "value"
  FROM (VALUES (1)) AS "one"("weft_one")
  GROUP BY ()
)
SELECT "value"
FROM "step1: summarized"
LIMIT 5;

-- eval: a value
WITH "step1: read" AS (
  SELECT
    1 AS present
  FROM "orders.csv"
),
"step1: shown" AS (
  SELECT (CAST(1 AS bigint) + 1) AS "value"
  FROM "step1: read"
)
SELECT "value"
FROM "step1: shown"
LIMIT 5;

-- eval: a summary
WITH "step1: read" AS (
  SELECT
    1 AS present
  FROM "orders.csv"
),
"step1: summarized" AS (
  SELECT count(*) AS "value"
  FROM "step1: read"
  GROUP BY ()
)
SELECT "value"
FROM "step1: summarized"
LIMIT 5;

