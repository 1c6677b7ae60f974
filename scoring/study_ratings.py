"""A study's stored ratings, as the arrays that statistics work on."""

import numpy as np

from annotation.models import Study
from annotation.results import rating_chunks
from scoring.statistics.ratings import Ratings


def load_ratings(study: Study) -> Ratings:
    """Under the names that an export gives them, so that its analysis is the same."""
    rows = np.concatenate([np.empty((0, 3)), *map(np.array, rating_chunks(study))])
    # Read after the ratings, so that everyone who has rated is here unless erased meanwhile.
    people = study.participants.order_by("pk").values_list("pk", "pseudonym", "group", "excluded")
    person_ids, names, groups, excluded = list(zip(*people, strict=True)) or [()] * 4
    rows = rows[np.isin(rows[:, 0], person_ids)]
    item_ids, keys = zip(*study.dataset.items.order_by("pk").values_list("pk", "key"), strict=True)
    rater, item = np.searchsorted(person_ids, rows[:, 0]), np.searchsorted(item_ids, rows[:, 1])
    flags = np.array(excluded, dtype=bool)[rater]
    return Ratings.from_indices(rater, item, rows[:, 2], names, groups, keys, flags)
