# Half a year of a coffee wholesaler's orders.
version: 1
steps:
  # Tidy the regions, price each order and leave out the cancelled ones.
  - name: orders
    source: orders.csv
    source_columns:
      - {source: order_id, dtype: bigint}
      - {source: ordered, dtype: date}
      - {source: shop, dtype: text}
      - {source: region, dtype: text}
      - {source: sku, dtype: text}
      - {source: quantity, dtype: bigint}
      - {source: unit_price, dtype: "numeric(18,2)"}
      - {source: status, dtype: text}
    target_columns:
      - {target: order_id, source: order_id, dtype: bigint}
      - {target: ordered, source: ordered, dtype: date}
      - {target: shop, source: shop, dtype: text}
      - {target: region, source: region, clean: [title], dtype: text}
      - {target: sku, source: sku, dtype: text}
      - {target: quantity, source: quantity, dtype: bigint}
      - {target: amount, expression: table.quantity * table.unit_price, dtype: "numeric(18,2)"}
    source_where: table.status != 'cancelled'

  - name: by_region
    source: orders
    target: out/by_region.csv
    source_columns:
      - {source: order_id, dtype: bigint}
      - {source: ordered, dtype: date}
      - {source: shop, dtype: text}
      - {source: region, dtype: text}
      - {source: sku, dtype: text}
      - {source: quantity, dtype: bigint}
      - {source: amount, dtype: "numeric(18,2)"}
    target_columns:
      - {target: region, source: region, dtype: text, agg: group}
      - {target: orders, source: order_id, dtype: bigint, agg: count}
      - {target: revenue, source: amount, dtype: "numeric(18,2)", agg: sum, sort: desc}
    aggregate: true

  # Look up each product's cost, and keep the two that earn most in each category.
  - name: best_products
    kind: lookup
    sources:
      - source: orders
        alias: sold
      - source: products.csv
        alias: item
        join_map:
          - {a_column: sku, b_column: sku}
    target: out/best_products.csv
    target_columns:
      - {target: category, source: item.category, dtype: text, agg: group, sort: asc}
      - {target: product, source: item.product, dtype: text, agg: group}
      - {target: margin, expression: sold.amount - sold.quantity * item.unit_cost, dtype: "numeric(18,2)", agg: sum, sort: desc}
    aggregate: true
    rank: {column: margin, top: 2, group_by: [category], index: place}
