-- long: in order
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4",
    line AS "weft_input_row given"
  FROM "data/budget.csv"
),
"long: counted" AS (
  SELECT *, row_number() OVER (ORDER BY "weft_input_row given") AS "weft_input_row"
  FROM "long: read"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter",
    "weft_input_row" * 4 + "weft_occurrence" AS "weft_row"
  FROM "long: counted" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
),
"long: mapped" AS (
  SELECT "quarter", "region", "budget", "weft_row"
  FROM "long: normalized"
)
SELECT "quarter", "region", "budget"
FROM "long: mapped"
ORDER BY "long: mapped"."weft_row";

-- long: for a table
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4"
  FROM "data/budget.csv"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter"
  FROM "long: read" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
)
SELECT "quarter", "region", "budget"
FROM "long: normalized";

-- long: a page
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4",
    line AS "weft_input_row given"
  FROM "data/budget.csv"
),
"long: counted" AS (
  SELECT *, row_number() OVER (ORDER BY "weft_input_row given") AS "weft_input_row"
  FROM "long: read"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter",
    "weft_input_row" * 4 + "weft_occurrence" AS "weft_row"
  FROM "long: counted" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
),
"long: mapped" AS (
  SELECT "quarter", "region", "budget", "weft_row"
  FROM "long: normalized"
)
SELECT "quarter", "region", CAST("budget" AS text)
FROM "long: mapped"
ORDER BY "long: mapped"."weft_row"
OFFSET 50
LIMIT 50;

-- wide: asked while binding
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4"
  FROM "data/budget.csv"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter"
  FROM "long: read" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
),
"long: mapped" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: normalized"
),
"wide: read" AS (
  SELECT "region"
  FROM "long: mapped"
),
"wide: keys" AS (
  SELECT "region" AS "key", "region" AS "label", "region" AS "order"
  FROM "wide: read"
),
"wide: distinct keys" AS (
  SELECT DISTINCT *
  FROM "wide: keys"
),
"wide: first keys" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "key" ORDER BY ("order") COLLATE "C" NULLS LAST, ("label") COLLATE "C" NULLS LAST) AS "choice"
  FROM "wide: distinct keys"
)
SELECT "key", "label"
FROM "wide: first keys"
WHERE "choice" = 1
ORDER BY ("wide: first keys"."order") COLLATE "C" NULLS LAST, ("wide: first keys"."key") COLLATE "C" NULLS LAST
LIMIT 1001;

-- wide: in order
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4"
  FROM "data/budget.csv"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter"
  FROM "long: read" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
),
"long: mapped" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: normalized"
),
"wide: read" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: mapped"
),
"wide: summarized" AS (
  SELECT
    "quarter",
    CAST(sum(CASE WHEN ("region" = 'North') THEN "budget" END) AS decimal(38,0)) AS "North before",
    CAST(sum(CASE WHEN ("region" = 'it''s') THEN "budget" END) AS decimal(38,0)) AS "NULL before"
  FROM "wide: read"
  GROUP BY "quarter"
),
"wide: finished" AS (
  SELECT
    *,
    CAST(CASE WHEN "North before" > -9223372036854775808.5 AND "North before" < 9223372036854775807.5 THEN "North before" END AS bigint) AS "North",
    CAST(CASE WHEN "NULL before" > -9223372036854775808.5 AND "NULL before" < 9223372036854775807.5 THEN "NULL before" END AS bigint) AS "NULL"
  FROM "wide: summarized"
)
SELECT "quarter", "North", "NULL"
FROM "wide: finished"
ORDER BY ("wide: finished"."quarter") COLLATE "C" NULLS LAST;

