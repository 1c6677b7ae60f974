"""How well measures agree with people, and whether one does better than another."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from scoring.statistics.correlation import (
    holm,
    partial_correlation,
    pearson,
    pearson_interval,
    spearman,
    spearman_interval,
    williams_test,
)
from scoring.statistics.results import Flags, Floats, Ints, Undefined, attempt, then

BASELINE = "overlap"
# A measure that scores less of the rated pairs would take most of them from all the others.
LEAST_COVERAGE = 0.5


def common_pairs(scores: Mapping[str, Floats], ratings: Floats) -> tuple[Flags, list[str]]:
    """The measures that are compared, and the rated pairs that all of those score."""
    rated = np.isfinite(ratings)
    known = {name: np.isfinite(values) & rated for name, values in scores.items()}
    compared = [name for name in scores if known[name].sum() >= LEAST_COVERAGE * rated.sum()]
    return np.logical_and.reduce([rated, *(known[name] for name in compared)]), compared


def correlate(scores: Floats, ratings: Floats, where: Flags) -> dict[str, Any]:
    """Pearson's and Spearman's correlations on the pairs of `where` that have both values."""
    where = where & np.isfinite(scores) & np.isfinite(ratings)
    x, y = scores[where], ratings[where]
    r, rho = attempt(pearson, x, y), attempt(spearman, x, y)
    return {
        "n": len(x),
        "pearson": r,
        "pearson_interval": then(r, lambda value: pearson_interval(value, len(x))),
        "spearman": rho,
        "spearman_interval": then(rho, lambda value: spearman_interval(value, len(x))),
    }


def beyond_baseline(
    scores: Floats, baseline: Floats, ratings: Floats, where: Flags
) -> dict[str, Any]:
    """A measure's partial correlation with the ratings, given word overlap."""
    where = where & np.isfinite(scores) & np.isfinite(baseline) & np.isfinite(ratings)
    x, z, y = scores[where], baseline[where], ratings[where]

    def partial() -> float:
        r = pearson(x, y)
        if len(x) < 4:
            raise Undefined("a partial correlation needs at least four items")
        if np.ptp(z) == 0:
            return r  # a constant explains nothing, so there is nothing to take out
        return partial_correlation(r, pearson(z, y), pearson(x, z))

    r = attempt(partial)
    return {
        "partial": r,
        "partial_interval": then(r, lambda value: pearson_interval(value, len(x), controlled=1)),
    }


def compare_pairwise(scores: Mapping[str, Floats], ratings: Floats) -> list[dict[str, Any]]:
    """Williams' test for every two measures, the better first, with Holm's correction over all."""
    outcomes = {name: attempt(pearson, values, ratings) for name, values in scores.items()}
    r = {name: value for name, value in outcomes.items() if not isinstance(value, Undefined)}
    rows: list[dict[str, Any]] = []
    for a, b in combinations(sorted(r, key=lambda name: -r[name]), 2):
        test = attempt(williams_test, r[a], r[b], pearson(scores[a], scores[b]), len(ratings))
        row = {"first": a, "second": b, "difference": r[a] - r[b]}
        rows.append(
            row
            | (
                dict.fromkeys(["t", "df", "p", "p_holm"], test)
                if isinstance(test, Undefined)
                else vars(test)
            )
        )
    tested = [row for row in rows if not isinstance(row["p"], Undefined)]
    for row, p in zip(tested, holm([row["p"] for row in tested]), strict=True):
        row["p_holm"] = p
    return rows


def largest_errors(
    scores: Floats, ratings: Floats, where: Flags, count: int
) -> tuple[Ints, Floats]:
    """The pairs that lie furthest from the least-squares line, and the ratings that it predicts."""
    places = np.flatnonzero(where & np.isfinite(scores) & np.isfinite(ratings))
    x, y = scores[places], ratings[places]
    r = pearson(x, y)
    x = x / np.abs(x).max()
    predicted = y.mean() + r * y.std() * (x - x.mean()) / x.std()
    worst = np.argsort(-np.abs(predicted - y).round(9), kind="stable")[:count]
    return places[worst], predicted[worst]
