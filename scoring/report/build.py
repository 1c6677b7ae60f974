"""Put a report together. Nothing here needs Django."""

import platform
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import howalike
from scoring.comparison import Comparison
from scoring.report.cells import Table
from scoring.report.contents import summary_tables, table_of_columns
from scoring.statistics.analysis import Analysis

LIBRARIES = ("numpy", "scipy", "nltk", "gensim")


@dataclass(frozen=True)
class Report:
    results: dict[str, Any]  # plain JSON
    tables: dict[str, Table]
    plots: dict[str, str]  # SVG


def software_versions() -> dict[str, str]:
    ours = {"howalike": howalike.__version__, "python": platform.python_version()}
    return ours | {name: version(name) for name in LIBRARIES}


def item_table(
    items: Mapping[str, Any], analysis: Analysis | None, comparison: Comparison | None
) -> Table:
    """`items` has the column `item`, and whatever else is known: texts, published means."""
    rated = analysis.item_columns(items["item"]) if analysis else {}
    return table_of_columns({**items, **rated, **(comparison.scores if comparison else {})})


def build_report(
    items: Mapping[str, Any],
    analysis: Analysis | None,
    comparison: Comparison | None,
    about: Mapping[str, Any],
) -> Report:
    """`about` joins the results: the study's design, the dataset's credit, and the like."""
    results = {
        **(comparison.summary if comparison else {"measures": {}}),
        "analysis": analysis.summary if analysis else None,
        **about,
    }
    tables = summary_tables(results) | {"items": item_table(items, analysis, comparison)}
    return Report(results, tables, {})
