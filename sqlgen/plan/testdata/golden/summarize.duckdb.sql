-- orders: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount", 1 AS "weft_part", "weft_row"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount", 2 AS "weft_part", "weft_row"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
)
SELECT "order_id", "year", "shop", "amount"
FROM "orders: stacked"
ORDER BY "orders: stacked"."weft_part" NULLS LAST, "orders: stacked"."weft_row";

-- orders: for a table
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
  WHERE CASE WHEN CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
    AND CASE WHEN CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
  WHERE CASE WHEN CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
    AND CASE WHEN CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
)
SELECT "order_id", "year", "shop", "amount"
FROM "orders: stacked";

-- orders: a page
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount", 1 AS "weft_part", "weft_row"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount", 2 AS "weft_part", "weft_row"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
)
SELECT CAST("order_id" AS text), CAST("year" AS text), "shop", CAST("amount" AS text)
FROM "orders: stacked"
ORDER BY "orders: stacked"."weft_part" NULLS LAST, "orders: stacked"."weft_row"
OFFSET 50
LIMIT 50;

-- orders: counting losses
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
)
SELECT count("lost1"), count("lost2")
FROM (
  SELECT
    CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END AS "lost1",
    CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END AS "lost2"
  FROM "orders: computed 4"
) AS "lost";

-- orders: examples of losses
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
)
SELECT "lost1"
FROM (
  SELECT
    CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END AS "lost1",
    CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END AS "lost2"
  FROM "orders: computed 2"
) AS "lost"
WHERE "lost1" IS NOT NULL
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 5;

-- best_shops: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
),
"best_shops: read" AS (
  SELECT "year", "shop", "amount"
  FROM "orders: stacked"
),
"best_shops: summarized" AS (
  SELECT "year", "shop", sum("amount") AS "revenue before"
  FROM "best_shops: read"
  GROUP BY "year", "shop"
),
"best_shops: finished" AS (
  SELECT *, TRY_CAST("revenue before" AS decimal(12,2)) AS "revenue"
  FROM "best_shops: summarized"
),
"best_shops: ranked" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "year" ORDER BY "revenue" DESC NULLS LAST, "year" NULLS LAST, "revenue" DESC NULLS FIRST, "shop" NULLS LAST) AS "weft_place",
    rank() OVER (PARTITION BY "year" ORDER BY "revenue" DESC NULLS LAST) AS "place"
  FROM "best_shops: finished"
  WHERE ("revenue" >= 10)
)
SELECT "year", "shop", "revenue", "place"
FROM "best_shops: ranked"
WHERE "weft_place" <= 2
ORDER BY "best_shops: ranked"."year" NULLS LAST, "best_shops: ranked"."revenue" DESC NULLS FIRST, "best_shops: ranked"."shop" NULLS LAST;

-- best_shops: for a table
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
  WHERE CASE WHEN CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
    AND CASE WHEN CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
  WHERE CASE WHEN CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
    AND CASE WHEN CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
),
"best_shops: read" AS (
  SELECT "year", "shop", "amount"
  FROM "orders: stacked"
),
"best_shops: summarized" AS (
  SELECT "year", "shop", sum("amount") AS "revenue before"
  FROM "best_shops: read"
  GROUP BY "year", "shop"
),
"best_shops: finished" AS (
  SELECT *, TRY_CAST("revenue before" AS decimal(12,2)) AS "revenue"
  FROM "best_shops: summarized"
),
"best_shops: ranked" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "year" ORDER BY "revenue" DESC NULLS LAST, "year" NULLS LAST, "revenue" DESC NULLS FIRST, "shop" NULLS LAST) AS "weft_place",
    rank() OVER (PARTITION BY "year" ORDER BY "revenue" DESC NULLS LAST) AS "place"
  FROM "best_shops: finished"
  WHERE CASE WHEN CASE WHEN CASE WHEN ((TRY_CAST("revenue before" AS decimal(12,2)) IS NULL) AND ("revenue before" IS NOT NULL)) THEN CAST("revenue before" AS text) END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END THEN ("revenue" >= 10) END
)
SELECT "year", "shop", "revenue", "place"
FROM "best_shops: ranked"
WHERE "weft_place" <= 2
ORDER BY "best_shops: ranked"."year" NULLS LAST, "best_shops: ranked"."revenue" DESC NULLS FIRST, "best_shops: ranked"."shop" NULLS LAST;

