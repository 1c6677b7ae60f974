"""How each rater compares with the rest."""

from typing import Any

import numpy as np

from scoring.statistics.ratings import Ratings


def summarise_raters(ratings: Ratings) -> dict[str, Any]:
    """Regress each rater on the mean of the other raters who are not excluded.

    `agreement` is Pearson's r, `offset` the mean gap, `scale_use` the slope and `noise` the SD
    about the line. NaN marks what is undefined, and `note` says why.
    """
    item, rater, total = ratings.item, ratings.rater, ratings.by_rater
    counted = ~ratings.excluded
    others = ratings.by_item(counted)[item] - counted
    shared = others > 0
    own = ratings.value * counted
    rest = (ratings.by_item(own)[item] - own) / np.maximum(others, 1)
    count = total(shared)
    means = [total(values * shared) / np.maximum(count, 1) for values in (rest, ratings.value)]
    x, y = (rest - means[0][rater]) * shared, (ratings.value - means[1][rater]) * shared
    xx, xy, yy = total(x * x), total(x * y), total(y * y)

    gaps = {
        "nobody else rated their items": count == 0,
        "they share fewer than three items with others": count < 3,
        "the others gave all their items the same mean": xx < 1e-18,
        "they gave every item the same rating": yy < 1e-18,
    }
    xx = np.where((count < 3) | (xx < 1e-18), np.nan, xx)
    notes = np.select(list(gaps.values()), [f"Undefined: {why}." for why in gaps], "")
    return {
        "n": ratings.rater_counts.astype(int),
        "mean": ratings.rater_means,
        "agreement": np.clip(xy / np.sqrt(xx * np.where(yy < 1e-18, np.nan, yy)), -1, 1),
        "offset": np.where(count > 0, means[1] - means[0], np.nan),
        "scale_use": xy / xx,
        "noise": np.sqrt(np.maximum(yy - xy**2 / xx, 0) / np.maximum(count - 2, 1)),
        "note": notes,
    }
