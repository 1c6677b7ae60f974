"""Rows of JSON Lines text: one object a line. One JSON list of objects is read too."""

import io
import json
from collections.abc import Iterator
from typing import Any

from howalike.errors import InputError
from howalike.tables.limits import MAX_COLUMNS

# Numbers stay as they were typed, like every other format's cells.
_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode


def json_rows(name: str, content: bytes) -> Iterator[list[str]]:
    """A row of headings, then a row a line. A key first seen late extends the headings."""
    headings: list[str] = []
    known: set[str] = set()
    for number, record in _records(name, content):
        if not known.issuperset(record):
            headings += (_text(name, number, "", key) for key in record if key not in known)
            known.update(record)
            if len(headings) > MAX_COLUMNS:
                raise InputError(f"{name} has over {MAX_COLUMNS:,} different keys.")
    yield headings
    for number, record in _records(name, content):
        yield [
            value
            if type(value) is str and value.isascii() and "\0" not in value
            else _text(name, number, key, value)
            for key, value in zip(headings, map(record.get, headings), strict=True)
        ]


def _parsed(text: str) -> Any:
    try:
        return _decode(text) if text.strip() else {}
    except (ValueError, RecursionError):
        return None


def _records(name: str, content: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    records = map(_parsed, io.TextIOWrapper(io.BytesIO(content), encoding="utf-8"))
    if content.lstrip().startswith(b"["):
        records = _parsed(content.decode()) or records
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(
                f"{name}, row {number}: this is not a JSON object. "
                "JSON Lines has one whole object on each line."
            )
        yield number, record


def _text(name: str, number: int, key: str, value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if "\0" in text or text.encode(errors="replace").decode() != text:
        column = f', column "{key}"' if key else ""
        raise InputError(
            f"{name}, row {number}{column}: the text holds a lone surrogate or a null, "
            "which is not a character."
        )
    return text
