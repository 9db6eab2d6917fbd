"""The benchmark's summary of a workbook, read with python-calamine. The argument names the file."""

import csv
import sys
from collections import defaultdict
from datetime import date
from typing import cast

from python_calamine import CalamineWorkbook

LAST_DAY = date(1998, 9, 2)
NAMES = ("l_returnflag", "l_linestatus", "l_quantity", "l_extendedprice", "l_shipdate")


def summary(path: str) -> dict[tuple[str, str], list[float]]:
    rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).iter_rows()
    flag, status, quantity, price, shipped = map(next(rows).index, NAMES)
    groups: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for row in rows:
        if cast(date, row[shipped]) <= LAST_DAY:
            sums = groups[cast(str, row[flag]), cast(str, row[status])]
            sums[0] += cast(float, row[quantity])
            sums[1] += cast(float, row[price])
    return groups


with open("peer.csv", "w", newline="") as file:
    out = csv.writer(file, lineterminator="\n")
    out.writerow(("flag", "status", "quantity", "price"))
    out.writerows((*key, *sums) for key, sums in sorted(summary(sys.argv[1]).items()))
