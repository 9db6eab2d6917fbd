# Call the database's own function for each row. First make it, with
# procedure.duckdb.sql or procedure.postgres.sql in the database's own client.
version: 1
steps:
  - name: crates
    kind: procedure
    source: data/stock.csv
    procedure: crates_needed
    arguments: [table.on_hand, 12]
    target: out/crates.csv
