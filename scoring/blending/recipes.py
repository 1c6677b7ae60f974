"""Which measures each blend is made of, and how it is fitted."""

from collections.abc import Sequence
from dataclasses import dataclass

from howalike.errors import InputError

BLENDS = {
    "de": "Every suitable measure, weighted to fit the ratings (cross-validated)",
}

SENTENCE_MEMBERS = ("overlap", "lsa", "stasis", "fast")

# Worth this many pairs of evidence that similar members deserve similar weights.
SHRINKAGE = 10.0


@dataclass(frozen=True)
class Recipe:
    members: tuple[str, ...]
    shrinkage: float = 0.0
    fills_gaps: bool = False


def blend_recipe(name: str, pairs: Sequence[tuple[str, str]], also: Sequence[str] = ()) -> Recipe:
    """The blend `name` for these pairs. The measures in `also` join `de`, and no other blend."""
    if name not in BLENDS:
        raise InputError(f"There is no blend '{name}'. The blends are {', '.join(BLENDS)}.")
    return Recipe(tuple(dict.fromkeys([*SENTENCE_MEMBERS, *also])), SHRINKAGE, fills_gaps=True)
