"""How much raters disagree about each item, judged from its own few ratings and from the rest.

An item's noise variance has a scaled inverse chi-squared prior, as genes have in limma (Smyth
2004). The prior's centre depends on where the item lies, since people agree more at the ends of a
scale. Everything is fitted by likelihood, which a rule that stops at a small error does not bias.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from scoring.statistics.results import Floats

# Candidates for the prior's weight, in ratings, and how likely each is beforehand.
WEIGHTS = np.array([3, 4, 6, 9, 14, 22, 40.0])
WEIGHT_PRIOR = -0.5 * (np.log(WEIGHTS / 8) / 0.8) ** 2


@dataclass(frozen=True)
class ItemNoise:
    level: float  # the log variance at the ends of the scale
    bulge: float  # how much higher that is in the middle
    weight: float = 8.0

    def expected(self, middleness: Floats) -> Floats:
        """`middleness` is 0 at the ends of the scale and 1 in its middle."""
        return np.exp(self.level + self.bulge * middleness)

    def variance(self, middleness: Floats, squares: Floats, df: Floats) -> Floats:
        return (self.weight * self.expected(middleness) + squares) / (self.weight + df)

    def improved(self, middleness: Floats, squares: Floats, df: Floats) -> "ItemNoise":
        """One step of Fisher scoring, given each item's sum of squares and degrees of freedom."""
        weight, prior = self.weight, self.weight * self.expected(middleness)
        score = (weight - (weight + df) * prior / (prior + squares)) / 2
        information = weight * df / (weight + df + 2) / 2
        design = np.stack([np.ones_like(middleness), middleness])
        # The bulge has a standard normal prior, and the level's step is damped.
        step = np.linalg.solve(
            (design * information) @ design.T + np.eye(2), design @ score - [0, self.bulge]
        ).clip(-1, 1)
        moved = ItemNoise(self.level + step[0], self.bulge + step[1])
        expected = moved.expected(middleness)
        evidence = WEIGHT_PRIOR + [_log_likelihood(w, w * expected, squares, df) for w in WEIGHTS]
        chance = np.exp(evidence - evidence.max())
        return ItemNoise(moved.level, moved.bulge, float(chance.sum() / (chance / WEIGHTS).sum()))


def _log_likelihood(weight: float, prior: Floats, squares: Floats, df: Floats) -> float:
    after = (weight + df) / 2
    terms = gammaln(after) - after * np.log(prior + squares) + weight / 2 * np.log(prior)
    return float(terms.sum() - len(df) * gammaln(weight / 2))