-- best_shops: counting losses
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
),
"best_shops: read" AS (
  SELECT "year", "shop", "amount"
  FROM "orders: stacked"
),
"best_shops: summarized" AS (
  SELECT "year", "shop", sum("amount") AS "revenue before"
  FROM "best_shops: read"
  GROUP BY "year", "shop"
),
"best_shops: finished" AS (
  SELECT *, TRY_CAST("revenue before" AS decimal(12,2)) AS "revenue"
  FROM "best_shops: summarized"
)
SELECT count("lost1")
FROM (
  SELECT
    CASE WHEN ((TRY_CAST("revenue before" AS decimal(12,2)) IS NULL) AND ("revenue before" IS NOT NULL)) THEN CAST("revenue before" AS text) END AS "lost1"
  FROM "best_shops: finished"
) AS "lost";

-- totals: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
),
"totals: read" AS (
  SELECT "year", "amount"
  FROM "orders: stacked"
),
"totals: summarized" AS (
  SELECT
    GROUPING("year") AS "year is total",
    "year",
    count(*) AS "orders",
    sum("amount") AS "revenue before"
  FROM "totals: read"
  GROUP BY ROLLUP ("year")
),
"totals: finished" AS (
  SELECT *, TRY_CAST("revenue before" AS decimal(12,2)) AS "revenue"
  FROM "totals: summarized"
)
SELECT "year", "orders", "revenue"
FROM "totals: finished"
ORDER BY "totals: finished"."year" NULLS LAST, "totals: finished"."year is total" NULLS LAST;

-- totals: for a table
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
  WHERE CASE WHEN CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
    AND CASE WHEN CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
  WHERE CASE WHEN CASE WHEN ((list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] IS NULL) AND (trim(BOTH ' ' FROM "price") <> '')) THEN "price" END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
    AND CASE WHEN CASE WHEN ((TRY_CAST("amount before" AS decimal(12,2)) IS NULL) AND ("amount before" IS NOT NULL)) THEN rtrim(rtrim(CAST("amount before" AS text), '0'), '.') END IS NOT NULL THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS boolean) ELSE true END
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
),
"totals: read" AS (
  SELECT "year", "amount"
  FROM "orders: stacked"
),
"totals: summarized" AS (
  SELECT
    GROUPING("year") AS "year is total",
    "year",
    count(*) AS "orders",
    sum("amount") AS "revenue before"
  FROM "totals: read"
  GROUP BY ROLLUP ("year")
),
"totals: finished" AS (
  SELECT
    *,
    coalesce(TRY_CAST("revenue before" AS decimal(12,2)), CASE WHEN ("revenue before" IS NOT NULL) THEN CAST(error('weft-stop[' || 'a value was lost' || ']weft-stop') AS decimal(12,2)) END) AS "revenue"
  FROM "totals: summarized"
)
SELECT "year", "orders", "revenue"
FROM "totals: finished"
ORDER BY "totals: finished"."year" NULLS LAST, "totals: finished"."year is total" NULLS LAST;

-- totals: counting losses
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
),
"totals: read" AS (
  SELECT "year", "amount"
  FROM "orders: stacked"
),
"totals: summarized" AS (
  SELECT
    GROUPING("year") AS "year is total",
    "year",
    count(*) AS "orders",
    sum("amount") AS "revenue before"
  FROM "totals: read"
  GROUP BY ROLLUP ("year")
),
"totals: finished" AS (
  SELECT *, TRY_CAST("revenue before" AS decimal(12,2)) AS "revenue"
  FROM "totals: summarized"
)
SELECT count("lost1")
FROM (
  SELECT
    CASE WHEN ((TRY_CAST("revenue before" AS decimal(12,2)) IS NULL) AND ("revenue before" IS NOT NULL)) THEN CAST("revenue before" AS text) END AS "lost1"
  FROM "totals: finished"
) AS "lost";

