-- orders: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    1 AS "weft_part",
    "weft_row"
  FROM "orders: mapped"
  UNION ALL
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    2 AS "weft_part",
    "weft_row"
  FROM "orders: mapped 2"
),
"orders: rows numbered" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    row_number() OVER (ORDER BY "orders: stacked"."weft_part" NULLS LAST, "orders: stacked"."weft_row") AS "weft_row"
  FROM "orders: stacked"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: rows numbered"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read table"
)
SELECT "order_id", "shop", "sku", "quantity", "price", "status"
FROM "orders: mapped 3"
ORDER BY "orders: mapped 3"."weft_row";

-- orders: for a table
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
)
SELECT "order_id", "shop", "sku", "quantity", "price", "status"
FROM "orders: read table";

-- orders: a page
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    1 AS "weft_part",
    "weft_row"
  FROM "orders: mapped"
  UNION ALL
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    2 AS "weft_part",
    "weft_row"
  FROM "orders: mapped 2"
),
"orders: rows numbered" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    row_number() OVER (ORDER BY "orders: stacked"."weft_part" NULLS LAST, "orders: stacked"."weft_row") AS "weft_row"
  FROM "orders: stacked"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: rows numbered"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read table"
)
SELECT
  CAST("order_id" AS text),
  "shop",
  "sku",
  CAST("quantity" AS text),
  "price",
  "status"
FROM "orders: mapped 3"
ORDER BY "orders: mapped 3"."weft_row"
OFFSET 50
LIMIT 50;

-- named: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    1 AS "weft_part",
    "weft_row"
  FROM "orders: mapped"
  UNION ALL
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    2 AS "weft_part",
    "weft_row"
  FROM "orders: mapped 2"
),
"orders: rows numbered" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    row_number() OVER (ORDER BY "orders: stacked"."weft_part" NULLS LAST, "orders: stacked"."weft_row") AS "weft_row"
  FROM "orders: stacked"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: rows numbered"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity",
    "weft_row" AS "sold.weft_row"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category",
    line AS "item.weft_row"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: ordered" AS (
  SELECT
    *,
    row_number() OVER (ORDER BY "sold.weft_row" NULLS LAST, "item.weft_row" NULLS LAST) AS "weft_row"
  FROM "named: joined item"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity",
    "weft_row"
  FROM "named: ordered"
),
"named: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id", "sku", "category", "quantity" ORDER BY "order_id" NULLS LAST, "weft_row") AS "weft_choice"
  FROM "named: mapped"
)
SELECT "order_id", "sku", "category", "quantity"
FROM "named: distinct"
WHERE "weft_choice" = 1
ORDER BY "named: distinct"."order_id" NULLS LAST, "named: distinct"."weft_row";

-- named: for a table
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity"
  FROM "named: joined item"
),
"named: distinct" AS (
  SELECT DISTINCT "order_id", "sku", "category", "quantity"
  FROM "named: mapped"
)
SELECT "order_id", "sku", "category", "quantity"
FROM "named: distinct"
ORDER BY "named: distinct"."order_id" NULLS LAST;

