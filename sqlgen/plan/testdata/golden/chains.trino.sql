-- doubling: in order
WITH "doubling: computed" AS (
  SELECT *, coalesce("id", "id") AS "result.v1"
  FROM "customers"
),
"doubling: computed 2" AS (
  SELECT *, coalesce("result.v1", "result.v1") AS "result.v2"
  FROM "doubling: computed"
),
"doubling: computed 3" AS (
  SELECT *, coalesce("result.v2", "result.v2") AS "result.v3"
  FROM "doubling: computed 2"
),
"doubling: computed 4" AS (
  SELECT *, coalesce("result.v3", "result.v3") AS "result.v4"
  FROM "doubling: computed 3"
),
"doubling: computed 5" AS (
  SELECT *, coalesce("result.v4", "result.v4") AS "result.v5"
  FROM "doubling: computed 4"
),
"doubling: computed 6" AS (
  SELECT *, coalesce("result.v5", "result.v5") AS "result.v6"
  FROM "doubling: computed 5"
),
"doubling: computed 7" AS (
  SELECT *, coalesce("result.v6", "result.v6") AS "result.v7"
  FROM "doubling: computed 6"
),
"doubling: computed 8" AS (
  SELECT *, coalesce("result.v7", "result.v7") AS "result.v8"
  FROM "doubling: computed 7"
),
"doubling: computed 9" AS (
  SELECT *, coalesce("result.v8", "result.v8") AS "result.v9"
  FROM "doubling: computed 8"
),
"doubling: computed 10" AS (
  SELECT *, coalesce("result.v9", "result.v9") AS "result.v10"
  FROM "doubling: computed 9"
),
"doubling: computed 11" AS (
  SELECT *, coalesce("result.v10", "result.v10") AS "result.v11"
  FROM "doubling: computed 10"
),
"doubling: computed 12" AS (
  SELECT *, coalesce("result.v11", "result.v11") AS "result.v12"
  FROM "doubling: computed 11"
)
SELECT "result.v12" AS "last"
FROM "doubling: computed 12";

-- doubling: a page
WITH "doubling: computed" AS (
  SELECT *, coalesce("id", "id") AS "result.v1"
  FROM "customers"
),
"doubling: computed 2" AS (
  SELECT *, coalesce("result.v1", "result.v1") AS "result.v2"
  FROM "doubling: computed"
),
"doubling: computed 3" AS (
  SELECT *, coalesce("result.v2", "result.v2") AS "result.v3"
  FROM "doubling: computed 2"
),
"doubling: computed 4" AS (
  SELECT *, coalesce("result.v3", "result.v3") AS "result.v4"
  FROM "doubling: computed 3"
),
"doubling: computed 5" AS (
  SELECT *, coalesce("result.v4", "result.v4") AS "result.v5"
  FROM "doubling: computed 4"
),
"doubling: computed 6" AS (
  SELECT *, coalesce("result.v5", "result.v5") AS "result.v6"
  FROM "doubling: computed 5"
),
"doubling: computed 7" AS (
  SELECT *, coalesce("result.v6", "result.v6") AS "result.v7"
  FROM "doubling: computed 6"
),
"doubling: computed 8" AS (
  SELECT *, coalesce("result.v7", "result.v7") AS "result.v8"
  FROM "doubling: computed 7"
),
"doubling: computed 9" AS (
  SELECT *, coalesce("result.v8", "result.v8") AS "result.v9"
  FROM "doubling: computed 8"
),
"doubling: computed 10" AS (
  SELECT *, coalesce("result.v9", "result.v9") AS "result.v10"
  FROM "doubling: computed 9"
),
"doubling: computed 11" AS (
  SELECT *, coalesce("result.v10", "result.v10") AS "result.v11"
  FROM "doubling: computed 10"
),
"doubling: computed 12" AS (
  SELECT *, coalesce("result.v11", "result.v11") AS "result.v12"
  FROM "doubling: computed 11"
),
"doubling: mapped" AS (
  SELECT "result.v12" AS "last"
  FROM "doubling: computed 12"
)
SELECT CAST("last" AS varchar)
FROM "doubling: mapped"
OFFSET 50
LIMIT 50;

