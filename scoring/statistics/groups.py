"""Whether two groups of raters, such as crowd and direct, rate alike."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import ndtri

from scoring.statistics.components import variance_components
from scoring.statistics.correlation import pearson
from scoring.statistics.items import item_sds
from scoring.statistics.ratings import Ratings
from scoring.statistics.results import LEVEL, Floats, TestResult, Undefined, attempt, then
from scoring.statistics.ttests import Difference, cohens_d, paired, satterthwaite, student, welch

MARGIN = 0.5
DIFFERENT, EQUIVALENT, TOO_FEW = "different", "equivalent", "too few raters to tell"


def split_groups(ratings: Ratings) -> tuple[Ratings, Ratings]:
    """Each group's ratings of the items that both groups rated."""
    names = sorted(set(ratings.rater_groups) - {""})
    if {"crowd", "direct"} <= set(names):
        names = ["crowd", "direct"]
    if not len(ratings):
        raise Undefined("there are no ratings")
    if len(names) < 2:
        raise Undefined("there is only one group of raters")
    if len(names) > 2:
        raise Undefined(f"there are {len(names)} groups; name two of them crowd and direct")
    first, second = (ratings.in_group(name) for name in names)
    shared = ((ratings.by_item(first) > 0) & (ratings.by_item(second) > 0))[ratings.item]
    if not shared.any():
        raise Undefined("no item was rated by both groups")
    return ratings.where(first & shared), ratings.where(second & shared)


def crossed_difference(first: Ratings, second: Ratings) -> Difference:
    """The mean gap between two groups' item means, with raters and items both random.

    The gaps' variance over the I items holds the noise and the items' part, but a rater's offset
    moves many gaps together and hides from it. With w the weight of a rating in the mean, each
    group adds its raters' variance times I/(I − 1)·(Σ_raters (Σw)² − Σw²). In a full design this
    is the quasi-F test of Clark (1973), with Satterthwaite's degrees of freedom.
    """
    gaps = first.item_means - second.item_means
    items = len(gaps)
    if min(len(first.rater_names), len(second.rater_names)) < 2:
        raise Undefined("it needs at least two raters from each group")
    if items < 2:
        raise Undefined("it needs at least two items that both groups rated")
    terms = [(float(gaps.var(ddof=1)) / items, float(items - 1))]
    for group in (first, second):
        weights = 1 / (items * group.item_counts[group.item])
        share = float((group.by_rater(weights) ** 2).sum() - weights @ weights)
        if group.rater_counts.max() == 1:
            continue  # no offset is shared between items
        parts = variance_components(group)
        if parts.variance(parts.raters) > 0:
            scale = share * items / (items - 1) / parts.raters.weight
            terms += [
                (scale * parts.raters.mean_square, parts.raters.df),
                (-scale * parts.noise, parts.noise_df),
            ]
    variance = sum(term for term, _ in terms)
    if variance <= 1e-20:
        raise Undefined("the ratings show no disagreement from which to judge chance")
    return Difference(float(gaps.mean()), math.sqrt(variance), max(1, satterthwaite(*terms)))


def verdict(difference: Difference | Undefined, margin: float) -> str:
    """A gap shown to lie within the margin is equivalent, even where it is not exactly zero."""
    if isinstance(difference, Undefined):
        return TOO_FEW
    if difference.equivalence(margin).p < LEVEL:
        return EQUIVALENT
    return DIFFERENT if difference.test().p < LEVEL else TOO_FEW


def raters_for_equivalence(variance: float, margin: float) -> int:
    """How many raters a group give TOST 80% power, if the groups are in fact the same.

    `variance` is that of the difference with one rater a group.
    """
    reach = float(ndtri(1 - LEVEL) + ndtri(0.9))
    return math.ceil(variance * (reach / margin) ** 2) + 1  # one more, as t is wider than normal


def compare_groups(ratings: Ratings, margin: float = MARGIN) -> dict[str, Any]:
    """Differences are the first group minus the second: crowd minus direct."""
    first, second = groups = split_groups(ratings)
    names = [group.rater_groups[0] for group in groups]
    means = first.item_means, second.item_means
    spread = (first.item_counts > 1) & (second.item_counts > 1)
    sds = item_sds(first)[spread], item_sds(second)[spread]
    people = first.rater_means, second.rater_means
    crossed = attempt(crossed_difference, first, second)

    def test(kind: Callable[..., Difference], pair: tuple[Floats, Floats], unit: str) -> Any:
        return attempt(lambda: kind(*pair, unit).test())

    def welch_tost() -> TestResult:
        return welch(*people, "participants").equivalence(margin)

    gap = float(np.mean(means[0] - means[1]))
    raters = [len(group.rater_names) for group in groups]
    each = 2 / (1 / raters[0] + 1 / raters[1])
    return {
        "verdict": verdict(crossed, margin),
        "explanation": _explain(names, gap, crossed, margin),
        "names": names,
        "items": len(first.item_names),
        "raters": raters,
        "raters_for_equivalence": then(
            crossed, lambda difference: raters_for_equivalence(each * difference.se**2, margin)
        ),
        "means": [values.mean() for values in means],
        "margin": margin,
        "difference": gap,
        "se": then(crossed, lambda difference: difference.se),
        "interval": then(crossed, Difference.interval),
        "equivalence_interval": then(
            crossed, lambda difference: difference.interval(1 - 2 * LEVEL)
        ),
        "test": then(crossed, Difference.test),
        "equivalence": then(crossed, lambda difference: difference.equivalence(margin)),
        "cohens_d": attempt(cohens_d, *means, "item means"),
        "pearson_of_item_means": attempt(pearson, *means, ("item means of a group",) * 2),
        "independent_t_on_item_means": test(student, means, "item means"),
        "independent_t_on_item_sds": test(student, sds, "item SDs"),
        "paired_t_on_item_means": test(paired, means, "item means"),
        "welch_t_on_participant_means": test(welch, people, "participants"),
        "welch_tost_on_participant_means": attempt(welch_tost),
    }


def _explain(names: list[str], gap: float, crossed: Difference | Undefined, margin: float) -> str:
    found = (
        f"On average, {names[0]} raters rated {abs(gap):.2f} points "
        f"{'lower' if gap < 0 else 'higher'} than {names[1]} raters"
    )
    if isinstance(crossed, Undefined):
        return f"{found}, but this cannot be tested: {crossed}."
    outcome = verdict(crossed, margin)
    # Two one-sided tests at 5% ask whether the 90% interval lies within the margin.
    confidence = 1 - 2 * LEVEL if outcome == EQUIVALENT else 1 - LEVEL
    low, high = crossed.interval(confidence)
    found += f" ({confidence:.0%} interval of the difference: {low:+z.2f} to {high:+z.2f})."
    if outcome == DIFFERENT:
        return f"{found} That is more than the choice of raters and items explains."
    if outcome == TOO_FEW:
        return (
            f"{found} The data show no difference, but neither do they rule out one of "
            f"{margin:g} points or more. This is no evidence that the groups are the same."
        )
    small = "is real, but it is" if crossed.test().p < LEVEL else "is"
    return f"{found} The difference {small} shown to be smaller than {margin:g} points."
