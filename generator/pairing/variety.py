"""Choose pairs so that a dataset repeats its words and categories as little as it can."""

from collections import Counter
from collections.abc import Iterator, Sequence

from generator.pairs import Pair

# How many more sentences are considered for each pair, and how many alterations of each.
SPARE_SENTENCES, ALTERATIONS = 2, 3
# Choosing takes the square of their number, and a large dataset needs most sentences anyway.
MOST_CHOSEN = 100
CATEGORY_WEIGHT = 0.5


class Variety:
    def __init__(self) -> None:
        self._used: Counter[tuple[str, ...]] = Counter()

    def pick(self, options: list[Sequence[Pair]], count: int) -> Iterator[Pair]:
        """`count` pairs, each from another list of `options`; the earliest wins a tie."""
        for _ in range(min(count, len(options))):
            best = [min(pairs, key=self._repeats) for pairs in options]
            pair = min(best, key=self._repeats)
            del options[best.index(pair)]
            for swap in pair.swaps:
                self._used.update([swap[:2], (swap.old,), (swap.new,), ("", swap.category)])
            yield pair

    def _repeats(self, pair: Pair) -> float:
        used = self._used
        return sum(
            used[swap[:2]]
            + used[swap.old,]
            + used[swap.new,]
            + CATEGORY_WEIGHT * used["", swap.category]
            for swap in pair.swaps
        )