-- costed: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    1 AS "weft_part",
    "weft_row"
  FROM "orders: mapped"
  UNION ALL
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    2 AS "weft_part",
    "weft_row"
  FROM "orders: mapped 2"
),
"orders: rows numbered" AS (
  SELECT
    "order_id",
    "shop",
    "sku",
    "quantity",
    "price",
    "status",
    row_number() OVER (ORDER BY "orders: stacked"."weft_part" NULLS LAST, "orders: stacked"."weft_row") AS "weft_row"
  FROM "orders: stacked"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: rows numbered"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status", "weft_row"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity",
    "weft_row" AS "sold.weft_row"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category",
    line AS "item.weft_row"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: ordered" AS (
  SELECT
    *,
    row_number() OVER (ORDER BY "sold.weft_row" NULLS LAST, "item.weft_row" NULLS LAST) AS "weft_row"
  FROM "named: joined item"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity",
    "weft_row"
  FROM "named: ordered"
),
"named: distinct" AS MATERIALIZED (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id", "sku", "category", "quantity" ORDER BY "order_id" NULLS LAST, "weft_row") AS "weft_choice"
  FROM "named: mapped"
),
"named: rows numbered" AS (
  SELECT
    "order_id",
    "sku",
    "category",
    "quantity",
    row_number() OVER (ORDER BY "named: distinct"."order_id" NULLS LAST, "named: distinct"."weft_row") AS "weft_row"
  FROM "named: distinct"
  WHERE "weft_choice" = 1
),
"costed: read table" AS (
  SELECT
    "sku" AS "table.sku",
    "category" AS "table.category",
    "quantity" AS "table.quantity",
    "weft_row" AS "table.weft_row"
  FROM "named: rows numbered"
),
"costed: read latest" AS (
  SELECT
    c1 AS "latest.sku",
    c2 AS "latest.valid_from",
    c3 AS "latest.cost",
    line AS "latest.weft_row"
  FROM "data/costs.csv"
),
"costed: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "latest.sku" ORDER BY "latest.valid_from" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "costed: read latest"
),
"costed: chosen latest" AS (
  SELECT *
  FROM "costed: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"costed: looked up latest" AS (
  SELECT *
  FROM "costed: read table"
  LEFT JOIN "costed: chosen latest" ON "table.sku" = "latest.sku"
),
"costed: ordered" AS (
  SELECT *, "table.weft_row" AS "weft_row"
  FROM "costed: looked up latest"
),
"costed: computed" AS (
  SELECT *, ("table.quantity" * "latest.cost") AS "cost before"
  FROM "costed: ordered"
),
"costed: mapped" AS (
  SELECT
    "table.category" AS "category",
    CAST(CASE WHEN "cost before" > -9999999999.995 AND "cost before" < 9999999999.995 THEN "cost before" END AS decimal(12,2)) AS "cost",
    "weft_row"
  FROM "costed: computed"
)
SELECT "category", "cost"
FROM "costed: mapped"
ORDER BY "costed: mapped"."weft_row";

