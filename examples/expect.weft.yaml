# Load only the rows that pass, and stop where the file as a whole is wrong.
version: 2
steps:
  - name: sound_orders
    source: data/orders_2026.csv
    target: out/sound_orders.csv
    reject_target: out/unsound_orders.csv
    target_columns:
      - {target: order_id, source: order_id}
      - {target: sku, source: sku}
      - {target: quantity, source: quantity}
    expect:
      - {unique: [order_id]}
      - {not_null: [order_id, sku]}
      - {each: result.quantity > 0}
      - {name: unknown product, exists_in: {columns: [sku], source: data/products.csv}, on_fail: reject}
      - {overall: func.sum(result.quantity) < 1000}
      - {min_rows: 1}
