"""Which measures each blend is made of, and how it is fitted."""

from collections.abc import Sequence
from dataclasses import dataclass

from howalike.errors import InputError
from scoring.measures.interface import Kind, Options, Pair
from scoring.measures.registry import all_measures, uses_neural

BLENDS = {
    "de": "Every suitable measure, weighted to fit the ratings (cross-validated).",
}

MEMBERS: dict[Kind, tuple[str, ...]] = {
    "sentences": ("overlap", "lsa", "stasis", "fast", "sbert", "cross-encoder"),
    "words": ("lsa", "stasis"),
}

# Worth this many pairs of evidence that similar members deserve similar weights.
SHRINKAGE = 10.0


@dataclass(frozen=True)
class Recipe:
    members: tuple[str, ...]
    shrinkage: float = 0.0
    fills_gaps: bool = False


def blend_recipe(
    name: str, pairs: Sequence[Pair], options: Options | None = None, also: Sequence[str] = ()
) -> Recipe:
    """The blend `name` for these pairs. The columns named in `also` join `de` only."""
    if name not in BLENDS:
        raise InputError(f"There is no blend named {name!r}. Choose from {', '.join(BLENDS)}.")
    neural, measures = uses_neural(options or Options()), all_measures()
    members = [
        member
        for member in MEMBERS[kind_of(pairs)]
        if member in measures and (neural or not measures[member].neural)
    ]
    return Recipe(tuple(dict.fromkeys([*members, *also])), SHRINKAGE, fills_gaps=True)


def kind_of(pairs: Sequence[Pair]) -> Kind:
    """Words, if nine texts in ten are a word or a two-word term such as "ice cream"."""
    short = sum(len(text.split(maxsplit=2)) <= 2 for pair in pairs for text in pair)
    return "words" if short >= 0.9 * 2 * len(pairs) else "sentences"
