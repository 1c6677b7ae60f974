"""Where a file's table starts, and what its columns are called."""

from collections.abc import Sequence
from dataclasses import dataclass

from howalike.errors import InputError
from howalike.tables.cells import is_number, listed, quoted, unguard
from howalike.tables.columns import Column, match_columns
from howalike.tables.sheets import Sheet


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    headings: list[str]
    start: int  # how many rows come before the data
    headerless: bool = False


def find_headings(sheets: Sequence[Sheet], columns: Sequence[Column]) -> Layout | None:
    """The first row that names every required column. Rows above it are a title."""
    required = {column.name for column in columns if column.required}
    for sheet in sheets:
        # Split at spaces, any sentence might seem to name a column.
        for index, row in enumerate(sheet.head[:1] if sheet.separator == " " else sheet.head):
            found = match_columns(row, columns)
            if found and required <= found.keys() and not _is_data(sheet.head, index):
                return Layout(sheet, [unguard(cell) for cell in row], index + 1)
    return None


def _is_data(head: list[list[str]], index: int) -> bool:
    """Numbers below a row as full are data, even beside a word such as "judge" or "score"."""
    row = head[index]
    return any(map(is_number, row)) and any(
        _filled(above) >= _filled(row) for above in head[:index]
    )


def find_headerless(
    sheets: Sequence[Sheet], columns: Sequence[Column], orders: Sequence[Sequence[str]]
) -> Layout | None:
    """The first of `orders` that the rows fit, from the first row that is no title or comment."""
    numeric = {column.name for column in columns if column.kind == "number"}
    for sheet in sheets:
        start = first_full_row(sheet)
        rows = [row for row in sheet.head[start:] if any(row)]
        for order in orders if rows else ():
            wanted = [position for position, name in enumerate(order) if name in numeric]
            first = rows[0]  # with no number in it, only whole sentences tell it from headings
            if (
                _width(first) == len(order)
                and (wanted or all(cell.count(" ") > 2 for cell in first if cell))
                and all(is_number(first[position]) for position in wanted)
                and all(
                    _is_text_column(rows, position)
                    for position, name in enumerate(order)
                    if name not in numeric
                )
            ):
                return Layout(sheet, list(order), start, headerless=True)
    return None


def first_full_row(sheet: Sheet) -> int:
    """The first row that is as wide as the table and is not a comment."""
    rows = [[] if row and row[0].startswith("# ") else row for row in sheet.head]
    wide = min(2, max(map(_filled, rows), default=0))
    return next((index for index, row in enumerate(rows) if _filled(row) >= wide), 0)


def missing_columns(
    sheets: Sequence[Sheet], columns: Sequence[Column], advice: str = ""
) -> InputError:
    """The error for a file in which no row names the required columns."""
    sheets = [sheet for sheet in sheets if sheet.separator != " "] or sheets
    sheet = max(
        sheets, key=lambda s: max((len(match_columns(r, columns)) for r in s.head), default=0)
    )
    if not sheet.head:
        next(sheet.rows(), None)  # raises what kept the first row from being read
        return InputError(f"{sheet.name} is empty.")
    row = max(sheet.head[first_full_row(sheet) :], key=lambda row: len(match_columns(row, columns)))
    found = match_columns(row, columns)
    missing = [column.name for column in columns if column.required and column.name not in found]
    return InputError(
        f"{sheet.name} has no column named {' or '.join(map(quoted, missing))}. "
        f"Its headings are {listed(list(filter(None, row)), 12) or 'blank'}. {advice}".strip()
    )


def _is_text_column(rows: list[list[str]], position: int) -> bool:
    cells = [row[position] for row in rows if position < len(row)]
    return sum(map(is_number, cells)) <= len(cells) / 2


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _width(row: list[str]) -> int:
    return max((position + 1 for position, cell in enumerate(row) if cell), default=0)
