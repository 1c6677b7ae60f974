"""Each rater's offset, slope and noise, judged against what the other raters say.

Ratings are standardised here: their mean is 0 and their SD is 1.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, gammaln

from scoring.statistics.ratings import Ratings
from scoring.statistics.results import Floats, Ints

# Each prior is a value, and how many raters or ratings of evidence it is worth.
OFFSET_SD, OFFSET_WEIGHT = 0.25, 2
SLOPE_SD, SLOPE_WEIGHT = 0.12, 6
CARELESS_SHARE, CARELESS_WEIGHT = 0.05, 10
NOISE_WEIGHT = 10
CARELESS_VARIANCE_WEIGHT = 4
# Two raters who share a quirk agree with each other, and would otherwise outvote the rest.
LEAST_NOISE = 0.5


@dataclass(frozen=True)
class Evidence:
    """One entry a rating."""

    rating: Floats  # measured from the items' centre
    shared: Floats  # 1 if the rater can be judged by this rating, else 0
    others: Floats  # the item's value by the other ratings, measured from the same centre
    doubt: Floats  # the variance of `others`
    noise: Floats  # an average rater's noise variance on the item
    room: Floats  # how much of an offset shows on the item: less at the ends of the scale


@dataclass(frozen=True)
class Habits:
    """Arrays with one entry a rater, and what raters are like in general."""

    offset: Floats
    slope: Floats
    noise: Floats  # a variance, as a multiple of an average rater's
    careful: Floats  # the chance that the ratings depend on the items at all
    # The share of the offset's and the slope's variance that the ratings have resolved.
    offset_known: Floats
    slope_known: Floats
    offset_variance: float = OFFSET_SD**2
    slope_variance: float = SLOPE_SD**2
    careless_share: float = CARELESS_SHARE

    @classmethod
    def average(cls, raters: int) -> Self:
        zeros, ones = np.zeros(raters), np.ones(raters)
        return cls(zeros, ones, ones, ones - CARELESS_SHARE, zeros, zeros)


def careless_evidence(ratings: Ratings, values: Floats, shared: Floats, rounding: float) -> Floats:
    """Each rater's log likelihood if they ignored the items, with any mean and spread."""
    count, weight = ratings.by_rater(shared), CARELESS_VARIANCE_WEIGHT
    mean = ratings.by_rater(values * shared) / np.maximum(count, 1)
    squares = ratings.by_rater(shared * ((values - mean[ratings.rater]) ** 2 + rounding))
    squares += mean**2 * count / (1 + count / 2)
    after = (weight + count) / 2
    evidence = gammaln(after) - gammaln(weight / 2) - after * np.log((weight + squares) / 2)
    return np.asarray(evidence + weight / 2 * np.log(weight / 2) - np.log1p(count / 2) / 2)


def improve_habits(
    ratings: Ratings, old: Habits, seen: Evidence, careless: Floats
) -> tuple[Habits, Floats, Floats]:
    """Regress each rater on the others. Also return each rating corrected, and its added variance.

    A rating's correction comes from the rater's other ratings only, so it is never used twice.
    """
    rater, total = ratings.rater, ratings.by_rater
    x, room, own_noise = seen.others, seen.room, old.noise[rater] * seen.noise
    precision = 1 / (own_noise + old.slope[rater] ** 2 * seen.doubt)
    weight, gap = precision * seen.shared, seen.rating - x

    # gap = offset·room + stretch·x + noise, with normal priors: a 2 × 2 system for each rater.
    aa = total(weight * room * room) + 1 / old.offset_variance
    ab = total(weight * room * x)
    bb = total(weight * x * x) + 1 / old.slope_variance
    along_a, along_b = total(weight * room * gap), total(weight * x * gap)
    determinant = aa * bb - ab * ab
    offset = (bb * along_a - ab * along_b) / determinant
    stretch = (aa * along_b - ab * along_a) / determinant
    var_a, var_b, covariance = bb / determinant, aa / determinant, -ab / determinant
    residual = gap - offset[rater] * room - stretch[rater] * x
    doubt = (var_a[rater] * room + 2 * covariance[rater] * x) * room + var_b[rater] * x * x
    leverage = np.minimum(weight * doubt, 0.99)

    squares, own_share = weight * residual**2, weight * own_noise
    noise = (NOISE_WEIGHT + old.noise * total(own_share * squares)) / (
        NOISE_WEIGHT + total(own_share * (1 - leverage))
    )
    misfit = (
        total(squares - seen.shared * np.log(precision))
        + offset**2 / old.offset_variance
        + stretch**2 / old.slope_variance
        + np.log(determinant * old.offset_variance * old.slope_variance)
        + NOISE_WEIGHT * (1 / noise + np.log(noise) - 1)
    )
    odds = np.log(1 / old.careless_share - 1) - misfit / 2 - careless
    careful = np.maximum(expit(odds), 1e-4)
    judged = total(seen.shared) > 0

    offset_known = np.maximum(1 - var_a / old.offset_variance, 0)
    slope_known = np.maximum(1 - var_b / old.slope_variance, 0)
    block = ratings.blocks[0]
    offset, offset_variance = _centre(
        offset, offset_known, careful, block, OFFSET_SD, OFFSET_WEIGHT
    )
    stretch, slope_variance = _centre(stretch, slope_known, careful, block, SLOPE_SD, SLOPE_WEIGHT)
    habits = Habits(
        offset,
        np.clip(1 + stretch, 0.3, 3),
        np.maximum(noise * (careful / noise).sum() / careful.sum(), LEAST_NOISE),
        careful,
        offset_known,
        slope_known,
        offset_variance,
        slope_variance,
        float((1 - careful) @ judged + CARELESS_SHARE * CARELESS_WEIGHT)
        / float(judged.sum() + CARELESS_WEIGHT),
    )
    corrected = seen.rating - offset[rater] * room + residual * leverage / (1 - leverage)
    return habits, corrected / habits.slope[rater], doubt / (1 - leverage)


def _centre(
    habit: Floats, known: Floats, careful: Floats, block: Ints, sd: float, weight: float
) -> tuple[Floats, float]:
    """The habit with a mean of 0 in each block, whose level the data leave free; its variance."""
    evidence = np.bincount(block, careful * known)
    habit = habit - known * (np.bincount(block, careful * habit) / (evidence + 1e-9))[block]
    spent = (np.bincount(block, careful * known**2) / np.bincount(block, careful)).sum()
    df = max(0, evidence.sum() - spent)
    return habit, float((careful @ habit**2 + weight * sd**2) / (df + weight))
