"""Which words a measure knows, and what becomes of a pair in which it knows none."""

from collections.abc import Callable, Sequence

import numpy as np

from howalike.language.frequencies import brown_counts, stop_words
from howalike.language.terms import terms
from howalike.language.wordnet import WordNet
from scoring.measures.interface import Floats, Pair, Scores

# WordNet leaves out words such as "would" and "upon", which are all common.
COMMON_COUNT = 10


def is_english(word: str, wordnet: WordNet) -> bool:
    """Whether it is a number, a common word or one of WordNet's."""
    return (
        word[0].isdigit()
        or word in stop_words()
        or brown_counts().get(word, 0) >= COMMON_COUNT
        or bool(wordnet.base_forms(word))
    )


def with_coverage(
    values: Floats, pairs: Sequence[Pair], knows: Callable[[str], bool], note: str = ""
) -> Scores:
    """Add each pair's coverage. A pair gets no score if one of its texts has no known word."""
    texts = [terms(text) for pair in pairs for text in pair]
    known = set(filter(knows, set().union(*texts)))
    counts = np.array([len(known.intersection(text)) for text in texts]).reshape(-1, 2)
    totals = np.array([len(set(text)) for text in texts]).reshape(-1, 2).sum(axis=1)
    coverage = counts.sum(axis=1) / np.maximum(totals, 1)
    return Scores(np.where(counts.all(axis=1), values, np.nan), coverage, note)
