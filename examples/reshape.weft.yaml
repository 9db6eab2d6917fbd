# Columns to rows and back, and columns that are only known when the step runs.
version: 1
steps:
  - name: long
    kind: normalize
    source: data/budget.csv
    normalize: {values: {budget: [q1, q2, q3, q4]}, index: number, label: quarter}
    target: out/budget_long.csv
    target_columns:
      - {target: quarter, source: quarter}
      - {target: region, source: region}
      - {target: budget, source: budget}

  # A pivot: one column for each region in the data.
  - name: wide
    source: long
    target: out/budget_by_quarter.csv
    target_columns:
      - {target: quarter, source: quarter, agg: group, sort: asc}
    dynamic_columns:
      - rows: {key: table.region}
        target: {target: __label__, expression: "case((table.region == __key__, table.budget))", dtype: bigint, agg: sum}
    aggregate: true

  # Every column that the step does not name is doubled and renamed, however many the file has.
  - name: doubled
    source: data/budget.csv
    target: out/budget_doubled.csv
    target_columns:
      - {target: region, source: region}
    carry_columns: true
    carry_expression: func.coalesce(__column__, 0) * 2
    carry_rename: {pattern: '^q(\d)$', replacement: 'quarter \1'}
