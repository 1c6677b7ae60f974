"""Every word of a pair's first text against every word of its second, for many pairs at once.

A *token* is one word in one text, and a *cell* is two tokens from opposite sides of a pair.
Both are numbered through the whole batch, so that NumPy does the work of the nested loops.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

import numpy as np

from howalike.language.ragged import Ints, Ragged, spans
from scoring.measures.interface import Floats, Pair, Scores, join_scores

# Bounds a grid's memory; a pair that is larger by itself gets a grid of its own.
MAX_CELLS = 400_000
CHARACTERS_A_WORD = 5

T = TypeVar("T", bound=Hashable)


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """The quotient, or 0 where there is nothing to divide by."""
    return numerator / np.where(denominator > 0, denominator, np.inf)


def number(rows: Iterable[Iterable[T]]) -> tuple[list[T], Ragged]:
    """The distinct values, and the rows with each value replaced by its place among them."""
    numbers: dict[T, int] = defaultdict(count().__next__)
    numbered = Ragged.from_rows(map(numbers.__getitem__, row) for row in rows)
    return list(numbers), numbered


def by_parts(pairs: Sequence[Pair], compute: Callable[[list[str]], Scores]) -> Scores:
    """Run `compute` on a grid's worth of texts at a time."""
    return join_scores([compute(texts) for texts in _parts(pairs)])


def _parts(pairs: Sequence[Pair]) -> Iterator[list[str]]:
    texts: list[str] = []
    cells = 0
    for pair in pairs:
        cells += len(pair[0]) * len(pair[1]) // CHARACTERS_A_WORD**2
        if cells > MAX_CELLS and texts:
            yield texts
            texts, cells = [], len(pair[0]) * len(pair[1]) // CHARACTERS_A_WORD**2
        texts += pair
    yield texts


class Tokens:
    def __init__(self, texts: Iterable[Iterable[str]]) -> None:
        """`texts` holds the words of pair 0's two texts, then of pair 1's, and so on."""
        self.vocabulary, self.rows = number(texts)
        self.word = self.rows.values  # each token's place in the vocabulary
        self.text = self.rows.owners()
        self.pair = self.text // 2
        self.is_first = self.text % 2 == 0

    def each_token(self, value_of: Callable[[str], float]) -> Floats:
        return np.fromiter(map(value_of, self.vocabulary), float)[self.word]

    def text_sums(self, values: Floats) -> Floats:
        """Sum tokens' values: row 0 for the first texts and row 1 for the second."""
        sums = np.bincount(self.text, values, len(self.rows)).astype(float)
        return sums.reshape(-1, 2).T

    def pair_sums(self, values: Floats) -> Floats:
        first, second = self.text_sums(values)
        total: Floats = first + second
        return total


class Grid(Tokens):
    def __init__(self, texts: Iterable[Iterable[str]]) -> None:
        super().__init__(texts)
        opposite = self.text ^ 1
        starts = self.rows.starts[opposite]
        widths = np.diff(self.rows.starts)[opposite] * self.is_first
        self.left = np.repeat(np.arange(len(self.word)), widths)  # each cell's two tokens
        self.right = spans(starts, widths)
        self.same_word = self.word[self.left] == self.word[self.right]
        self._cell_base = np.cumsum(widths) - widths - starts

    def cell(self, token: int, other: int) -> int:
        return int(self._cell_base[min(token, other)]) + max(token, other)

    def cell_maxima(self, cells: Ints, values: Floats | float) -> Floats:
        """The highest of the values given for each cell; 0 where there is none."""
        maxima = np.zeros(len(self.left))
        np.maximum.at(maxima, cells, values)
        return maxima

    def token_maxima(self, values: Floats) -> Floats:
        """The highest value in each token's cells; 0 where there is none."""
        maxima = np.zeros(len(self.word))
        np.maximum.at(maxima, self.left, values)
        np.maximum.at(maxima, self.right, values)
        return maxima

    def best_matches(self, similarity: Floats) -> tuple[Floats, Ints]:
        """Each token's highest similarity, and the earliest token that has it (else itself)."""
        best = self.token_maxima(similarity)
        match = np.full(len(best), len(best))
        for own, other in (self.left, self.right), (self.right, self.left):
            wins = similarity == best[own]
            np.minimum.at(match, own[wins], other[wins])
        return best, np.where(best > 0, match, np.arange(len(best)))

    def shared(self, features: Ragged, rows: Ints | None = None) -> tuple[Ints, Ints, Ints]:
        """Find each feature that a cell's two tokens have in common.

        `rows` gives each token's row of `features`; by default there is a row for each word.
        Returns the cell, and the feature's index in `features.values` for either token.
        """
        entries = Ragged(features.starts, np.arange(len(features.values)))
        token, entry = entries.gather(self.word if rows is None else rows)
        key = self.pair[token] * (features.values.max(initial=0) + 1) + features.values[entry]
        left, right = np.flatnonzero(self.is_first[token]), np.flatnonzero(~self.is_first[token])
        left, right = left[np.argsort(key[left])], right[np.argsort(key[right])]
        begin = np.searchsorted(key[right], key[left])
        counts = np.searchsorted(key[right], key[left], "right") - begin
        left, right = np.repeat(left, counts), right[spans(begin, counts)]
        return self._cell_base[token[left]] + token[right], entry[left], entry[right]

    def sharing(self, features: Ragged) -> Floats:
        """1 in each cell whose words share a feature, given a row of features for each word."""
        return self.cell_maxima(self.shared(features)[0], 1)
