"""What the report's template needs, whether it shows in the admin or as a file of its own."""

from collections.abc import Mapping
from typing import Any

from scoring.report.cells import Table, write_table
from scoring.report.contents import TITLES

# In the admin, where the whole table is one click away.
ROWS_SHOWN = 50


def shown_table(name: str, table: Table, address: str, limit: int | None = None) -> dict[str, Any]:
    headings, rows = write_table(Table(table.columns, table.rows[:limit], table.total))
    return {
        "title": TITLES[name],
        "headings": headings,
        "rows": rows,
        "total": f"{table.total:,}",
        "cut": limit is not None and len(rows) < table.total,
        "address": address and f"{address}tables/{name}",
    }


def page_context(
    results: Mapping[str, Any], tables: Mapping[str, Table], address: str
) -> dict[str, Any]:
    return {
        **results,
        "tables": {n: shown_table(n, table, address, ROWS_SHOWN) for n, table in tables.items()},
    }
