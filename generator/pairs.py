"""Generated pairs, as plain values."""

from collections.abc import Iterable
from typing import NamedTuple

CATEGORY_SEPARATOR = " + "


class Swap(NamedTuple):
    old: str
    new: str
    category: str
    # Between the two words' means on their 0–10 scale.
    distance: float


def join_categories(categories: Iterable[str]) -> str:
    return CATEGORY_SEPARATOR.join(sorted(set(categories)))


def split_categories(category: str) -> list[str]:
    """A pair whose fuzzy words differ in category names them all: "Age + Size"."""
    return category.split(CATEGORY_SEPARATOR) if category else []
