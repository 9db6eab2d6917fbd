-- either_side: in order
WITH "either_side: read o" AS (
  SELECT "customer_id" AS "o.customer_id"
  FROM "orders"
),
"either_side: read c" AS (
  SELECT "id" AS "c.id"
  FROM "customers"
),
"either_side: joined c" AS (
  SELECT *, coalesce(CAST("o.customer_id" AS bigint), "c.id") AS "customer_id"
  FROM "either_side: read o"
  FULL JOIN "either_side: read c" ON CAST("o.customer_id" AS bigint) = "c.id"
)
SELECT "customer_id" AS "customer", "o.customer_id" AS "ordering_customer"
FROM "either_side: joined c";

-- either_side: a page
WITH "either_side: read o" AS (
  SELECT "customer_id" AS "o.customer_id"
  FROM "orders"
),
"either_side: read c" AS (
  SELECT "id" AS "c.id"
  FROM "customers"
),
"either_side: joined c" AS (
  SELECT *, coalesce(CAST("o.customer_id" AS bigint), "c.id") AS "customer_id"
  FROM "either_side: read o"
  FULL JOIN "either_side: read c" ON CAST("o.customer_id" AS bigint) = "c.id"
),
"either_side: mapped" AS (
  SELECT "customer_id" AS "customer", "o.customer_id" AS "ordering_customer"
  FROM "either_side: joined c"
)
SELECT CAST("customer" AS varchar), CAST("ordering_customer" AS varchar)
FROM "either_side: mapped"
OFFSET 50
LIMIT 50;

-- converted: in order
WITH "converted: read c" AS (
  SELECT "id" AS "c.id"
  FROM "customers"
),
"converted: read l" AS (
  SELECT "code" AS "l.code", CAST("weight" AS double precision) AS "l.weight"
  FROM "legacy"
),
"converted: joined l" AS (
  SELECT *
  FROM "converted: read c"
  JOIN "converted: read l" ON "c.id" = TRY_CAST(TRY_CAST(CASE WHEN regexp_like("l.code", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("l.code") END AS decimal(38,0)) AS bigint)
)
SELECT "l.weight" AS "weight"
FROM "converted: joined l";

-- converted: counting losses
WITH "converted: read c" AS (
  SELECT "id" AS "c.id"
  FROM "customers"
),
"converted: read l" AS (
  SELECT "code" AS "l.code", CAST("weight" AS double precision) AS "l.weight"
  FROM "legacy"
)
SELECT count("lost1")
FROM (
  SELECT
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("l.code", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("l.code") END AS decimal(38,0)) AS bigint) IS NULL) AND (trim(BOTH ' ' FROM "l.code") <> '')) THEN "l.code" END AS "lost1"
  FROM "converted: read l"
) AS "lost";

-- converted: examples of losses
WITH "converted: read c" AS (
  SELECT "id" AS "c.id"
  FROM "customers"
),
"converted: read l" AS (
  SELECT "code" AS "l.code", CAST("weight" AS double precision) AS "l.weight"
  FROM "legacy"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("l.code", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("l.code") END AS decimal(38,0)) AS bigint) IS NULL) AND (trim(BOTH ' ' FROM "l.code") <> '')) THEN "l.code" END AS "lost1"
  FROM "converted: read l"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

