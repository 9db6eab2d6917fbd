# What differs between two versions of a table: a row for each changed cell, and for each key that came or went.
version: 1
steps:
  - name: recount
    kind: compare
    keys: [sku]
    sources:
      - source: data/stock.csv
      - source: data/stock_changes.csv
        source_where: table.action != 'discontinued'
        target_columns:
          - {target: sku, source: sku}
          - {target: on_hand, source: on_hand}
    target: out/recount.csv