-- wide: for a table
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4"
  FROM "data/budget.csv"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter"
  FROM "long: read" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
),
"long: mapped" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: normalized"
),
"wide: read" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: mapped"
),
"wide: summarized" AS (
  SELECT
    "quarter",
    CAST(sum(CASE WHEN ("region" = 'North') THEN "budget" END) AS decimal(38,0)) AS "North before",
    CAST(sum(CASE WHEN ("region" = 'it''s') THEN "budget" END) AS decimal(38,0)) AS "NULL before"
  FROM "wide: read"
  GROUP BY "quarter"
),
"wide: finished" AS (
  SELECT
    *,
    coalesce(CAST(CASE WHEN "North before" > -9223372036854775808.5 AND "North before" < 9223372036854775807.5 THEN "North before" END AS bigint), CASE WHEN ("North before" IS NOT NULL) THEN CASE WHEN CAST(concat('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS bigint) END END) AS "North",
    coalesce(CAST(CASE WHEN "NULL before" > -9223372036854775808.5 AND "NULL before" < 9223372036854775807.5 THEN "NULL before" END AS bigint), CASE WHEN ("NULL before" IS NOT NULL) THEN CASE WHEN CAST(concat('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS bigint) END END) AS "NULL"
  FROM "wide: summarized"
)
SELECT "quarter", "North", "NULL"
FROM "wide: finished"
ORDER BY ("wide: finished"."quarter") COLLATE "C" NULLS LAST;

-- wide: counting losses
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4"
  FROM "data/budget.csv"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter"
  FROM "long: read" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
),
"long: mapped" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: normalized"
),
"wide: read" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: mapped"
),
"wide: summarized" AS (
  SELECT
    "quarter",
    CAST(sum(CASE WHEN ("region" = 'North') THEN "budget" END) AS decimal(38,0)) AS "North before",
    CAST(sum(CASE WHEN ("region" = 'it''s') THEN "budget" END) AS decimal(38,0)) AS "NULL before"
  FROM "wide: read"
  GROUP BY "quarter"
),
"wide: finished" AS (
  SELECT
    *,
    CAST(CASE WHEN "North before" > -9223372036854775808.5 AND "North before" < 9223372036854775807.5 THEN "North before" END AS bigint) AS "North",
    CAST(CASE WHEN "NULL before" > -9223372036854775808.5 AND "NULL before" < 9223372036854775807.5 THEN "NULL before" END AS bigint) AS "NULL"
  FROM "wide: summarized"
)
SELECT count("lost1"), count("lost2")
FROM (
  SELECT
    CASE WHEN ((CAST(CASE WHEN "North before" > -9223372036854775808.5 AND "North before" < 9223372036854775807.5 THEN "North before" END AS bigint) IS NULL) AND ("North before" IS NOT NULL)) THEN CAST("North before" AS text) END AS "lost1",
    CASE WHEN ((CAST(CASE WHEN "NULL before" > -9223372036854775808.5 AND "NULL before" < 9223372036854775807.5 THEN "NULL before" END AS bigint) IS NULL) AND ("NULL before" IS NOT NULL)) THEN CAST("NULL before" AS text) END AS "lost2"
  FROM "wide: finished"
) AS "lost";

-- wide: examples of losses
WITH "long: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4"
  FROM "data/budget.csv"
),
"long: normalized" AS (
  SELECT
    *,
    CASE "weft_occurrence" WHEN 1 THEN "q1" WHEN 2 THEN "q2" WHEN 3 THEN "q3" WHEN 4 THEN "q4" END AS "budget",
    CAST("weft_occurrence" AS bigint) AS "number",
    CASE "weft_occurrence" WHEN 1 THEN CAST('q1' AS text) WHEN 2 THEN CAST('q2' AS text) WHEN 3 THEN CAST('q3' AS text) WHEN 4 THEN CAST('q4' AS text) END AS "quarter"
  FROM "long: read" CROSS JOIN (VALUES (1), (2), (3), (4)) AS "occurrences"("weft_occurrence")
),
"long: mapped" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: normalized"
),
"wide: read" AS (
  SELECT "quarter", "region", "budget"
  FROM "long: mapped"
),
"wide: summarized" AS (
  SELECT
    "quarter",
    CAST(sum(CASE WHEN ("region" = 'North') THEN "budget" END) AS decimal(38,0)) AS "North before",
    CAST(sum(CASE WHEN ("region" = 'it''s') THEN "budget" END) AS decimal(38,0)) AS "NULL before"
  FROM "wide: read"
  GROUP BY "quarter"
),
"wide: finished" AS (
  SELECT
    *,
    CAST(CASE WHEN "North before" > -9223372036854775808.5 AND "North before" < 9223372036854775807.5 THEN "North before" END AS bigint) AS "North",
    CAST(CASE WHEN "NULL before" > -9223372036854775808.5 AND "NULL before" < 9223372036854775807.5 THEN "NULL before" END AS bigint) AS "NULL"
  FROM "wide: summarized"
)
SELECT ("lost1") COLLATE "C"
FROM (
  SELECT
    CASE WHEN ((CAST(CASE WHEN "North before" > -9223372036854775808.5 AND "North before" < 9223372036854775807.5 THEN "North before" END AS bigint) IS NULL) AND ("North before" IS NOT NULL)) THEN CAST("North before" AS text) END AS "lost1",
    CASE WHEN ((CAST(CASE WHEN "NULL before" > -9223372036854775808.5 AND "NULL before" < 9223372036854775807.5 THEN "NULL before" END AS bigint) IS NULL) AND ("NULL before" IS NOT NULL)) THEN CAST("NULL before" AS text) END AS "lost2"
  FROM "wide: finished"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

-- doubled: in order
WITH "doubled: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4",
    line AS "weft_row"
  FROM "data/budget.csv"
),
"doubled: mapped" AS (
  SELECT
    "region",
    (coalesce("q1", CAST(0 AS bigint)) * 2) AS "quarter 1",
    (coalesce("q2", CAST(0 AS bigint)) * 2) AS "quarter 2",
    (coalesce("q3", CAST(0 AS bigint)) * 2) AS "quarter 3",
    (coalesce("q4", CAST(0 AS bigint)) * 2) AS "quarter 4",
    "weft_row"
  FROM "doubled: read"
)
SELECT "region", "quarter 1", "quarter 2", "quarter 3", "quarter 4"
FROM "doubled: mapped"
ORDER BY "doubled: mapped"."weft_row";

-- doubled: for a table
WITH "doubled: read" AS (
  SELECT
    c1 AS "region",
    c2 AS "q1",
    c3 AS "q2",
    c4 AS "q3",
    c5 AS "q4"
  FROM "data/budget.csv"
)
SELECT
  "region",
  (coalesce("q1", CAST(0 AS bigint)) * 2) AS "quarter 1",
  (coalesce("q2", CAST(0 AS bigint)) * 2) AS "quarter 2",
  (coalesce("q3", CAST(0 AS bigint)) * 2) AS "quarter 3",
  (coalesce("q4", CAST(0 AS bigint)) * 2) AS "quarter 4"
FROM "doubled: read";

