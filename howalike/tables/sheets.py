"""A file of any format as rows of text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from howalike.errors import InputError
from howalike.tables.cells import quoted
from howalike.tables.delimited import likely_readings
from howalike.tables.json_lines import json_rows
from howalike.tables.limits import MAX_BYTES, SUMMARY
from howalike.tables.workbook import open_worksheets, worksheet_rows

HEAD_ROWS = 60


@dataclass
class Sheet:
    """One way to read a file: a worksheet, or its text under one separator."""

    name: str
    rows: Callable[[], Iterator[list[str]]]
    separator: str = ""
    note: str = ""  # what was assumed in reading it so
    first_number: int = 1

    @cached_property
    def head(self) -> list[list[str]]:
        """The first rows, among which the headings are looked for."""
        rows = []
        try:
            for row in islice(self.rows(), HEAD_ROWS):
                rows.append([cell.strip() for cell in row])
        except InputError:
            # Bad quoting may only mean the wrong separator. Under the right one it is met again.
            if not self.separator:
                raise
        return rows


def open_sheets(path: str | Path) -> list[Sheet]:
    """The ways to read a file, the likeliest first. Its content decides, not its suffix."""
    path = Path(path)
    name = path.name
    with path.open("rb") as file:
        # A pipe has no size, so its length is checked again below.
        content = b"" if path.stat().st_size > MAX_BYTES else file.read(MAX_BYTES + 1)
    if max(path.stat().st_size, len(content)) > MAX_BYTES:
        raise InputError(f"{name} is over {MAX_BYTES // 10**6} MB.")
    sheets = _worksheets(path) if content.startswith(b"PK\x03\x04") else _texts(name, content)
    if not sheets:
        raise InputError(f"{name} is empty.")
    return sheets


def _worksheets(path: Path) -> list[Sheet]:
    book = open_worksheets(path)
    return [
        Sheet(
            path.name,
            partial(worksheet_rows, sheet),
            note=f"Read the sheet {quoted(title)}." if len(book) > 1 else "",
        )
        for title, sheet in book.items()
    ]


def _texts(name: str, content: bytes) -> list[Sheet]:
    content, note = _as_utf8(name, content)
    if not content.strip():
        return []
    if re.match(rb'\s*(\[\s*)?\{\s*"', content):
        return [Sheet(name, partial(json_rows, name, content), note=note, first_number=0)]
    return [Sheet(name, text.rows, text.separator, note) for text in likely_readings(name, content)]


def _as_utf8(name: str, content: bytes) -> tuple[bytes, str]:
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text:
        raise InputError(f"{name} holds null bytes, so it is not text. Tables are {SUMMARY}")
    if text and decoded.contains_replacement_characters:
        raise InputError(f"{name} holds bytes that are not characters. Save it as UTF-8.")
    note = f"Read as {encoding}. If its letters come out wrong, save it as UTF-8."
    return text.encode(), "" if encoding.startswith("utf") else note
