-- table: in order
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "orders";

-- table: a page
WITH "table: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "orders"
)
SELECT
  CAST("id" AS text),
  CAST("customer_id" AS text),
  CAST("amount" AS text),
  CAST("placed" AS text),
  "note"
FROM "table: mapped"
OFFSET 50
LIMIT 50;

-- file: in order
WITH "file: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"file: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "weft_row"
  FROM "file: read"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "file: mapped"
ORDER BY "file: mapped"."weft_row";

-- file: for a table
WITH "file: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "file: read";

-- own types: in order
WITH "own types: read" AS (
  SELECT "code", CAST("weight" AS double precision) AS "weight"
  FROM "legacy"
)
SELECT "code", "weight"
FROM "own types: read";

-- subquery: in order
WITH "subquery table known" AS (
  SELECT
    c1 AS "known.id"
  FROM "customers.csv"
),
"subquery: read table" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "orders"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "subquery: read table"
WHERE (EXISTS (SELECT "known.id" FROM "subquery table known" WHERE ("known.id" = "customer_id")));

-- sql: in order
WITH "sql table Sold" AS (
  SELECT
    c1 AS "Sold.id",
    c2 AS "Sold.customer_id",
    c3 AS "Sold.amount",
    c4 AS "Sold.placed",
    c5 AS "Sold.note"
  FROM "orders.csv"
),
"sql: query" AS (
  WITH "Sold" AS (
    SELECT
      "Sold.id" AS "id",
      "Sold.customer_id" AS "customer_id",
      "Sold.amount" AS "amount",
      "Sold.placed" AS "placed",
      "Sold.note" AS "note"
    FROM "sql table Sold"
  ),
  "sold" AS (
    SELECT
      "Sold.id" AS "id",
      "Sold.customer_id" AS "customer_id",
      "Sold.amount" AS "amount",
      "Sold.placed" AS "placed",
      "Sold.note" AS "note"
    FROM "sql table Sold"
  )
  SELECT * FROM (
SELECT customer_id, sum(amount) AS total
FROM Sold GROUP BY 1
  ) AS "query"("customer_id", "total")
),
"sql: shown" AS (
  SELECT "customer_id", "total"
  FROM "sql: query"
),
"sql: query numbered" AS (
  SELECT "customer_id", "total", row_number() OVER () AS "weft_row"
  FROM "sql: shown"
),
"sql: read 2" AS (
  SELECT "customer_id", "total", "weft_row"
  FROM "sql: query numbered"
),
"sql: mapped" AS (
  SELECT "customer_id", "total", "weft_row"
  FROM "sql: read 2"
)
SELECT "customer_id", "total"
FROM "sql: mapped"
ORDER BY "sql: mapped"."weft_row";

-- sql: for a table
WITH "sql table Sold" AS (
  SELECT
    c1 AS "Sold.id",
    c2 AS "Sold.customer_id",
    c3 AS "Sold.amount",
    c4 AS "Sold.placed",
    c5 AS "Sold.note"
  FROM "orders.csv"
),
"sql: query" AS (
  WITH "Sold" AS (
    SELECT
      "Sold.id" AS "id",
      "Sold.customer_id" AS "customer_id",
      "Sold.amount" AS "amount",
      "Sold.placed" AS "placed",
      "Sold.note" AS "note"
    FROM "sql table Sold"
  ),
  "sold" AS (
    SELECT
      "Sold.id" AS "id",
      "Sold.customer_id" AS "customer_id",
      "Sold.amount" AS "amount",
      "Sold.placed" AS "placed",
      "Sold.note" AS "note"
    FROM "sql table Sold"
  )
  SELECT * FROM (
SELECT customer_id, sum(amount) AS total
FROM Sold GROUP BY 1
  ) AS "query"("customer_id", "total")
),
"sql: shown" AS (
  SELECT "customer_id", "total"
  FROM "sql: query"
),
"sql: read 2" AS (
  SELECT "customer_id", "total"
  FROM "sql: shown"
)
SELECT "customer_id", "total"
FROM "sql: read 2";

