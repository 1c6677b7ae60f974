"""The general reader: the wanted columns of a file, as text, numbers and flags."""

import unicodedata
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, islice, zip_longest
from pathlib import Path
from typing import Any

from howalike.errors import InputError
from howalike.tables import cells
from howalike.tables.columns import Column, match_columns, name_key
from howalike.tables.layout import Layout, find_headerless, find_headings, missing_columns
from howalike.tables.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from howalike.tables.privacy import holds_addresses, is_personal
from howalike.tables.sheets import open_sheets

_BATCH_CELLS = 4000


@dataclass
class Table:
    """A file's rows, by column. Cells are trimmed, and empty rows are left out."""

    name: str
    separator: str = ""
    columns: dict[str, list[Any]] = field(default_factory=dict)  # wanted ones that the file has
    others: dict[str, list[str]] = field(default_factory=dict)  # the rest, under their headings
    headings: dict[str, str] = field(default_factory=dict)  # what the file calls each wanted one
    row_numbers: "array[int]" = field(default_factory=lambda: array("i"))
    notes: list[str] = field(default_factory=list)  # what was assumed or left out, for the user

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __getitem__(self, name: str) -> list[Any]:
        return self.columns[name]

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def records(self) -> Iterator[dict[str, Any]]:
        """Each row's wanted columns, by name."""
        for row in zip(*self.columns.values(), strict=True):
            yield dict(zip(self.columns, row, strict=True))

    def error(self, index: int, column: str, cause: str) -> InputError:
        """The error for the cell at `index` of a column, naming its row in the file."""
        heading = cells.quoted(self.headings.get(column, column))
        row = self.row_numbers[index]
        return InputError(f"{self.name}, row {row}, column {heading}: {cause.rstrip('.')}.")

    def numbers(self, column: str) -> list[float | None]:
        """One of the other columns as numbers, with None where a cell has no value."""
        return self._numbers(column, self.others[column])

    def _numbers(self, column: str, texts: list[str]) -> list[float | None]:
        with_comma = [text for text in dict.fromkeys(texts) if "," in text]
        if with_comma and self.separator != ";" and all(map(cells.comma_is_ambiguous, with_comma)):
            text = with_comma[0]
            either = f"{text.replace(',', '.')} or {text.replace(',', '')}"
            raise self.error(texts.index(text), column, f'"{text}" may mean {either}: write which')
        return self._parsed(column, texts, cells.parse_number)

    def _parsed(self, column: str, texts: list[str], parse: Callable[[str], Any]) -> list[Any]:
        values = dict.fromkeys(texts)
        for text in values:
            try:
                values[text] = parse(text)
            except ValueError as error:
                raise self.error(texts.index(text), column, str(error)) from None
        return list(map(values.__getitem__, texts))


def read_table(
    path: str | Path,
    columns: Sequence[Column],
    *,
    headerless: Sequence[Sequence[str]] = (),
    others: bool = True,
) -> Table:
    """Read a CSV, TSV, XLSX or JSON Lines file, or raise InputError naming row, column and cause.

    `headerless` lists the orders of column names that a file without headings may have.
    """
    sheets = open_sheets(path)
    layout = find_headings(sheets, columns) or find_headerless(sheets, columns, headerless)
    if layout is None:
        raise missing_columns(sheets, columns)
    return load_table(layout, columns, others=others)


def load_table(layout: Layout, columns: Sequence[Column], *, others: bool = True) -> Table:
    sheet, headings = layout.sheet, layout.headings
    if len(headings) > MAX_COLUMNS:
        raise InputError(f"{sheet.name} has over {MAX_COLUMNS:,} columns.")
    table = Table(sheet.name, sheet.separator)
    found = match_columns(headings, columns)
    table.headings = {name: headings[position] for name, position in found.items()}
    _refuse_twins(sheet.name, headings, list(table.headings.values()), others)
    rest = {
        name: at for at, name in enumerate(headings) if others and name and at not in found.values()
    }
    personal = list(filter(is_personal, rest))
    rest = {name: position for name, position in rest.items() if not is_personal(name)}
    # A first column without a heading holds the row numbers that R and pandas write.
    unnamed = [at for at, name in enumerate(headings) if at and not name]
    texts = _load_columns(table, layout, [*found.values(), *rest.values(), *unnamed])
    if stray := next((at for at in unnamed if any(texts[at])), None):
        row = next(compress(table.row_numbers, texts[stray]))
        table.notes.append(f"Left out column {stray + 1}, which has no heading: see row {row}.")
    if not len(table):
        raise InputError(f"{sheet.name} has headings but no rows.")
    personal += [heading for heading, position in rest.items() if holds_addresses(texts[position])]
    table.others = {
        name: texts[position] for name, position in rest.items() if name not in personal
    }
    for column in columns:
        if column.name in found:
            table.columns[column.name] = _typed(table, column, texts.pop(found[column.name]))
    if personal:
        table.notes.append(f"Left out as personal data: {cells.listed(personal, 12)}.")
    if sheet.note:
        table.notes.append(sheet.note)
    if layout.headerless:
        start = f", from row {table.row_numbers[0]}" if layout.start else ""
        table.notes.append(f"With no headings, the columns are {', '.join(headings)}{start}.")
    return table


