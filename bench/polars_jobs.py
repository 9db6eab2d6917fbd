"""The benchmark's two jobs in Polars. The argument names one."""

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
    return rows.select(
        id="l_orderkey",
        shipped="l_shipdate",
        net=(pl.col("l_extendedprice") * (1 - pl.col("l_discount"))).round(4),
        mode=pl.col("l_shipmode").str.to_lowercase(),
    )


job = {"summary": summary, "mapping": mapping}[sys.argv[1]]
job(pl.scan_csv("lineitem.csv", schema_overrides={"l_shipdate": pl.Date})).sink_csv("peer.csv")