-- largest: in order
WITH "orders: read" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2025.csv"
),
"orders: computed" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 2" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed"
),
"orders: mapped" AS (
  SELECT
    "order_id",
    2025 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 2"
),
"orders: distinct" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped"
),
"orders: read 2" AS (
  SELECT
    c1 AS "order_id",
    c2 AS "shop",
    c4 AS "quantity",
    c5 AS "price",
    c6 AS "status",
    line AS "weft_row"
  FROM "data/orders_2026.csv"
),
"orders: computed 3" AS (
  SELECT
    *,
    list_transform([(CASE WHEN ((NOT regexp_matches("price", '(?s)^[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?[^0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억]*$')) OR regexp_matches("price", '(?s)(?:[0-9][.)]?[   -]*(?:G|T|MM|[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)|[kK]|[mM]|[bB]|[mM][nN]|[bB][nN]|[tT][nN]|[mM][iI][lL]|[mM][lL][nN]|[mM][iI][oO]|[mM][iI][lL][lL]|[bB][iI][lL]|[bB][lL][nN]|[tT][rR][nN]|[mM][rR][dD]|[mM][dD]|[mM][dD][sS]|[mM][lL][dD]|[tT][sS][dD]|[hH][uU][nN][dD][rR][eE][dD]|[hH][uU][nN][dD][rR][eE][dD][sS]|[tT][hH][oO][uU][sS][aA][nN][dD]|[tT][hH][oO][uU][sS][aA][nN][dD][sS]|[mM][iI][lL][lL][eE]|[mM][iI][lL][lL][iI][oO][nN]|[mM][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][oO][nN][eE][nN]|[mM][iI][lL][lL][oO][nN][eE][sS]|[mM][iI][lL][hH][õÕ][eE][sS]|[mM][iI][lL][iI][oO][nN][iI]|[bB][iI][lL][lL][iI][oO][nN]|[bB][iI][lL][lL][iI][oO][nN][sS]|[mM][iI][lL][lL][iI][aA][rR][dD]|[mM][iI][lL][lL][iI][aA][rR][dD][sS]|[mM][iI][lL][lL][iI][aA][rR][dD][eE][nN]|[tT][rR][iI][lL][lL][iI][oO][nN]|[tT][rR][iI][lL][lL][iI][oO][nN][sS]|[dD][oO][zZ][eE][nN]|[lL][aA][kK][hH]|[lL][aA][kK][hH][sS]|[lL][aA][cC]|[cC][rR][oO][rR][eE]|[cC][rR][oO][rR][eE][sS]|[cC][rR]|[тТ][ыЫ][сС]|[мМ][лЛ][нН]|[мМ][лЛ][рР][дД])|[$€£¥].*[0-9][   -]*(?:g|t|mm))(?:$|[^A-Za-z])')) THEN CAST(NULL AS text) WHEN regexp_matches("price", '(?s)^(?:[^0-9A-Za-z]*[-−][^0-9]*[0-9]|[^0-9]*[-−][^0-9A-Za-z ]*[0-9]|[^0-9]*[0-9][0-9.,'' ]*[-−] *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])') THEN '-' ELSE '' END || translate(CASE WHEN regexp_matches("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)') THEN regexp_extract("price", '(?s)((?:[0-9]+(?:(?:,[0-9][0-9])*(?:[,''’   ][0-9][0-9][0-9])+)?(?:[.][0-9]+)?|\B[.][0-9]+)(?:[eE][+-]?[0-9]+)?)', 1) END, ',''’   ', ''))], lambda v_40e22a29: TRY_CAST(CASE WHEN regexp_matches(v_40e22a29, '^[ \t\r\n]*[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?[ \t\r\n]*$') THEN v_40e22a29 END AS decimal(38,10)))[1] AS "result.price"
  FROM "orders: read 2"
  WHERE ("status" <> 'cancelled')
),
"orders: computed 4" AS (
  SELECT *, ("quantity" * "result.price") AS "amount before"
  FROM "orders: computed 3"
),
"orders: mapped 2" AS (
  SELECT
    "order_id",
    2026 AS "year",
    array_to_string(list_transform(regexp_extract_all(regexp_replace("shop", '[ \t\n\v\f\r                 　]+', ' ', 'g'), '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '') AS "shop",
    TRY_CAST("amount before" AS decimal(12,2)) AS "amount",
    "weft_row"
  FROM "orders: computed 4"
),
"orders: distinct 2" AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY "order_id" ORDER BY "weft_row") AS "weft_choice"
  FROM "orders: mapped 2"
),
"orders: stacked" AS (
  SELECT "order_id", "year", "shop", "amount", 1 AS "weft_part", "weft_row"
  FROM "orders: distinct"
  WHERE "weft_choice" = 1
  UNION ALL
  SELECT "order_id", "year", "shop", "amount", 2 AS "weft_part", "weft_row"
  FROM "orders: distinct 2"
  WHERE "weft_choice" = 1
),
"orders: rows numbered" AS (
  SELECT
    "order_id",
    "year",
    "shop",
    "amount",
    row_number() OVER (ORDER BY "orders: stacked"."weft_part" NULLS LAST, "orders: stacked"."weft_row") AS "weft_row"
  FROM "orders: stacked"
),
"largest: read" AS (
  SELECT "order_id", "amount", "weft_row"
  FROM "orders: rows numbered"
),
"largest: mapped" AS (
  SELECT "order_id", "amount", "weft_row"
  FROM "largest: read"
)
SELECT "order_id", "amount"
FROM "largest: mapped"
ORDER BY "largest: mapped"."amount" DESC NULLS FIRST, "largest: mapped"."weft_row"
LIMIT 2;

