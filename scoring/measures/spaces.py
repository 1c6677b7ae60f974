"""Texts as weighted sums of their words' vectors."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from howalike.language.ragged import Ragged
from scoring.measures.grid import ratio
from scoring.measures.interface import Floats


def count_matrix(texts: Iterable[Iterable[str]]) -> tuple[list[str], sparse.csr_array]:
    """The distinct words, and how often each text (a row) has each of them (a column)."""
    columns: dict[str, int] = defaultdict(count().__next__)
    rows = Ragged.from_rows(list(map(columns.__getitem__, text)) for text in texts)
    counts = sparse.csr_array(
        (np.ones(len(rows.values)), rows.values, rows.starts), shape=(len(rows), len(columns))
    )
    counts.sum_duplicates()
    return list(columns), counts


def text_cosines(
    texts: Iterable[Iterable[str]],
    row_of: Callable[[str], int | None],
    vectors: NDArray[np.float32],
    weight_of: Callable[[str], float],
) -> Floats:
    """The cosine of texts 0 and 1, 2 and 3, and so on.

    Each word adds its unit vector times log(1 + count) times its weight. A word with no row in
    `vectors` has an axis of its own.
    """
    words, counts = count_matrix(texts)
    weighted = counts.log1p() @ sparse.diags_array(np.fromiter(map(weight_of, words), float))
    rows = [row_of(word) for word in words]
    inside = np.array([row is not None for row in rows], bool)
    chosen = vectors[[row for row in rows if row is not None]].astype(float)
    dense = weighted[:, inside] @ ratio(chosen, np.linalg.norm(chosen, axis=1, keepdims=True))
    outside = weighted[:, ~inside]

    def dot(one: int, other: int) -> Floats:
        products: Floats = np.einsum("ij,ij->i", dense[one::2], dense[other::2])
        products += (outside[one::2] * outside[other::2]).sum(axis=1)
        return products

    return np.clip(ratio(dot(0, 1), np.sqrt(dot(0, 0) * dot(1, 1))), -1, 1)
