# A full join's key by its bare name, and a key that is matched in another type.
version: 1
steps:
  - name: either_side
    kind: join
    sources:
      - {source: orders, alias: o}
      - {source: customers, alias: c, join_type: full, join_map: [{a_column: customer_id, b_column: id}]}
    target_columns:
      - {target: customer, source: customer_id}
      - {target: ordering_customer, source: o.customer_id}
  - name: converted
    kind: join
    sources:
      - {source: customers, alias: c}
      - {source: legacy, alias: l, join_map: [{a_column: id, b_column: code, dtype: bigint}]}
    target_columns:
      - {target: weight, source: weight}
