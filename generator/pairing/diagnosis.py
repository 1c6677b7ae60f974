"""What a set of pairs covers, and how far counting shared words solves it."""

import statistics
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from generator.pairs import GRADED_LEVELS, split_categories
from howalike.language.tokens import word_overlap

# The similarity that each level intends, as a rank. Graded levels run from high to medium.
INTENDED = {
    "high": 2.0,
    **{level: 2 - step / 4 for step, level in enumerate(GRADED_LEVELS)},
    "medium": 1.0,
    "low": 0.0,
}


@dataclass(frozen=True)
class LevelSummary:
    level: str
    pairs: int
    overlap: float


@dataclass(frozen=True)
class Diagnosis:
    pairs: int
    categories: dict[str, int]
    levels: list[LevelSummary]
    # Pearson's r between word overlap and the intended level; None where it is undefined.
    overlap_r: float | None
    verdict: str


def diagnose(
    pairs: Iterable[tuple[str, str, str, str]], categories: Iterable[str] = ()
) -> Diagnosis:
    """`pairs` are (text1, text2, level, category). Any of `categories` that none has counts 0."""
    covered = Counter(dict.fromkeys(categories, 0))
    overlaps: dict[str, list[float]] = {level: [] for level in INTENDED}
    total = 0
    for text1, text2, level, category in pairs:
        total += 1
        covered.update(split_categories(category))
        if level.lower() in overlaps:
            overlaps[level.lower()].append(word_overlap(text1, text2))
    overlaps = {level: values for level, values in overlaps.items() if values}
    levels = [LevelSummary(name, len(v), statistics.fmean(v)) for name, v in overlaps.items()]
    intended = [INTENDED[level] for level, values in overlaps.items() for _ in values]
    observed = [value for values in overlaps.values() for value in values]
    return Diagnosis(total, dict(covered), levels, *_judge(observed, intended))


def _judge(overlaps: list[float], intended: list[float]) -> tuple[float | None, str]:
    if len(set(intended)) < 2:
        return None, "There are no two intended levels for word overlap to tell apart."
    if len(set(overlaps)) < 2:
        return None, "Word overlap is the same in every pair, so it cannot predict the levels."
    r = statistics.correlation(overlaps, intended)
    if abs(r) < 0.3:
        return r, f"Word overlap barely predicts the intended levels (r = {r:z.2f})."
    return r, (
        f"Word overlap alone predicts the intended levels at r = {r:.2f}. "
        "Graded pairs hold it constant."
    )
