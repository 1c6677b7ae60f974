"""Finding the wanted columns under the names that people give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal


@dataclass(frozen=True)
class Column:
    """A column that a reader wants.

    Names match whatever their case, spaces and punctuation; the name beats the aliases, and an
    earlier alias a later one. A required column must be there, and filled unless `blank_ok`.
    A blank cell reads as "" (text), None (number) or False (flag).
    """

    name: str
    aliases: tuple[str, ...] = ()
    kind: Literal["text", "number", "flag"] = "text"
    required: bool = True
    blank_ok: bool = False


@lru_cache(maxsize=4096)
def name_key(heading: str) -> str:
    """A heading without what varies: "Word 1", "word_1" and "WORD1" are one name."""
    return "".join(filter(str.isalnum, heading.casefold())) or heading.strip()


def match_columns(headings: Sequence[str], columns: Sequence[Column]) -> dict[str, int]:
    """The position of each wanted column that the headings hold."""
    positions: dict[str, int] = {}
    for position, heading in enumerate(headings):
        positions.setdefault(name_key(heading), position)
    found = {
        c.name: positions.pop(name_key(c.name)) for c in columns if name_key(c.name) in positions
    }
    for column in columns:
        for key in map(name_key, column.aliases):
            if column.name not in found and key in positions:
                found[column.name] = positions.pop(key)
    return found
