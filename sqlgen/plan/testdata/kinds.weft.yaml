# A step of each kind, with the settings that change its SQL.
steps:
  - {name: table, source: orders}
  - {name: file, source: orders.csv}
  - {name: own types, source: legacy, target: copy}
  - name: subquery
    source: orders
    tables: {known: customers.csv}
    source_where: exists(select(known.id).where(known.id == table.customer_id))

  - name: sql
    kind: sql
    tables: {Sold: orders.csv}
    sql: |
      SELECT customer_id, sum(amount) AS total
      FROM Sold GROUP BY 1

  - name: joins
    kind: join
    sources:
      - {source: orders.csv, alias: sold, source_where: table.amount > 0}
      - {source: customers.csv, alias: buyer, join_type: left, join_map: [{a_column: customer_id, b_column: id}], nulls_match: true}
      - {source: customers, alias: known, join_type: semi, join_map: [{a_column: sold.customer_id, b_column: id}]}
      - {source: legacy, alias: old, join_type: anti, join_where: old.code == sold.note}
    target_columns:
      - {target: id, source: sold.id}
      - {target: name, source: buyer.name}

  - name: full join
    kind: join
    sources:
      - {source: orders}
      - {source: customers, join_type: full, join_where: table.customer_id < table2.id}
      - {source: legacy, join_type: cross}
    target_columns:
      - {target: id, source: table1.id}

  - name: lookups
    kind: lookup
    sources:
      - {source: orders.csv}
      - {source: customers, alias: only, join_map: [{a_column: customer_id, b_column: id}]}
      - {source: customers.csv, alias: latest, join_where: latest.id <= table.customer_id, on_multiple: last, order_by: [name]}
    target_columns:
      - {target: name, source: only.name}
      - {target: nearest, source: latest.name}

  - name: union
    kind: union
    distinct: true
    sources:
      - source: orders
        target_columns:
          - {target: id, source: id, distinct: true}
          - {target: label, source: note}
      - source: customers.csv
        source_where: table.id > 1

  - name: normalize
    kind: normalize
    source: orders.csv
    normalize: {values: {value: [customer_id, amount]}, index: n, label: of, key: row}

  - name: procedure
    kind: procedure
    source: orders.csv
    source_where: table.amount > 0
    procedure: crates_needed
    arguments: [table.id, 12]

  - {name: lone call, kind: procedure, procedure: crates_needed, arguments: [1, 12]}

  - name: passes
    for_each: {least: [1, 2]}
    source: orders.csv
    source_where: table.amount > {least}
  - {name: reads passes, source: passes, target_columns: [{target: id, source: id}]}