-- joins: in order
WITH "joins: read sold" AS (
  SELECT
    c1 AS "sold.id",
    c2 AS "sold.customer_id",
    c3 AS "sold.amount",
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
  LEFT JOIN "joins: read buyer" ON ARRAY[CAST("sold.customer_id" AS bigint)] = ARRAY["buyer.id"]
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
"joins: mapped" AS (
  SELECT "sold.id" AS "id", "buyer.name" AS "name", "weft_row"
  FROM "joins: ordered"
)
SELECT "id", "name"
FROM "joins: mapped"
ORDER BY "joins: mapped"."weft_row";

-- joins: for a table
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
  LEFT JOIN "joins: read buyer" ON ARRAY[CAST("sold.customer_id" AS bigint)] = ARRAY["buyer.id"]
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
)
SELECT "sold.id" AS "id", "buyer.name" AS "name"
FROM "joins: joined old";

-- full join: in order
WITH "full join: read table" AS (
  SELECT "id" AS "table.id", "customer_id" AS "table.customer_id"
  FROM "orders"
),
"full join: read table2" AS (
  SELECT "id" AS "table2.id"
  FROM "customers"
),
"full join: joined table2" AS (
  SELECT *
  FROM "full join: read table"
  FULL JOIN "full join: read table2" ON (CASE WHEN "full join: read table" IS NULL THEN 1 ELSE 1 END) = (CASE WHEN "full join: read table2" IS NULL THEN 1 ELSE 1 END) AND ("table.customer_id" < "table2.id")
),
"full join: read table3" AS (
  SELECT 1 AS "table3.weft_row none"
  FROM "legacy"
),
"full join: joined table3" AS (
  SELECT *
  FROM "full join: joined table2"
  JOIN "full join: read table3" ON true
)
SELECT "table.id" AS "id"
FROM "full join: joined table3";

-- lookups: in order
WITH "lookups: read table" AS (
  SELECT
    c2 AS "table.customer_id",
    line AS "table.weft_row"
  FROM "orders.csv"
),
"lookups: read only" AS (
  SELECT "id" AS "only.id", "name" AS "only.name"
  FROM "customers"
),
"lookups: matches only" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "only.id") AS "only.weft_row choice",
    count(*) OVER (PARTITION BY "only.id") AS "only.weft_row matches"
  FROM "lookups: read only"
),
"lookups: chosen only" AS (
  SELECT *
  FROM "lookups: matches only"
  WHERE "only.weft_row choice" = 1
),
"lookups: looked up only" AS (
  SELECT *
  FROM "lookups: read table"
  LEFT JOIN "lookups: chosen only" ON CAST("table.customer_id" AS bigint) = "only.id"
  WHERE CASE WHEN "only.weft_row matches" > 1 THEN CAST(concat('weft-stop[' || 'customers has more than one row for the key ' || coalesce(CAST(CAST("table.customer_id" AS bigint) AS text), 'NULL') || '. Remove the repeats, or set on_multiple to first or last' || ']weft-stop') AS boolean) ELSE true END
),
"lookups: read latest" AS (
  SELECT
    c1 AS "latest.id",
    c2 AS "latest.name",
    line AS "latest.weft_row"
  FROM "customers.csv"
),
"lookups: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "table.weft_row" ORDER BY ("latest.name") COLLATE "C" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "lookups: looked up only"
  LEFT JOIN "lookups: read latest" ON ("latest.id" <= "table.customer_id")
),
"lookups: looked up latest" AS (
  SELECT *
  FROM "lookups: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"lookups: ordered" AS (
  SELECT *, "table.weft_row" AS "weft_row"
  FROM "lookups: looked up latest"
),
"lookups: mapped" AS (
  SELECT "only.name" AS "name", "latest.name" AS "nearest", "weft_row"
  FROM "lookups: ordered"
)
SELECT "name", "nearest"
FROM "lookups: mapped"
ORDER BY "lookups: mapped"."weft_row";