-- long: in order
WITH "long: computed" AS (
  SELECT *, lower("name") AS "result.v1"
  FROM "customers"
),
"long: computed 2" AS (
  SELECT *, lower("result.v1") AS "result.v2"
  FROM "long: computed"
),
"long: computed 3" AS (
  SELECT *, lower("result.v2") AS "result.v3"
  FROM "long: computed 2"
),
"long: computed 4" AS (
  SELECT *, lower("result.v3") AS "result.v4"
  FROM "long: computed 3"
),
"long: computed 5" AS (
  SELECT *, lower("result.v4") AS "result.v5"
  FROM "long: computed 4"
),
"long: computed 6" AS (
  SELECT *, lower("result.v5") AS "result.v6"
  FROM "long: computed 5"
),
"long: computed 7" AS (
  SELECT *, lower("result.v6") AS "result.v7"
  FROM "long: computed 6"
),
"long: computed 8" AS (
  SELECT *, lower("result.v7") AS "result.v8"
  FROM "long: computed 7"
),
"long: computed 9" AS (
  SELECT *, lower("result.v8") AS "result.v9"
  FROM "long: computed 8"
),
"long: computed 10" AS (
  SELECT *, lower("result.v9") AS "result.v10"
  FROM "long: computed 9"
),
"long: computed 11" AS (
  SELECT *, lower("result.v10") AS "result.v11"
  FROM "long: computed 10"
),
"long: computed 12" AS (
  SELECT *, lower("result.v11") AS "result.v12"
  FROM "long: computed 11"
),
"long: computed 13" AS (
  SELECT *, lower("result.v12") AS "result.v13"
  FROM "long: computed 12"
),
"long: computed 14" AS (
  SELECT *, lower("result.v13") AS "result.v14"
  FROM "long: computed 13"
),
"long: computed 15" AS (
  SELECT *, lower("result.v14") AS "result.v15"
  FROM "long: computed 14"
),
"long: computed 16" AS (
  SELECT *, lower("result.v15") AS "result.v16"
  FROM "long: computed 15"
),
"long: computed 17" AS (
  SELECT *, lower("result.v16") AS "result.v17"
  FROM "long: computed 16"
),
"long: computed 18" AS (
  SELECT *, lower("result.v17") AS "result.v18"
  FROM "long: computed 17"
),
"long: computed 19" AS (
  SELECT *, lower("result.v18") AS "result.v19"
  FROM "long: computed 18"
),
"long: computed 20" AS (
  SELECT *, lower("result.v19") AS "result.v20"
  FROM "long: computed 19"
),
"long: computed 21" AS (
  SELECT *, lower("result.v20") AS "result.v21"
  FROM "long: computed 20"
),
"long: computed 22" AS (
  SELECT *, lower("result.v21") AS "result.v22"
  FROM "long: computed 21"
),
"long: computed 23" AS (
  SELECT *, lower("result.v22") AS "result.v23"
  FROM "long: computed 22"
),
"long: computed 24" AS (
  SELECT *, lower("result.v23") AS "result.v24"
  FROM "long: computed 23"
),
"long: computed 25" AS (
  SELECT *, lower("result.v24") AS "result.v25"
  FROM "long: computed 24"
),
"long: computed 26" AS (
  SELECT *, lower("result.v25") AS "result.v26"
  FROM "long: computed 25"
)
SELECT "result.v26" AS "last"
FROM "long: computed 26";

-- lossy: in order
WITH "lossy: computed" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("name", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("name") END AS decimal(38,0)) AS integer) AS "result.n1"
  FROM "customers"
),
"lossy: computed 2" AS (
  SELECT *, CAST("result.n1" AS varchar) AS "result.v1"
  FROM "lossy: computed"
),
"lossy: computed 3" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v1", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v1") END AS decimal(38,0)) AS integer) AS "result.n2"
  FROM "lossy: computed 2"
),
"lossy: computed 4" AS (
  SELECT *, CAST("result.n2" AS varchar) AS "result.v2"
  FROM "lossy: computed 3"
),
"lossy: computed 5" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v2", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v2") END AS decimal(38,0)) AS integer) AS "result.n3"
  FROM "lossy: computed 4"
),
"lossy: computed 6" AS (
  SELECT *, CAST("result.n3" AS varchar) AS "result.v3"
  FROM "lossy: computed 5"
)
SELECT "result.v3" AS "last"
FROM "lossy: computed 6";

