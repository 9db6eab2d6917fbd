# A step for each stage, alone and with those that it affects.
steps:
  - name: mapping
    source: orders.csv
    source_where: table.placed >= '2026-01-01'
    target_columns:
      - {target: id, source: id, dtype: smallint}
      - {target: note, source: note, clean: [trim, upper]}
      - {target: double, expression: table.amount * 2, output: false}
      - {target: total, expression: result.double + 1, dtype: "numeric(8,1)"}
      - {target: rounded, expression: "cast(table.id, Numeric(12, 2))", dtype: "numeric(12,2)"}
      - {target: origin, constant: shop}

  - name: window
    source: orders.csv
    target_columns:
      - {target: before, expression: func.lag(table.amount).over(), dtype: "numeric(10,2)"}

  - name: items
    source: orders.csv
    target_columns:
      - {target: word, expression: "func.unnest(func.string_to_array(table.note, ' '))", dtype: text}

  - name: carried
    source: customers
    target_columns: [{target: id, source: id}]
    carry_columns: true
    carry_expression: func.upper(__column__)
    carry_rename: {pattern: ^, replacement: "c__index___"}

  - name: dynamic
    source: orders.csv
    aggregate: true
    target_columns: [{target: customer_id, source: customer_id}]
    dynamic_columns:
      - rows: {key: table.note, where: table.amount > 0, order: table.placed}
        target: {target: __label__, expression: "case((table.note == __key__, table.amount))", dtype: "numeric(12,2)", agg: sum}

  - name: summary
    source: orders.csv
    aggregate: true
    having: result.total > 10
    target_columns:
      - {target: year, expression: "extract('year', table.placed)", dtype: bigint}
      - {target: next, expression: "extract('year', table.placed) + func.count()", dtype: bigint, agg: dont_group}
      - {target: total, source: amount, agg: sum}
      - {target: orders, agg: count_null}
      - {target: mean, expression: result.total / result.orders, dtype: "numeric(6,2)", agg: dont_group}
      - {target: latest, source: note, agg: last}

  - name: in turn
    source: orders.csv
    aggregate: true
    distinct: true
    source_columns: [{source: customer_id, distinct: true}, {source: placed}, {source: note}]
    target_columns:
      - {target: started, source: placed, agg: min, sort: asc}
      - {target: first, source: note, agg: first}

  - {name: rollup, source: orders, aggregate: true, aggregation_type: rollup, target_columns: &subtotals [
      {target: customer_id, source: customer_id}, {target: note, expression: func.lower(table.note)}, {target: total, source: amount, agg: sum}]}
  - {name: cube, source: orders, aggregate: true, aggregation_type: cube, target_columns: *subtotals}
  - {name: sets, source: orders, aggregate: true, aggregation_type: sets, target_columns: *subtotals}

  - {name: distinct rows, source: customers, distinct: true}
  - name: distinct keys
    source: customers.csv
    distinct: true
    source_columns: [{source: id, distinct: true}, {source: name}]
    target_columns: [{target: name, source: name, distinct: true}]

  - name: sort
    source: customers.csv
    target_columns:
      - {target: id, source: id, sort: {ascending: false, order: 2}}
      - {target: name, source: name, sort: {order: 1, nulls: first, case_sensitive: false}}

  - {name: rank, source: orders.csv, rank: {column: amount, top: 3, group_by: [customer_id], index: place}}
  - {name: slice, source: customers.csv, limit_target_start: 2, limit_target_end: 7}
  - {name: reads slice, source: slice, source_where: table.id > 3}

  - name: sequences
    source: customers
    target_columns:
      - {target: name, source: name, sort: asc}
      - {target: number, sequence: {name: tickets, start: 5}}
      - {target: shelf, sequence: {end: 3, cycle: true}}
      - {target: seat, sequence: {end: 9, port: currval}}
  - {name: only a sequence, source: customers, target_columns: [{target: n, dtype: serial}]}

  - name: routes
    source: customers.csv
    limit_target_end: 100
    routes:
      - {name: early, where: result.id < 10, target: early}
      - {name: named, where: result.name is not None, target: named.csv}
    default_target: others

  - {name: upsert, source: customers.csv, target: customers, write: upsert, keys: [id]}
  - name: strategy
    source: customers.csv
    target: new_customers
    write: strategy
    keys: [id, name]
    strategy: IIF(result.id > 0, DD_INSERT, DD_REJECT)
    reject_target: rejects.csv

  - {name: view, source: customers, target: few, target_type: view, source_where: table.id < 5}

  - name: filled
    source: orders.csv
    source_where: table.amount > 0
    target_columns:
      - {target: note, source: note, clean: [fill_down, {split_rows: ";"}]}
      - {target: line, dtype: source_row_number}
