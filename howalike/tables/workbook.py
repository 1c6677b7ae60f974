"""Rows of an Excel workbook."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, time
from pathlib import Path
from typing import Any

from howalike.errors import InputError
from howalike.tables.limits import MAX_CELLS, MAX_UNPACKED_BYTES


def open_worksheets(path: Path) -> dict[str, Any]:
    """The visible worksheets that hold anything, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_size(path)
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError(f"{path.name} is damaged, or is not an Excel workbook.") from None
    return {name: sheet for name, sheet in sheets.items() if sheet.height}


def worksheet_rows(sheet: Any) -> Iterator[list[str]]:
    for row in sheet.iter_rows(preserve_errors=True):
        yield [cell if type(cell) is str else _text(cell) for cell in row]


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        # A spreadsheet stores the id 7 as 7.0.
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e16 else repr(cell)
    if isinstance(cell, date | time):
        return cell.isoformat()
    return str(getattr(cell, "value", cell))


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path.name} unpacks to over {MAX_UNPACKED_BYTES // 10**9} GB.")
        # A sheet is loaded as a full grid, so one stray cell far away could fill the memory.
        for member in archive.infolist():
            letters: set[bytes] = set()
            last_row = 0
            with archive.open(member) as xml:
                while chunk := xml.read(1 << 22):
                    letters.update(re.findall(rb' r="([A-Z]{1,3})\d', chunk))
                    last_row = max([last_row, *map(int, re.findall(rb'row r="(\d{1,9})', chunk))])
            if last_row * max(map(_column_number, letters), default=0) > MAX_CELLS:
                raise InputError(
                    f"{path.name} has a sheet that spans over {MAX_CELLS:,} cells. "
                    "Delete any stray cells far from the table."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
