"""Pairs spread evenly over the distance between the swapped words, at constant word overlap.

Pairs come in blocks, one from each band of distance, whose sentences have the same number of
different words and so exactly the same overlap. A block of another length is used only when one
length runs out, so overlap never says anything about the band.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from generator.lexicon import FuzzyLexicon
from generator.pairing.method import Source
from generator.pairing.pool import Pool
from generator.pairs import GRADED_LEVELS, Pair
from howalike.language.tokens import word_overlap, words

# The five bands' width, as a share of the lexicon's widest scale. The last band is open-ended.
BAND_WIDTH = 0.15
# Lengths to start from, so that seeds do not all share the commonest one.
STARTING_LENGTHS = 6


def distance_bands(lexicon: FuzzyLexicon) -> dict[str, tuple[float, float]]:
    means = [[entry.mean for entry in entries] for entries in lexicon.categories.values()]
    width = round(BAND_WIDTH * max(max(scale) - min(scale) for scale in means), 1)
    edges = [*(round(width * step, 1) for step in range(len(GRADED_LEVELS))), math.inf]
    return dict(zip(GRADED_LEVELS, pairwise(edges), strict=True))


def spread(count: int) -> dict[str, int]:
    """Equal numbers for each band; a remainder goes to the ends first."""
    order = (0, 4, 2, 1, 3)
    return {GRADED_LEVELS[band]: len(range(at, count, 5)) for at, band in enumerate(order)}


def draw_graded(
    pool: Pool, lexicon: FuzzyLexicon, wanted: Mapping[str, int], like: str | None = None
) -> list[Pair]:
    """As many of the `wanted` pairs as the pool holds, with the overlap of `like` if given."""
    by_length: dict[int, list[Source]] = {}
    for source in pool:
        by_length.setdefault(_length(source.sentence.text), []).append(source)
    commonest = sorted(by_length, key=lambda length: -len(by_length[length]))[:STARTING_LENGTHS]
    start = _length(like) if like else pool.rng.choice(commonest or [0])
    bands, missing = distance_bands(lexicon), dict(wanted)
    pairs: list[Pair] = []
    for length in sorted(by_length, key=lambda length: (abs(length - start), -length)):
        levels = [level for level, count in missing.items() if count]
        options = {
            level: _options(pool, by_length[length], level, bands[level]) for level in levels
        }
        while block := _block(pool, [options[level] for level in levels if missing[level]]):
            for pair in block:
                pool.taken.add(pair.text1)
                missing[pair.level] -= 1
            pairs += block
    return sorted(pairs, key=lambda pair: pair.level)


def _length(text: str) -> int:
    return len(set(words(text)))


def _options(
    pool: Pool, sources: Sequence[Source], level: str, band: tuple[float, float]
) -> list[Pair]:
    found = (
        next(filter(_changes_only_its_swaps, source.alterations(level, pool.rng, band)), None)
        for source in sources
    )
    return list(filter(None, found))


def _changes_only_its_swaps(pair: Pair) -> bool:
    """A changed article, or a swapped word that occurs twice, would alter the overlap."""
    length, swaps = _length(pair.text1), len(pair.swaps)
    return word_overlap(pair.text1, pair.text2) == (length - swaps) / (length + swaps)


def _block(pool: Pool, options: Sequence[Sequence[Pair]]) -> list[Pair]:
    """One pair from each list, of different sentences; the scarcest band chooses first."""
    block: list[Pair] = []
    for band in sorted(options, key=len):
        used = {pair.text1 for pair in block}
        free = (pair for pair in band if pair.text1 not in pool.taken and pair.text1 not in used)
        if (pair := next(free, None)) is None:
            return []
        block.append(pair)
    return block
