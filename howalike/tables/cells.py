"""What a cell's text means, and how text is kept from running as a formula."""

import math
import re
from collections import Counter
from collections.abc import Sequence

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "–", "—", "."}
_YES = {"true", "t", "yes", "y", "1", "1.0", "x", "excluded", "wahr", "vrai", "verdadero"}
_NO = {"false", "f", "no", "n", "0", "0.0", "included", "falsch", "faux", "falso"} | _MISSING
# Apostrophes may precede the sign, so that a guarded text differs from one typed with a guard.
_FORMULA = re.compile(r"['\s]*[=+\-@]")


def guard(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run. `unguard` undoes it."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and guard(text[1:]) == text else text


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text.replace("−", "-")))


def mostly_numbers(cells: Sequence[str]) -> bool:
    counts = Counter(is_number(cell) for cell in set(cells) if not is_missing(cell))
    return counts[True] >= max(counts[False], 1)


def comma_is_ambiguous(text: str) -> bool:
    """Whether this could be either a decimal comma or a thousands separator, as in 1,234."""
    return bool(_THOUSANDS.fullmatch(text))


def parse_number(text: str) -> float | None:
    """The number in a cell, with a decimal point or comma, or None where there is no value."""
    if is_missing(text):
        return None
    if is_number(text):
        number = float(text.replace("−", "-").replace(",", "."))
        if math.isfinite(number):
            return number
    raise ValueError(f"{quoted(text)} is not a number")


def parse_flag(text: str) -> bool:
    if text.lower() not in _YES and text.lower() not in _NO:
        raise ValueError(f"{quoted(text)} is neither true nor false")
    return text.lower() in _YES


def quoted(text: str) -> str:
    """A user's text, short enough for a one-line message."""
    text = " ".join(text.split())
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def listed(texts: Sequence[str], most: int = 5) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
