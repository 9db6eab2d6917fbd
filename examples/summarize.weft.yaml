# One table: clean it, drop repeats, summarize, rank and slice.
version: 1
variables: {minimum: 10}
steps:
  # for_each runs the step for both files; later steps read all the rows.
  - name: orders
    for_each: {year: [2025, 2026]}
    source: data/orders_{year}.csv
    target_columns:
      - {target: order_id, source: order_id, distinct: true}
      - {target: year, constant: "{year}", dtype: integer}
      - {target: shop, source: shop, clean: [normalize_whitespace, title]}
      - {target: price, source: price, clean: [numericize], output: false}
      - {target: amount, expression: table.quantity * result.price, dtype: "numeric(12,2)"}
    source_where: table.status != 'cancelled'
    distinct: true

  - name: best_shops
    source: orders
    target: out/best_shops.csv
    target_columns:
      - {target: year, source: year, agg: group, sort: asc}
      - {target: shop, source: shop, agg: group}
      - {target: revenue, source: amount, dtype: "numeric(12,2)", agg: sum, sort: desc}
    aggregate: true
    having: result.revenue >= {minimum}
    rank: {column: revenue, top: 2, group_by: [year], index: place}

  # The row whose year is empty is the grand total.
  - name: totals
    source: orders
    target: out/totals.csv
    target_columns:
      - {target: year, source: year, sort: asc}
      - {target: orders, agg: count_null}
      - {target: revenue, source: amount, dtype: "numeric(12,2)", agg: sum}
    aggregate: true
    aggregation_type: rollup

  - name: largest
    source: orders
    target: out/largest.csv
    target_columns:
      - {target: order_id, source: order_id}
      - {target: amount, source: amount, sort: desc}
    limit_target_end: 2