-- costed: for a table
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity"
  FROM "named: joined item"
),
"named: distinct" AS (
  SELECT DISTINCT "order_id", "sku", "category", "quantity"
  FROM "named: mapped"
),
"costed: read table" AS (
  SELECT
    "sku" AS "table.sku",
    "category" AS "table.category",
    "quantity" AS "table.quantity"
  FROM "named: distinct"
),
"costed: read latest" AS (
  SELECT
    c1 AS "latest.sku",
    c2 AS "latest.valid_from",
    c3 AS "latest.cost",
    line AS "latest.weft_row"
  FROM "data/costs.csv"
),
"costed: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "latest.sku" ORDER BY "latest.valid_from" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "costed: read latest"
),
"costed: chosen latest" AS (
  SELECT *
  FROM "costed: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"costed: looked up latest" AS (
  SELECT *
  FROM "costed: read table"
  LEFT JOIN "costed: chosen latest" ON "table.sku" = "latest.sku"
),
"costed: computed" AS (
  SELECT *, ("table.quantity" * "latest.cost") AS "cost before"
  FROM "costed: looked up latest"
)
SELECT
  "table.category" AS "category",
  CAST(coalesce(NULLIF(CAST("cost before" AS decimal(12,2)), 'NaN'), CASE WHEN ("cost before" IS NOT NULL) THEN CASE WHEN CAST(concat('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS decimal(12,2)) END END) AS decimal(12,2)) AS "cost"
FROM "costed: computed";

-- costed: counting losses
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity"
  FROM "named: joined item"
),
"named: distinct" AS (
  SELECT DISTINCT "order_id", "sku", "category", "quantity"
  FROM "named: mapped"
),
"costed: read table" AS (
  SELECT
    "sku" AS "table.sku",
    "category" AS "table.category",
    "quantity" AS "table.quantity"
  FROM "named: distinct"
),
"costed: read latest" AS (
  SELECT
    c1 AS "latest.sku",
    c2 AS "latest.valid_from",
    c3 AS "latest.cost",
    line AS "latest.weft_row"
  FROM "data/costs.csv"
),
"costed: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "latest.sku" ORDER BY "latest.valid_from" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "costed: read latest"
),
"costed: chosen latest" AS (
  SELECT *
  FROM "costed: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"costed: looked up latest" AS (
  SELECT *
  FROM "costed: read table"
  LEFT JOIN "costed: chosen latest" ON "table.sku" = "latest.sku"
),
"costed: computed" AS (
  SELECT *, ("table.quantity" * "latest.cost") AS "cost before"
  FROM "costed: looked up latest"
)
SELECT count("lost1")
FROM (
  SELECT
    CASE WHEN ((CAST(CASE WHEN "cost before" > -9999999999.995 AND "cost before" < 9999999999.995 THEN "cost before" END AS decimal(12,2)) IS NULL) AND ("cost before" IS NOT NULL)) THEN CAST("cost before" AS text) END AS "lost1"
  FROM "costed: computed"
) AS "lost";

-- costed: examples of losses
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity"
  FROM "named: joined item"
),
"named: distinct" AS (
  SELECT DISTINCT "order_id", "sku", "category", "quantity"
  FROM "named: mapped"
),
"costed: read table" AS (
  SELECT
    "sku" AS "table.sku",
    "category" AS "table.category",
    "quantity" AS "table.quantity"
  FROM "named: distinct"
),
"costed: read latest" AS (
  SELECT
    c1 AS "latest.sku",
    c2 AS "latest.valid_from",
    c3 AS "latest.cost",
    line AS "latest.weft_row"
  FROM "data/costs.csv"
),
"costed: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "latest.sku" ORDER BY "latest.valid_from" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "costed: read latest"
),
"costed: chosen latest" AS (
  SELECT *
  FROM "costed: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"costed: looked up latest" AS (
  SELECT *
  FROM "costed: read table"
  LEFT JOIN "costed: chosen latest" ON "table.sku" = "latest.sku"
),
"costed: computed" AS (
  SELECT *, ("table.quantity" * "latest.cost") AS "cost before"
  FROM "costed: looked up latest"
)
SELECT ("lost1") COLLATE "C"
FROM (
  SELECT
    CASE WHEN ((CAST(CASE WHEN "cost before" > -9999999999.995 AND "cost before" < 9999999999.995 THEN "cost before" END AS decimal(12,2)) IS NULL) AND ("cost before" IS NOT NULL)) THEN CAST("cost before" AS text) END AS "lost1"
  FROM "costed: computed"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

-- by_category: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity"
  FROM "named: joined item"
),
"named: distinct" AS (
  SELECT DISTINCT "order_id", "sku", "category", "quantity"
  FROM "named: mapped"
),
"costed: read table" AS (
  SELECT
    "sku" AS "table.sku",
    "category" AS "table.category",
    "quantity" AS "table.quantity"
  FROM "named: distinct"
),
"costed: read latest" AS (
  SELECT
    c1 AS "latest.sku",
    c2 AS "latest.valid_from",
    c3 AS "latest.cost",
    line AS "latest.weft_row"
  FROM "data/costs.csv"
),
"costed: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "latest.sku" ORDER BY "latest.valid_from" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "costed: read latest"
),
"costed: chosen latest" AS (
  SELECT *
  FROM "costed: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"costed: looked up latest" AS (
  SELECT *
  FROM "costed: read table"
  LEFT JOIN "costed: chosen latest" ON "table.sku" = "latest.sku"
),
"costed: computed" AS (
  SELECT *, ("table.quantity" * "latest.cost") AS "cost before"
  FROM "costed: looked up latest"
),
"costed: mapped" AS (
  SELECT
    "table.category" AS "category",
    CAST(CASE WHEN "cost before" > -9999999999.995 AND "cost before" < 9999999999.995 THEN "cost before" END AS decimal(12,2)) AS "cost"
  FROM "costed: computed"
),
"by_category table costed" AS (
  SELECT "category" AS "costed.category", "cost" AS "costed.cost"
  FROM "costed: mapped"
),
"by_category: query" AS (
  WITH "costed" AS (
    SELECT "costed.category" AS "category", "costed.cost" AS "cost"
    FROM "by_category table costed"
  )
  SELECT * FROM (
SELECT category, sum(cost) AS cost
FROM costed
GROUP BY category
  ) AS "query"("category", "cost")
),
"by_category: shown" AS (
  SELECT "category", "cost"
  FROM "by_category: query"
),
"by_category: query numbered" AS (
  SELECT "category", "cost", row_number() OVER () AS "weft_row"
  FROM "by_category: shown"
),
"by_category: read 2" AS MATERIALIZED (
  SELECT "category", "cost", "weft_row"
  FROM "by_category: query numbered"
),
"by_category: mapped" AS (
  SELECT
    "category",
    CAST(CASE WHEN "cost" > -9999999999.995 AND "cost" < 9999999999.995 THEN "cost" END AS decimal(12,2)) AS "cost",
    "weft_row"
  FROM "by_category: read 2"
)
SELECT "category", "cost"
FROM "by_category: mapped"
ORDER BY ("by_category: mapped"."category") COLLATE "C" NULLS LAST, "by_category: mapped"."weft_row";