def _refuse_twins(name: str, headings: list[str], wanted: list[str], others: bool) -> None:
    keys = set(map(name_key, wanted))
    seen = set()
    for heading in filter(None, headings):
        key = name_key(heading) if name_key(heading) in keys else heading
        if key in seen and (others or key in keys):
            raise InputError(f"{name} has two columns named {cells.quoted(heading)}.")
        seen.add(key)


class _Cleaned(dict[str, str]):
    """Each distinct cell of a column is cleaned, and held in memory, once."""

    def __init__(self, guarded: bool) -> None:
        self.guarded = guarded

    def __missing__(self, raw: str) -> str:
        text = (cells.unguard(raw.strip()) if self.guarded else raw).strip()
        if not text.isascii():
            # A Mac may spell é as two characters, and text pasted from the web has hard spaces.
            text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
        self[raw] = text = text.replace("\r\n", "\n").replace("\0", "")
        return text


def _load_columns(table: Table, layout: Layout, positions: list[int]) -> dict[int, list[str]]:
    width = len(layout.headings)
    texts: dict[int, list[str]] = {position: [] for position in positions}
    cleaned = {position: _Cleaned(bool(layout.sheet.separator)) for position in positions}
    rows = islice(layout.sheet.rows(), layout.start, None)
    number = layout.start + layout.sheet.first_number
    while batch := list(islice(rows, max(_BATCH_CELLS // width, 20))):
        if width > 1 and layout.headings in batch:  # as in files that were joined end to end
            batch = [[] if row == layout.headings else row for row in batch]
        filled = list(map(str.strip, map("".join, batch)))
        numbers = list(compress(range(number, number + len(batch)), filled))
        number += len(batch)
        batch = list(compress(batch, filled))
        if number > MAX_ROWS + layout.start + 1 or len(table) * width > MAX_CELLS:
            raise InputError(f"{table.name} has over {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
        if max(map(len, batch), default=0) > width:
            _refuse_extra_cells(layout, batch, numbers)
        table.row_numbers.extend(numbers)
        by_column = list(zip_longest(*batch, fillvalue=""))
        for position, column in texts.items():
            raw = by_column[position] if position < len(by_column) else [""] * len(batch)
            column.extend(map(cleaned[position].__getitem__, raw))
    for position, distinct in cleaned.items():
        if len(longest := max(distinct.values(), key=len, default="")) > MAX_CELL_LENGTH:
            cause = f"the cell is over {MAX_CELL_LENGTH:,} characters"
            raise table.error(texts[position].index(longest), layout.headings[position], cause)
    return texts


def _refuse_extra_cells(layout: Layout, batch: list[list[str]], numbers: list[int]) -> None:
    """A separator inside an unquoted cell shifts the cells after it into the wrong columns."""
    width = len(layout.headings)
    for number, row in zip(numbers, batch, strict=True):
        if "".join(row[width:]).strip():
            raise InputError(
                f"{layout.sheet.name}, row {number}: there are {len(row)} cells for {width} "
                "columns. Put quotes round any cell that holds the separator."
            )


def _typed(table: Table, column: Column, texts: list[str]) -> list[Any]:
    values: list[Any] = texts
    if column.kind == "flag":
        return table._parsed(column.name, texts, cells.parse_flag)
    if column.kind == "number":
        values = table._numbers(column.name, texts)
    blank = None if column.kind == "number" else ""
    if column.required and not column.blank_ok and blank in values:
        raise table.error(values.index(blank), column.name, "the cell has no value")
    return values
