"""A grid: one row an item and one column a rater, or the other way round."""

import re
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from howalike.errors import InputError
from howalike.tables.cells import listed, mostly_numbers
from howalike.tables.columns import Column, match_columns, name_key
from howalike.tables.layout import find_headings
from howalike.tables.pairs import MEAN, TEXT1, TEXT2
from howalike.tables.rating_forms.entries import Entries, to_ratings
from howalike.tables.rating_forms.long import (
    EXCLUDED,
    GROUP,
    ITEM,
    PARTICIPANT,
    RATING,
    names_recruiter_ids,
)
from howalike.tables.ratings import Ratings
from howalike.tables.sheets import Sheet
from howalike.tables.table import Table, load_table

Grid = dict[str, list[float | None]]

_SUMMARY = re.compile(
    r"(grand|overall)?(n|count|total|sum|mean|average|avg|median|sd|std|stdev|se|variance|min|max)"
    r"(s|rating|score|direct|crowd)?"
)
_NOT_RATINGS = re.compile(
    rf"{_SUMMARY.pattern}|id|no|index|row|unnamed\d+|estimate|level|condition|order|age|year"
    r"|gender|sex|duration.*|time(taken|stamp|spent)?|seconds|minutes|rt|progress|finished"
)
_ITEM_PREFIX = re.compile(r"item[_ .]", re.IGNORECASE)
_ITEM = replace(ITEM, aliases=(*ITEM.aliases, "id", "word"))


def read_wide(sheets: Sequence[Sheet], column: str) -> Ratings | None:
    if column:
        return None
    if layout := find_headings(sheets, (PARTICIPANT,)):
        # With either of these it is a long file that lacks the other.
        if match_columns(layout.headings, (ITEM, RATING, TEXT1)):
            return None
        return _by_participant(
            load_table(
                layout,
                (PARTICIPANT, GROUP, EXCLUDED, Column("simulated", kind="flag", required=False)),
            )
        )
    if layout := find_headings(sheets, (TEXT1, TEXT2)) or find_headings(sheets, (_ITEM,)):
        if match_columns(layout.headings, (Column("rating"),)):
            return None
        described = [replace(c, required=False) for c in (_ITEM, TEXT1, TEXT2, MEAN)]
        return _by_item(load_table(layout, described))
    return None


def rating_grid(table: Table, headings: Sequence[str]) -> Grid:
    """The columns among `headings` that hold ratings. The others are named in a note."""
    grid = {
        heading: table.numbers(heading)
        for heading in headings
        if not _NOT_RATINGS.fullmatch(name_key(heading)) and mostly_numbers(table.others[heading])
    }
    if grid:
        # An age or a duration lies far above what the other columns reach.
        given = {name: [v for v in values if v is not None] for name, values in grid.items()}
        top = max(11, 1.5 * statistics.median_low(map(max, given.values())))
        grid = {name: values for name, values in grid.items() if min(given[name]) <= top}
    if left_out := [name for name in headings if name not in grid and any(table.others[name])]:
        table.notes.append(f"These columns were not read as ratings: {listed(left_out)}.")
    return grid


def melted(grid: Mapping[str, list[float | None]]) -> tuple[list[int], list[str], list[float]]:
    """The row, the heading and the value of each filled cell, row by row."""
    cells = [
        (row, heading, value)
        for row, values in enumerate(zip(*grid.values(), strict=True))
        for heading, value in zip(grid, values, strict=True)
        if value is not None
    ]
    return [c[0] for c in cells], [c[1] for c in cells], [c[2] for c in cells]


def at_rows(column: Sequence[Any] | None, rows: Sequence[int]) -> Any:
    return None if column is None else [column[row] for row in rows]


def _drop_summary_rows(table: Table, labels: Sequence[str]) -> None:
    """Spreadsheets often end in rows of totals or means, which would pass for ratings."""
    end = len(table)
    while end and _SUMMARY.fullmatch(name_key(labels[end - 1])):
        end -= 1
    if end < len(table):
        table.notes.append(f"Left out the rows at the end for {listed(labels[end:])}.")
        for column in (*table.columns.values(), *table.others.values(), table.row_numbers):
            del column[end:]


def _by_participant(table: Table) -> Ratings | None:
    _drop_summary_rows(table, table["participant"])
    prefixed = [heading for heading in table.others if _ITEM_PREFIX.match(heading)]
    if not (grid := rating_grid(table, prefixed or list(table.others))):
        return None
    rows, headings, values = melted(grid)
    items = {heading: heading[5:] if prefixed else heading for heading in grid}
    entries = Entries(
        table,
        rows,
        at_rows(table["participant"], rows),
        values,
        items=[items[heading] for heading in headings],
        groups=at_rows(table.columns.get("group"), rows),
        excluded=at_rows(table.columns.get("excluded"), rows),
    )
    table.notes.append("Each row is a participant, and each column of numbers an item.")
    ratings = to_ratings(entries, "wide by participant")
    ratings.recruiter_ids = names_recruiter_ids(table.headings["participant"])
    ratings.simulated = any(table.columns.get("simulated", ()))
    return ratings


def _by_item(table: Table) -> Ratings | None:
    described = [table[name] for name in ("item", "text1", "text2") if name in table]
    # In a list of single words, "average" may well be one.
    if name_key(table.headings.get("item", "")) != "word":
        _drop_summary_rows(table, list(map("".join, zip(*described, strict=True))))
    grid = rating_grid(table, list(table.others))
    if "mean" in table and not _gives_means(grid, table["mean"]):
        raise InputError(
            f'{table.name} has one rating an item, in "{table.headings["mean"]}", and no column '
            'named "participant". Ratings need a row for each, or a column for each rater.'
        )
    if len(grid) < 2:
        return None
    rows, headings, values = melted(grid)
    has_texts = "text1" in table and "text2" in table
    for name in ("text1", "text2") if has_texts else ():
        if "" in table[name]:
            raise table.error(table[name].index(""), name, "the cell has no value")
    # Numbered by row, a pair that was asked twice stays two items, as in WordSim-353.
    ids = table.columns.get("item") or [str(row + 1) for row in range(len(table))]
    entries = Entries(
        table,
        rows,
        headings,
        values,
        items=at_rows(ids, rows),
        texts=(at_rows(table["text1"], rows), at_rows(table["text2"], rows)) if has_texts else None,
    )
    table.notes.append(f"Each row is an item, and each of these a rater: {listed(list(grid))}.")
    ratings = to_ratings(entries, "wide by item")
    ratings.has_ids = "item" in table
    return ratings


def _gives_means(grid: Grid, means: list[float | None]) -> bool:
    """Whether these are the raters behind the means, and not the scores of some measures."""
    gaps = [
        abs(statistics.fmean(given) - mean)
        for mean, *row in zip(means, *grid.values(), strict=True)
        if mean is not None and (given := [value for value in row if value is not None])
    ]
    return len(grid) > 1 and (not gaps or statistics.median(gaps) <= 0.051)