-- by_category: for a table
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity"
  FROM "named: joined item"
),
"named: distinct" AS (
  SELECT DISTINCT "order_id", "sku", "category", "quantity"
  FROM "named: mapped"
),
"costed: read table" AS (
  SELECT
    "sku" AS "table.sku",
    "category" AS "table.category",
    "quantity" AS "table.quantity"
  FROM "named: distinct"
),
"costed: read latest" AS (
  SELECT
    c1 AS "latest.sku",
    c2 AS "latest.valid_from",
    c3 AS "latest.cost",
    line AS "latest.weft_row"
  FROM "data/costs.csv"
),
"costed: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "latest.sku" ORDER BY "latest.valid_from" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "costed: read latest"
),
"costed: chosen latest" AS (
  SELECT *
  FROM "costed: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"costed: looked up latest" AS (
  SELECT *
  FROM "costed: read table"
  LEFT JOIN "costed: chosen latest" ON "table.sku" = "latest.sku"
),
"costed: computed" AS (
  SELECT *, ("table.quantity" * "latest.cost") AS "cost before"
  FROM "costed: looked up latest"
),
"costed: mapped" AS (
  SELECT
    "table.category" AS "category",
    CAST(CASE WHEN "cost before" > -9999999999.995 AND "cost before" < 9999999999.995 THEN "cost before" END AS decimal(12,2)) AS "cost"
  FROM "costed: computed"
),
"by_category table costed" AS (
  SELECT "category" AS "costed.category", "cost" AS "costed.cost"
  FROM "costed: mapped"
),
"by_category: query" AS (
  WITH "costed" AS (
    SELECT "costed.category" AS "category", "costed.cost" AS "cost"
    FROM "by_category table costed"
  )
  SELECT * FROM (
SELECT category, sum(cost) AS cost
FROM costed
GROUP BY category
  ) AS "query"("category", "cost")
),
"by_category: shown" AS (
  SELECT "category", "cost"
  FROM "by_category: query"
),
"by_category: read 2" AS (
  SELECT "category", "cost"
  FROM "by_category: shown"
),
"by_category: mapped" AS (
  SELECT
    "category",
    CAST(coalesce(NULLIF(CAST("cost" AS decimal(12,2)), 'NaN'), CASE WHEN ("cost" IS NOT NULL) THEN CASE WHEN CAST(concat('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS decimal(12,2)) END END) AS decimal(12,2)) AS "cost"
  FROM "by_category: read 2"
)
SELECT "category", "cost"
FROM "by_category: mapped"
ORDER BY ("by_category: mapped"."category") COLLATE "C" NULLS LAST;

-- by_category: counting losses
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2025.csv"
),
"orders: mapped" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read"
  WHERE ("status" = 'shipped')
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c3 AS "sku",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status"
  FROM "data/orders_2026.csv"
),
"orders: mapped 2" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read 2"
),
"orders: stacked" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped"
  UNION ALL
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: mapped 2"
),
"orders: read table" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: stacked"
),
"orders: mapped 3" AS (
  SELECT "order_id", "shop", "sku", "quantity", "price", "status"
  FROM "orders: read table"
),
"named: read sold" AS (
  SELECT
    "order_id" AS "sold.order_id",
    "sku" AS "sold.sku",
    "quantity" AS "sold.quantity"
  FROM "orders: mapped 3"
),
"named: read item" AS (
  SELECT
    c1 AS "item.sku",
    c3 AS "item.category"
  FROM "data/products.csv"
),
"named: joined item" AS (
  SELECT *
  FROM "named: read sold"
  LEFT JOIN "named: read item" ON "sold.sku" = "item.sku"
),
"named: mapped" AS (
  SELECT
    "sold.order_id" AS "order_id",
    "sold.sku" AS "sku",
    coalesce("item.category", 'Unknown') AS "category",
    "sold.quantity" AS "quantity"
  FROM "named: joined item"
),
"named: distinct" AS (
  SELECT DISTINCT "order_id", "sku", "category", "quantity"
  FROM "named: mapped"
),
"costed: read table" AS (
  SELECT
    "sku" AS "table.sku",
    "category" AS "table.category",
    "quantity" AS "table.quantity"
  FROM "named: distinct"
),
"costed: read latest" AS (
  SELECT
    c1 AS "latest.sku",
    c2 AS "latest.valid_from",
    c3 AS "latest.cost",
    line AS "latest.weft_row"
  FROM "data/costs.csv"
),
"costed: matches latest" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "latest.sku" ORDER BY "latest.valid_from" DESC NULLS FIRST, "latest.weft_row" DESC NULLS LAST) AS "latest.weft_row choice"
  FROM "costed: read latest"
),
"costed: chosen latest" AS (
  SELECT *
  FROM "costed: matches latest"
  WHERE "latest.weft_row choice" = 1
),
"costed: looked up latest" AS (
  SELECT *
  FROM "costed: read table"
  LEFT JOIN "costed: chosen latest" ON "table.sku" = "latest.sku"
),
"costed: computed" AS (
  SELECT *, ("table.quantity" * "latest.cost") AS "cost before"
  FROM "costed: looked up latest"
),
"costed: mapped" AS (
  SELECT
    "table.category" AS "category",
    CAST(CASE WHEN "cost before" > -9999999999.995 AND "cost before" < 9999999999.995 THEN "cost before" END AS decimal(12,2)) AS "cost"
  FROM "costed: computed"
),
"by_category table costed" AS (
  SELECT "category" AS "costed.category", "cost" AS "costed.cost"
  FROM "costed: mapped"
),
"by_category: query" AS (
  WITH "costed" AS (
    SELECT "costed.category" AS "category", "costed.cost" AS "cost"
    FROM "by_category table costed"
  )
  SELECT * FROM (
SELECT category, sum(cost) AS cost
FROM costed
GROUP BY category
  ) AS "query"("category", "cost")
),
"by_category: shown" AS (
  SELECT "category", "cost"
  FROM "by_category: query"
),
"by_category: read 2" AS MATERIALIZED (
  SELECT "category", "cost"
  FROM "by_category: shown"
)
SELECT count("lost1")
FROM (
  SELECT
    CASE WHEN ((CAST(CASE WHEN "cost" > -9999999999.995 AND "cost" < 9999999999.995 THEN "cost" END AS decimal(12,2)) IS NULL) AND ("cost" IS NOT NULL)) THEN CAST("cost" AS text) END AS "lost1"
  FROM "by_category: read 2"
) AS "lost";

-- unsold: in order
WITH "unsold table recent" AS (
  SELECT
    c3 AS "recent.sku"
  FROM "data/orders_2026.csv"
),
"unsold: read table" AS (
  SELECT
    c1 AS "sku",
    c2 AS "product",
    c3 AS "category",
    line AS "weft_row"
  FROM "data/products.csv"
),
"unsold: mapped" AS (
  SELECT "sku", "product", "category", "weft_row"
  FROM "unsold: read table"
  WHERE (NOT (EXISTS (SELECT "recent.sku" FROM "unsold table recent" WHERE ("recent.sku" = "sku"))))
)
SELECT "sku", "product", "category"
FROM "unsold: mapped"
ORDER BY "unsold: mapped"."weft_row";

-- unsold: for a table
WITH "unsold table recent" AS (
  SELECT
    c3 AS "recent.sku"
  FROM "data/orders_2026.csv"
),
"unsold: read table" AS (
  SELECT
    c1 AS "sku",
    c2 AS "product",
    c3 AS "category"
  FROM "data/products.csv"
)
SELECT "sku", "product", "category"
FROM "unsold: read table"
WHERE (NOT (EXISTS (SELECT "recent.sku" FROM "unsold table recent" WHERE ("recent.sku" = "sku"))));

