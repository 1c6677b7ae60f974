"""Draw a dataset's pairs. No source sentence serves twice."""

from collections.abc import Iterable
from itertools import islice

from generator.corpus.index import CorpusIndex
from generator.lexicon import FuzzyLexicon
from generator.pairing.method import Source
from generator.pairing.paper import PaperMethod
from generator.pairing.pool import Pool
from generator.pairing.recipe import Recipe
from generator.pairs import Pair, join_categories
from howalike.errors import InputError
from howalike.progress import Progress, silent


def generate_pairs(
    index: CorpusIndex,
    lexicon: FuzzyLexicon,
    recipe: Recipe,
    avoid: Iterable[str] = (),
    progress: Progress = silent,
) -> list[Pair]:
    """The same arguments give the same pairs. Sentences in `avoid` are not used."""
    pool = Pool(index, PaperMethod(index, lexicon, recipe), recipe, avoid, progress)
    medium = _draw_altered(pool, "medium", recipe.medium)
    high = _draw_altered(pool, "high", recipe.high)
    unrelated = list(islice(pool, 2 * recipe.low))
    pairs = high + medium + list(map(_low_pair, unrelated[::2], unrelated[1::2]))
    if len(pairs) < recipe.total:
        pool.taken.clear()
        raise InputError(
            f"The corpus holds {sum(1 for _ in pool):,} sentences of at most {recipe.max_length} "
            f"words with {recipe.fuzzy_words} fuzzy words, but these pairs need "
            f"{recipe.total + recipe.low:,}."
        )
    return pairs


def _draw_altered(pool: Pool, level: str, count: int) -> list[Pair]:
    found = (next(source.alterations(level, pool.rng), None) for source in pool)
    pairs = list(islice(filter(None, found), count))
    pool.taken.update(pair.text1 for pair in pairs)
    return pairs


def _low_pair(first: Source, second: Source) -> Pair:
    books = "; ".join(dict.fromkeys([first.sentence.book, second.sentence.book]))
    category = join_categories(first.categories | second.categories)
    return Pair(first.sentence.text, second.sentence.text, "low", category, books)
