"""Which words a measure knows, and what becomes of a pair in which it knows none."""

from collections.abc import Callable

import numpy as np

from howalike.language.frequencies import brown_counts, stop_words
from howalike.language.wordnet import WordNet
from scoring.measures.grid import Tokens, ratio
from scoring.measures.interface import Floats, Scores

# WordNet leaves out words such as "would" and "upon", which are all common.
COMMON_COUNT = 10


def is_english(word: str, wordnet: WordNet) -> bool:
    """Whether it is a number, a common word or one of WordNet's."""
    return (
        word[0].isdigit()
        or word in stop_words()
        or brown_counts().get(word, 0) >= COMMON_COUNT
        or word in wordnet
    )


def with_coverage(values: Floats, tokens: Tokens, knows: Callable[[str], bool]) -> Scores:
    """Add each pair's coverage. A pair gets no score if one of its texts has no known word."""
    known = tokens.text_sums(tokens.each_token(knows))
    coverage = ratio(known.sum(axis=0), tokens.pair_sums(np.ones(len(tokens.word))))
    return Scores(np.where(known.all(axis=0), values, np.nan), coverage)
