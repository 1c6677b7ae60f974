"""Results as text for a terminal."""

import textwrap
from collections.abc import Sequence
from typing import Any

from howalike.tables.cells import counted
from scoring.report.cells import Table, write_table
from scoring.report.contents import TITLES, summary_tables


def table_text(table: Table) -> str:
    headings, rows = write_table(table)
    return align([[f"{c.text} {c.interval}".strip() for c in row] for row in (headings, *rows)])


def align(lines: Sequence[Sequence[str]]) -> str:
    """Rows of cells, in columns."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(text.ljust(width) for text, width in zip(line, widths, strict=True)).rstrip()
        for line in lines
    )


def results_text(results: dict[str, Any], names: Sequence[str]) -> str:
    """Those of the named tables that the results have, each under its title."""
    tables = summary_tables(results)
    return "\n\n".join(f"{TITLES[n]}\n{table_text(tables[n])}" for n in names if n in tables)


def analysis_text(analysis: dict[str, Any], simulated: bool) -> str:
    results = {"analysis": analysis}
    counts = (
        f"{'Simulated: ' * simulated}{counted(analysis['ratings'], 'rating')} of "
        f"{counted(analysis['items'], 'item')} by {counted(analysis['raters'], 'rater')}, "
        f"and {counted(analysis['excluded_ratings'], 'excluded rating')}."
    )
    parts = [counts, results_text(results, ["reliability"])]
    if groups := analysis["groups"]:
        verdict = f"{groups['verdict'].capitalize()}. {groups['explanation']}"
        parts += [results_text(results, ["groups"]), textwrap.fill(verdict, 100)]
    else:
        parts.append(f"Crowd against direct is undefined: {analysis['undefined']['groups']}.")
    if not analysis["model"]:
        why = analysis["undefined"]["model"]
        parts.append(f"The rater model is undefined: {why}. Each estimate is the plain mean.")
    elif careless := analysis["model"]["careless_raters"]:
        parts.append(f"The estimates discount {counted(careless, 'rater')} as probably careless.")
    return "\n\n".join(parts)