-- lossy: for a table
WITH "lossy: computed" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("name", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("name") END AS decimal(38,0)) AS integer) AS "result.n1"
  FROM "customers"
),
"lossy: computed 2" AS (
  SELECT *, CAST("result.n1" AS varchar) AS "result.v1"
  FROM "lossy: computed"
),
"lossy: computed 3" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v1", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v1") END AS decimal(38,0)) AS integer) AS "result.n2"
  FROM "lossy: computed 2"
),
"lossy: computed 4" AS (
  SELECT *, CAST("result.n2" AS varchar) AS "result.v2"
  FROM "lossy: computed 3"
),
"lossy: computed 5" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v2", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v2") END AS decimal(38,0)) AS integer) AS "result.n3"
  FROM "lossy: computed 4"
),
"lossy: computed 6" AS (
  SELECT *, CAST("result.n3" AS varchar) AS "result.v3"
  FROM "lossy: computed 5"
)
SELECT "result.v3" AS "last"
FROM "lossy: computed 6"
WHERE CASE WHEN CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("name", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("name") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "name") <> '')) THEN "name" END IS NOT NULL THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS boolean) END ELSE true END
  AND CASE WHEN CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v1", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v1") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "result.v1") <> '')) THEN "result.v1" END IS NOT NULL THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS boolean) END ELSE true END
  AND CASE WHEN CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v2", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v2") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "result.v2") <> '')) THEN "result.v2" END IS NOT NULL THEN CASE WHEN CAST(fail('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) THEN CAST(NULL AS boolean) END ELSE true END;

-- lossy: counting losses
WITH "lossy: computed" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("name", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("name") END AS decimal(38,0)) AS integer) AS "result.n1"
  FROM "customers"
),
"lossy: computed 2" AS (
  SELECT *, CAST("result.n1" AS varchar) AS "result.v1"
  FROM "lossy: computed"
),
"lossy: computed 3" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v1", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v1") END AS decimal(38,0)) AS integer) AS "result.n2"
  FROM "lossy: computed 2"
),
"lossy: computed 4" AS (
  SELECT *, CAST("result.n2" AS varchar) AS "result.v2"
  FROM "lossy: computed 3"
),
"lossy: computed 5" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v2", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v2") END AS decimal(38,0)) AS integer) AS "result.n3"
  FROM "lossy: computed 4"
),
"lossy: computed 6" AS (
  SELECT *, CAST("result.n3" AS varchar) AS "result.v3"
  FROM "lossy: computed 5"
)
SELECT count("lost1"), count("lost2"), count("lost3")
FROM (
  SELECT
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("name", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("name") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "name") <> '')) THEN "name" END AS "lost1",
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v1", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v1") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "result.v1") <> '')) THEN "result.v1" END AS "lost2",
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v2", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v2") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "result.v2") <> '')) THEN "result.v2" END AS "lost3"
  FROM "lossy: computed 6"
) AS "lost";

-- lossy: examples of losses
WITH "lossy: computed" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("name", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("name") END AS decimal(38,0)) AS integer) AS "result.n1"
  FROM "customers"
),
"lossy: computed 2" AS (
  SELECT *, CAST("result.n1" AS varchar) AS "result.v1"
  FROM "lossy: computed"
),
"lossy: computed 3" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v1", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v1") END AS decimal(38,0)) AS integer) AS "result.n2"
  FROM "lossy: computed 2"
),
"lossy: computed 4" AS (
  SELECT *, CAST("result.n2" AS varchar) AS "result.v2"
  FROM "lossy: computed 3"
),
"lossy: computed 5" AS (
  SELECT
    *,
    TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v2", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v2") END AS decimal(38,0)) AS integer) AS "result.n3"
  FROM "lossy: computed 4"
),
"lossy: computed 6" AS (
  SELECT *, CAST("result.n3" AS varchar) AS "result.v3"
  FROM "lossy: computed 5"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("name", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("name") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "name") <> '')) THEN "name" END AS "lost1",
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v1", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v1") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "result.v1") <> '')) THEN "result.v1" END AS "lost2",
    CASE WHEN ((TRY_CAST(TRY_CAST(CASE WHEN regexp_like("result.v2", replace('^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$', '$', '\z')) THEN trim("result.v2") END AS decimal(38,0)) AS integer) IS NULL) AND (trim(BOTH ' ' FROM "result.v2") <> '')) THEN "result.v2" END AS "lost3"
  FROM "lossy: computed 6"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

