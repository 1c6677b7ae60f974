"""Files of individual ratings, read into arrays."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass
class Ratings:
    """One entry a rating in the four arrays. `participant` and `item` index the lists."""

    participants: list[str]
    groups: list[str]  # one a participant, in lower case; "" where the file names none
    items: list[str]
    texts: list[tuple[str, str]] | None  # one an item, where the file has them
    participant: NDArray[np.int32]
    item: NDArray[np.int32]
    rating: NDArray[np.float64]
    excluded: NDArray[np.bool_]
    source: str = "long"  # long, wide, mturk, crowdflower or qualtrics
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.rating)


def read_ratings(path: str | Path) -> Ratings:
    """Read ratings in long or wide form, or a platform's result file, on the file's own scale.

    Excluded ratings are read too, and flagged. Rows without a rating are left out, with a note.
    """
    from howalike.tables.rating_forms import read_any_form

    return read_any_form(path)