-- lookups: for a table
WITH "lookups: read table" AS (
  SELECT
    c2 AS "table.customer_id",
    line AS "table.weft_row"
  FROM "orders.csv"
),
"lookups: read only" AS (
  SELECT "id" AS "only.id", "name" AS "only.name"
  FROM "customers"
),
"lookups: matches only" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "only.id") AS "only.weft_row choice",
    count(*) OVER (PARTITION BY "only.id") AS "only.weft_row matches"
  FROM "lookups: read only"
),
"lookups: chosen only" AS (
  SELECT *
  FROM "lookups: matches only"
  WHERE "only.weft_row choice" = 1
),
"lookups: looked up only" AS (
  SELECT *
  FROM "lookups: read table"
  LEFT JOIN "lookups: chosen only" ON CAST("table.customer_id" AS bigint) = "only.id"
  WHERE CASE WHEN "only.weft_row matches" > 1 THEN CAST(concat('weft-stop[' || 'customers has more than one row for the key ' || coalesce(CAST(CAST("table.customer_id" AS bigint) AS text), 'NULL') || '. Remove the repeats, or set on_multiple to first or last' || ']weft-stop') AS boolean) ELSE true END
),
"lookups: read latest" AS (
  SELECT
    c1 AS "latest.id",
    c2 AS "latest.name",
    line AS "latest.weft_row"
  FROM "customers.csv"
),
"lookups: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "table.weft_row" ORDER BY ("latest.name") COLLATE "C" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "lookups: looked up only"
  LEFT JOIN "lookups: read latest" ON ("latest.id" <= "table.customer_id")
),
"lookups: looked up latest" AS (
  SELECT *
  FROM "lookups: matches latest"
  WHERE "latest.weft_row choice" = 1
)
SELECT "only.name" AS "name", "latest.name" AS "nearest"
FROM "lookups: looked up latest";

-- union: in order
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
),
"union: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "id key" ORDER BY "weft_row") AS "weft_choice"
  FROM "union: mapped 3"
)
SELECT "id", "label", "name"
FROM "union: distinct"
WHERE "weft_choice" = 1
ORDER BY "union: distinct"."weft_row";

-- union: for a table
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
),
"union: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "id key" ORDER BY "weft_row") AS "weft_choice"
  FROM "union: mapped 3"
)
SELECT "id", "label", "name"
FROM "union: distinct"
WHERE "weft_choice" = 1;

-- normalize: in order
WITH "normalize: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_input_row given"
  FROM "orders.csv"
),
"normalize: counted" AS (
  SELECT *, row_number() OVER (ORDER BY "weft_input_row given") AS "weft_input_row"
  FROM "normalize: read"
),
"normalize: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN CAST("customer_id" AS decimal(12,2)) WHEN 2 THEN CAST("amount" AS decimal(12,2)) END AS "value",
    CAST("weft_occurrence" AS bigint) AS "n",
    CASE "weft_occurrence" WHEN 1 THEN CAST('customer_id' AS text) WHEN 2 THEN CAST('amount' AS text) END AS "of",
    "weft_input_row" AS "row",
    "weft_input_row" * 2 + "weft_occurrence" AS "weft_row"
  FROM "normalize: counted" CROSS JOIN (VALUES (1), (2)) AS "occurrences"("weft_occurrence")
),
"normalize: mapped" AS (
  SELECT "id", "placed", "note", "value", "n", "of", "row", "weft_row"
  FROM "normalize: normalized"
)
SELECT "id", "placed", "note", "value", "n", "of", "row"
FROM "normalize: mapped"
ORDER BY "normalize: mapped"."weft_row";

-- normalize: for a table
WITH "normalize: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_input_row given"
  FROM "orders.csv"
),
"normalize: counted" AS (
  SELECT *, row_number() OVER (ORDER BY "weft_input_row given") AS "weft_input_row"
  FROM "normalize: read"
),
"normalize: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN CAST("customer_id" AS decimal(12,2)) WHEN 2 THEN CAST("amount" AS decimal(12,2)) END AS "value",
    CAST("weft_occurrence" AS bigint) AS "n",
    CASE "weft_occurrence" WHEN 1 THEN CAST('customer_id' AS text) WHEN 2 THEN CAST('amount' AS text) END AS "of",
    "weft_input_row" AS "row"
  FROM "normalize: counted" CROSS JOIN (VALUES (1), (2)) AS "occurrences"("weft_occurrence")
)
SELECT "id", "placed", "note", "value", "n", "of", "row"
FROM "normalize: normalized";

-- procedure: in order
WITH "procedure: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"procedure: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM "procedure: read"
  WHERE ("amount" > 0)
),
"procedure: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed", "weft_row"
  FROM "procedure: not called"
)
SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed"
FROM "procedure: mapped"
ORDER BY "procedure: mapped"."weft_row";

-- procedure: for a table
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
)
SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed"
FROM "procedure: not called";

-- procedure: the arguments
WITH "procedure: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
)
SELECT *, "weft_row" AS "weft_call", "id" AS "weft_in1", 12 AS "weft_in2"
FROM "procedure: read"
WHERE ("amount" > 0);

