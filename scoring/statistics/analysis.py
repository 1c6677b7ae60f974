"""The one analysis of a set of ratings, wherever they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from howalike.progress import Progress, silent
from scoring.statistics.groups import MARGIN, compare_groups
from scoring.statistics.items import summarise_items
from scoring.statistics.ratings import Ratings
from scoring.statistics.reliability import summarise_reliability
from scoring.statistics.results import Floats, Undefined, attempt, to_json


@dataclass(frozen=True)
class Analysis:
    everything: Ratings
    ratings: Ratings  # without the excluded ones
    summary: dict[str, Any]  # plain JSON
    items: dict[str, Floats]  # columns, in the order of `ratings.item_names`

    def item_columns(self, names: Sequence[str]) -> dict[str, Any]:
        """The columns for the items `names`, rated or not, with NaN for what is undefined."""
        places = self.ratings.places_of(names)
        columns = {name: np.append(values, np.nan)[places] for name, values in self.items.items()}
        return columns | {"n": np.nan_to_num(columns["n"]).astype(int)}

    def alternatives(self, names: Sequence[str]) -> dict[str, Floats]:
        """Other summaries of the items' ratings than the plain mean, to correlate measures with."""
        if len(self.ratings) == len(self.everything):
            return {}
        means = np.append(self.everything.item_means, np.nan)
        return {"with_excluded": means[self.everything.places_of(names)]}


def analyse(
    everything: Ratings, margin: float = MARGIN, seed: int = 0, progress: Progress = silent
) -> Analysis:
    """Analyse the ratings that are not excluded, and for comparison all of them."""
    ratings = everything.included()
    progress(0, "Measuring agreement")
    summary = _summarise(ratings, margin, seed)
    summary["excluded_raters"] = len(everything.rater_names) - len(ratings.rater_names)
    summary["excluded_ratings"] = len(everything) - len(ratings)
    if len(ratings) < len(everything):
        progress(0.3, "Measuring agreement with the excluded raters")
        summary["with_excluded"] = _summarise(everything, margin, seed)
    return Analysis(
        everything, ratings, to_json(summary | {"seed": seed}), summarise_items(ratings)
    )


def _summarise(ratings: Ratings, margin: float, seed: int) -> dict[str, Any]:
    counts, none = ratings.item_counts, Undefined("there are no ratings")
    return {
        "ratings": len(ratings),
        "items": len(ratings.item_names),
        "raters": len(ratings.rater_names),
        "mean": ratings.value.mean() if len(ratings) else none,
        "ratings_per_item": (
            {"least": int(counts.min()), "median": np.median(counts), "most": int(counts.max())}
            if len(ratings)
            else none
        ),
        "reliability": summarise_reliability(ratings, seed),
        "groups": attempt(compare_groups, ratings, margin),
    }
