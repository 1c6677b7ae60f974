"""A FAST-style measure: STASIS that knows how far apart fuzzy words are.

Chandran et al. (2013) describe FAST. The formulas here are ours; docs/measures.md lists them.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from generator.lexicon import FuzzyLexicon, shipped_lexicon
from howalike.language.ragged import Ints
from howalike.language.wordnet import load_wordnet
from scoring.measures.coverage import is_english, with_coverage
from scoring.measures.fuzzy_reading import Grade, Reader
from scoring.measures.grid import Grid, by_parts, number
from scoring.measures.interface import Floats, Options, Pair, Scores
from scoring.measures.stasis import Comparison
from scoring.measures.word_links import SAME_STEM, SYNONYM, WordLinks

# The share of two words' similarity that opposite qualifiers take away, and that a denial does.
QUALIFIER_EFFECT = 0.5
DENIAL_EFFECT = 0.5
# Each full conflict multiplies the score by exp(−this) ...
CONFLICT_EFFECT = 0.25
# ... in texts of up to this many words. In longer ones it counts for less.
SENTENCE_LENGTH = 25


def score(pairs: Sequence[Pair], options: Options) -> Scores:
    reader, wordnet = reader_for(options), load_wordnet()
    return with_coverage(
        by_parts(pairs, lambda texts: FuzzyComparison(texts, reader).scores()),
        pairs,
        lambda word: word in reader.vocabulary or is_english(word, wordnet),
    )


def reader_for(options: Options) -> Reader:
    return _reader(options.lexicon or shipped_lexicon())


@lru_cache(maxsize=4)
def _reader(lexicon: FuzzyLexicon) -> Reader:
    return Reader(lexicon)


class FuzzyComparison(Comparison):
    def __init__(self, texts: list[str], reader: Reader) -> None:
        readings = [reader.read(text) for text in texts]
        self.words = [word for reading in readings for word in reading]
        grid = Grid([[word.term for word in reading] for reading in readings])

        links = WordLinks(grid)
        related = links.similarity()
        cell, height = _crossings(grid, [word.grades for word in self.words])
        related[cell] = (grid.cell_maxima(cell, height) * np.maximum(grid.same_word, SAME_STEM))[
            cell
        ]
        opposite = (links.linked("antonym") > 0) & (related < SYNONYM)
        opposite[cell] = False
        related[opposite] = SYNONYM

        cell, height = _crossings(grid, [word.qualities() for word in self.words])
        differs = grid.cell_maxima(cell, 1 - height)
        # An antonym is a denied synonym, so "not wrong" meets "right".
        denial = np.array([word.denial for word in self.words], float)
        denied = np.abs(np.abs(denial[grid.left] - denial[grid.right]) - opposite)

        similarity = related * (1 - QUALIFIER_EFFECT * differs) * (1 - DENIAL_EFFECT * denied)
        super().__init__(grid, similarity, np.array([word.position for word in self.words], int))
        # How much worse a word's best match is once those that say something else are set aside.
        agreeing = related * (1 - np.maximum(differs, denied))
        self.conflict = grid.token_maxima(related) - grid.token_maxima(agreeing)

    def consistency(self) -> Floats:
        """1 where the texts contradict each other nowhere, and less for each conflict."""
        length = self.grid.pair_sums(np.ones(len(self.words))) / 2
        conflicts = self.grid.pair_sums(self.conflict) / 2 / np.maximum(length / SENTENCE_LENGTH, 1)
        factor: Floats = np.exp(-CONFLICT_EFFECT * conflicts)
        return factor

    def scores(self) -> Floats:
        return super().scores() * self.consistency()


def _crossings(grid: Grid, grades: Sequence[Sequence[Grade]]) -> tuple[Ints, Floats]:
    """For each category that a cell's tokens share: the cell, and how high their sets cross."""
    categories = number([grade.category for grade in row] for row in grades)
    value = np.array([grade.value for row in grades for grade in row])
    spread = np.array([grade.spread for row in grades for grade in row])
    cell, left, right = grid.shared(categories, np.arange(len(grades)))
    distance = (value[left] - value[right]) / (spread[left] + spread[right])
    return cell, np.exp(-0.5 * distance**2)
