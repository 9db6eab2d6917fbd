# Several tables: stack, join, look up, and query with SQL.
version: 1
steps:
  - name: orders
    kind: union
    sources:
      - source: data/orders_2025.csv
        source_where: table.status == 'shipped'
      - source: data/orders_2026.csv

  - name: named
    kind: join
    sources:
      - source: orders
        alias: sold
      - source: data/products.csv
        alias: item
        join_type: left
        join_map:
          - {a_column: sku, b_column: sku}
    target_columns:
      - {target: order_id, source: sold.order_id, sort: asc}
      - {target: sku, source: sold.sku}
      - {target: category, source: item.category, clean: [{null_to: Unknown}]}
      - {target: quantity, source: sold.quantity}
    distinct: true

  # A lookup never adds rows: of several costs, the latest is taken.
  - name: costed
    kind: lookup
    sources:
      - source: named
      - source: data/costs.csv
        alias: latest
        join_map:
          - {a_column: sku, b_column: sku}
        on_multiple: last
        order_by: [valid_from]
    target_columns:
      - {target: category, source: category}
      - {target: cost, expression: table.quantity * latest.cost, dtype: "numeric(12,2)"}

  - name: by_category
    kind: sql
    tables: {costed: costed}
    sql: |
      SELECT category, sum(cost) AS cost
      FROM costed
      GROUP BY category
    target: out/cost_by_category.csv
    target_columns:
      - {target: category, source: category, dtype: text, sort: asc}
      - {target: cost, source: cost, dtype: "numeric(12,2)"}

  - name: unsold
    source: data/products.csv
    tables: {recent: data/orders_2026.csv}
    target: out/unsold.csv
    source_where: ~exists(select(recent.sku).where(recent.sku == table.sku))
