"""How far raters agree, and how reliable the items' means therefore are."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import fdtri

from scoring.statistics.components import variance_components
from scoring.statistics.correlation import pearson
from scoring.statistics.ratings import Ratings
from scoring.statistics.results import LEVEL, Interval, Undefined, attempt, is_constant, then

SPLITS = 200
# Splits of a large study hardly differ, so it gets fewer: about this many ratings in all.
SPLIT_BUDGET = 5_000_000


@dataclass(frozen=True)
class OneWay:
    """ICC(1,1) for one rating and ICC(1,k) for a mean of k, with 95% intervals."""

    single: float
    single_interval: Interval
    average: float
    average_interval: Interval


def krippendorff_alpha(ratings: Ratings) -> float:
    """Alpha with the interval metric: 1 − observed/expected disagreement (Krippendorff 2011).

    The squared differences between all pairs of m values add up to 2m times their sum of squares,
    so no coincidence matrix is needed and the time is linear in the ratings.
    """
    counts = ratings.item_counts
    shared = counts > 1
    require_overlap(ratings)
    values = ratings.value if shared.all() else ratings.value[shared[ratings.item]]
    if is_constant(values):
        raise Undefined("the items with several ratings were all rated the same")
    observed = (ratings.item_squares[shared] * counts[shared] / (counts[shared] - 1)).sum()
    return float(1 - observed / len(values) / values.var(ddof=1))


def one_way_icc(ratings: Ratings) -> OneWay:
    """Shrout and Fleiss's (1979) case 1. With unequal counts, k is Searle's (1971) n0."""
    require_overlap(ratings)
    counts, total, items = ratings.item_counts, len(ratings), len(ratings.item_names)
    if items < 2:
        raise Undefined("there is only one item")
    if is_constant(ratings.item_means):
        raise Undefined("every item has the same mean")
    between = float(counts @ (ratings.item_means - ratings.value.mean()) ** 2) / (items - 1)
    inverse_f = float(ratings.item_squares.sum()) / (total - items) / between
    k = float(total - counts @ counts / total) / (items - 1)
    ratios = [inverse_f * fdtri(items - 1, total - items, p) for p in (1 - LEVEL / 2, LEVEL / 2)]
    single = [(1 - x) / (1 + (k - 1) * x) for x in (inverse_f, *ratios)]
    average = [1 - x for x in (inverse_f, *ratios)]
    return OneWay(single[0], Interval(*single[1:]), average[0], Interval(*average[1:]))


def two_way_icc(ratings: Ratings) -> tuple[float, float]:
    """Shrout and Fleiss's case 2: ICC(2,1), and ICC(2,k) for the harmonic mean of the counts."""
    require_overlap(ratings)
    parts = variance_components(ratings)
    signal, error = parts.variance(parts.items), parts.variance(parts.raters) + parts.noise
    k = 1 / float((1 / ratings.item_counts).mean())
    if signal + error / k <= 1e-12 * ratings.value.var():
        raise Undefined("the items differ less than chance would make them")
    return signal / (signal + error), signal / (signal + error / k)


def split_half(ratings: Ratings, seed: int = 0) -> float:
    """The mean correlation between the item means of two random halves, by Spearman–Brown.

    Each split puts the raters in a random order, and halves each item's ratings in that order.
    So in a full design a rater stays in one half, and in a sparse one no half is empty.
    """
    require_overlap(ratings)
    ratings = ratings.where(ratings.item_counts[ratings.item] > 1)
    raters, counts = len(ratings.rater_names), ratings.item_counts
    early = (
        np.arange(len(ratings)) - ratings.item_starts[ratings.item] < (counts // 2)[ratings.item]
    )
    totals = ratings.by_item(ratings.value)
    rng = np.random.default_rng(seed)
    outcomes = []
    for _ in range(min(SPLITS, max(5, SPLIT_BUDGET // len(ratings)))):
        order = np.argsort(ratings.item * raters + rng.permutation(raters)[ratings.rater])
        first = ratings.by_item(ratings.value[order] * early)
        halves = first / (counts // 2), (totals - first) / (counts - counts // 2)
        outcomes.append(attempt(pearson, *halves, ("means of a half",) * 2))
    found = [r for r in outcomes if not isinstance(r, Undefined)]
    if not found:
        raise Undefined(str(outcomes[0]))
    r = float(np.mean(found))
    if r <= 0:
        raise Undefined(f"the halves do not agree at all (r = {r:z.2f})")
    return 2 * r / (1 + r)


def ceiling(reliability: float) -> float:
    """The correlation that a perfect measure can expect with means of this reliability."""
    return math.sqrt(max(0, reliability))


def summarise_reliability(ratings: Ratings, seed: int = 0) -> dict[str, Any]:
    one_way, two_way = attempt(one_way_icc, ratings), attempt(two_way_icc, ratings)
    halves = attempt(split_half, ratings, seed)
    return {
        "alpha_interval": attempt(krippendorff_alpha, ratings),
        "icc_1_1": then(one_way, lambda icc: icc.single),
        "icc_1_1_interval": then(one_way, lambda icc: icc.single_interval),
        "icc_1_k": then(one_way, lambda icc: icc.average),
        "icc_1_k_interval": then(one_way, lambda icc: icc.average_interval),
        "icc_2_1": then(two_way, lambda icc: icc[0]),
        "icc_2_k": then(two_way, lambda icc: icc[1]),
        "split_half": halves,
        "ceiling": then(halves, ceiling),
        "ceiling_from_icc": then(one_way, lambda icc: ceiling(icc.average)),
    }


def require_overlap(ratings: Ratings) -> None:
    if not len(ratings):
        raise Undefined("there are no ratings")
    if len(ratings.rater_names) == 1:
        raise Undefined("there is only one rater")
    if is_constant(ratings.value):
        raise Undefined("every rating is the same")
    if ratings.item_counts.max() < 2:
        raise Undefined("no item has two ratings")
