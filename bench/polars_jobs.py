"""The benchmark's two jobs in Polars. The arguments name one, and its source."""

import sys
from datetime import date

import polars as pl


def summary(rows: pl.LazyFrame) -> pl.LazyFrame:
    return (
        rows.filter(pl.col("l_shipdate") <= date(1998, 9, 2))
        .group_by(flag="l_returnflag", status="l_linestatus")
        .agg(quantity=pl.sum("l_quantity"), price=pl.sum("l_extendedprice"))
        .sort("flag", "status")
    )


def mapping(rows: pl.LazyFrame) -> pl.LazyFrame:
    # Polars would round a product of decimals to their two places.
    price = pl.col("l_extendedprice").cast(pl.Float64)
    return rows.select(
        id="l_orderkey",
        shipped="l_shipdate",
        net=(price * (1 - pl.col("l_discount").cast(pl.Float64))).round(4),
        mode=pl.col("l_shipmode").str.to_lowercase(),
    )


def scan(source: str) -> pl.LazyFrame:
    dates = {"l_shipdate": pl.Date}
    match source:
        case "marked":
            return pl.scan_csv("marked.csv", schema_overrides=dates, null_values="n/a")
        case "semicolons":
            return pl.scan_csv("semicolons.csv", schema_overrides=dates, separator=";", decimal_comma=True)
        case "jsonl":
            return pl.scan_ndjson("lineitem.jsonl", schema_overrides=dates)
        case "parquet":
            return pl.scan_parquet("lineitem.parquet")
    return pl.scan_csv("lineitem.csv", schema_overrides=dates)


job = {"summary": summary, "mapping": mapping}[sys.argv[1]]
job(scan(sys.argv[2])).sink_csv("peer.csv")
