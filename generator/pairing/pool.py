"""A corpus's source sentences in a seeded order, read only as far as they are needed."""

from collections.abc import Iterable, Iterator
from random import Random

from generator.corpus.index import CorpusIndex
from generator.pairing.method import Method, Source
from generator.pairing.offensive import is_offensive
from generator.pairing.recipe import Recipe
from howalike.language.tokens import words
from howalike.progress import Progress


class Pool:
    def __init__(
        self,
        index: CorpusIndex,
        method: Method,
        recipe: Recipe,
        avoid: Iterable[str],
        progress: Progress,
    ) -> None:
        self.rng = Random(recipe.seed)
        self.taken: set[str] = set()
        self._sources: list[Source] = []
        self._unread = self._read(index, method, recipe, avoid, progress)

    def __iter__(self) -> Iterator[Source]:
        """The sources that no pair has taken."""
        at = 0
        while True:
            if at == len(self._sources):
                if (source := next(self._unread, None)) is None:
                    return
                self._sources.append(source)
            if self._sources[at].sentence.text not in self.taken:
                yield self._sources[at]
            at += 1

    def _read(
        self,
        index: CorpusIndex,
        method: Method,
        recipe: Recipe,
        avoid: Iterable[str],
        progress: Progress,
    ) -> Iterator[Source]:
        numbers = method.candidates()
        self.rng.shuffle(numbers)
        # Books repeat sentences, with other punctuation and capitals.
        seen = {" ".join(words(text)) for text in avoid}
        for done, number in enumerate(numbers):
            if done % 500 == 0:
                progress(done / len(numbers), "Choosing sentences")
            source = method.read(index[number])
            if source is None:
                continue
            wording = " ".join(words(source.sentence.text))
            if wording not in seen and (recipe.keep_offensive or not is_offensive(wording)):
                seen.add(wording)
                yield source