-- procedure: once called
WITH "procedure: called" AS (
  SELECT *, "weft_out1" AS "crates_needed"
  FROM arguments LEFT JOIN outputs USING ("weft_call")
),
"procedure: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed", "weft_row"
  FROM "procedure: called"
)
SELECT "id", "customer_id", "amount", "placed", "note", "crates_needed"
FROM "procedure: mapped"
ORDER BY "procedure: mapped"."weft_row";

-- lone call: in order
WITH "lone call: not called" AS (
  SELECT *, CAST(NULL AS bigint) AS "crates_needed"
  FROM (VALUES (1)) AS "one"("weft_one")
)
SELECT "crates_needed"
FROM "lone call: not called";

-- lone call: the arguments
SELECT *, 1 AS "weft_call", 1 AS "weft_in1", 12 AS "weft_in2"
FROM (VALUES (1)) AS "one"("weft_one");

-- lone call: once called
WITH "lone call: called" AS (
  SELECT *, "weft_out1" AS "crates_needed"
  FROM arguments LEFT JOIN outputs USING ("weft_call")
)
SELECT "crates_needed"
FROM "lone call: called";

-- passes: in order
WITH "passes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"passes: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "weft_row"
  FROM "passes: read"
  WHERE ("amount" > 1)
),
"passes: read 2" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"passes: mapped 2" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "weft_row"
  FROM "passes: read 2"
  WHERE ("amount" > 2)
),
"passes: stacked" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", 1 AS "weft_part", "weft_row"
  FROM "passes: mapped"
  UNION ALL
  SELECT "id", "customer_id", "amount", "placed", "note", 2 AS "weft_part", "weft_row"
  FROM "passes: mapped 2"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "passes: stacked"
ORDER BY "passes: stacked"."weft_part" NULLS LAST, "passes: stacked"."weft_row";

-- passes: for a table
WITH "passes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"passes: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: read"
  WHERE ("amount" > 1)
),
"passes: read 2" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"passes: mapped 2" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: read 2"
  WHERE ("amount" > 2)
),
"passes: stacked" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: mapped"
  UNION ALL
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: mapped 2"
)
SELECT "id", "customer_id", "amount", "placed", "note"
FROM "passes: stacked";

-- reads passes: in order
WITH "passes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"passes: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "weft_row"
  FROM "passes: read"
  WHERE ("amount" > 1)
),
"passes: read 2" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note",
    line AS "weft_row"
  FROM "orders.csv"
),
"passes: mapped 2" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", "weft_row"
  FROM "passes: read 2"
  WHERE ("amount" > 2)
),
"passes: stacked" AS (
  SELECT "id", "customer_id", "amount", "placed", "note", 1 AS "weft_part", "weft_row"
  FROM "passes: mapped"
  UNION ALL
  SELECT "id", "customer_id", "amount", "placed", "note", 2 AS "weft_part", "weft_row"
  FROM "passes: mapped 2"
),
"passes: rows numbered" AS (
  SELECT
    "id",
    "customer_id",
    "amount",
    "placed",
    "note",
    row_number() OVER (ORDER BY "passes: stacked"."weft_part" NULLS LAST, "passes: stacked"."weft_row") AS "weft_row"
  FROM "passes: stacked"
),
"reads passes: read" AS (
  SELECT "id", "weft_row"
  FROM "passes: rows numbered"
),
"reads passes: mapped" AS (
  SELECT "id", "weft_row"
  FROM "reads passes: read"
)
SELECT "id"
FROM "reads passes: mapped"
ORDER BY "reads passes: mapped"."weft_row";

-- reads passes: for a table
WITH "passes: read" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"passes: mapped" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: read"
  WHERE ("amount" > 1)
),
"passes: read 2" AS (
  SELECT
    c1 AS "id",
    c2 AS "customer_id",
    c3 AS "amount",
    c4 AS "placed",
    c5 AS "note"
  FROM "orders.csv"
),
"passes: mapped 2" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: read 2"
  WHERE ("amount" > 2)
),
"passes: stacked" AS (
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: mapped"
  UNION ALL
  SELECT "id", "customer_id", "amount", "placed", "note"
  FROM "passes: mapped 2"
),
"reads passes: read" AS (
  SELECT "id"
  FROM "passes: stacked"
)
SELECT "id"
FROM "reads passes: read";

