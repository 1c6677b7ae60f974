"""WordNet as arrays that load in milliseconds. A synset is a number from 0."""

import json
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from pathlib import Path

from howalike.cache import cached_folder
from howalike.language.ragged import Ints, Ragged, load_array
from howalike.progress import Progress, silent

PARTS_OF_SPEECH = "nvar"
# WordNet's rules of detachment (morphy(7WN)), with NLTK's addition of -ves.
SUFFIXES = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in SUFFIXES.items()}


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.depth: Ints = load_array(folder, "depth")  # links on the longest path to a root
        self.descendants: Ints = load_array(folder, "descendants")  # how many, itself not counted
        self._pos: Ints = load_array(folder, "pos")
        self._senses = Ragged.load(folder, "senses")
        self._sense_counts = Ragged.load(folder, "sense_counts")
        self._exceptions = json.loads((folder / "exceptions.json").read_bytes())
        self.relation: Callable[[str], Ragged] = cache(lambda name: Ragged.load(folder, name))
        self._entries = lru_cache(200_000)(self._find_entries)
        self.stem = lru_cache(200_000)(self._stem)

    def __len__(self) -> int:
        return len(self.depth)

    def senses(self, word: str, pos: str = PARTS_OF_SPEECH) -> list[int]:
        """The synsets of a word in any inflection; in each part of speech, the commonest first."""
        return [s for _, row in self._entries(word, pos) for s in self._senses[row]]

    def sense_counts(self, word: str, pos: str = PARTS_OF_SPEECH) -> list[int]:
        """How often WordNet's tagged texts use the word in each of its `senses`."""
        return [n for _, row in self._entries(word, pos) for n in self._sense_counts[row]]

    def base_forms(self, word: str, pos: str = PARTS_OF_SPEECH) -> list[str]:
        return list(dict.fromkeys(form for form, _ in self._entries(word, pos)))

    def _stem(self, word: str) -> str:
        """The word's commonest base form, or itself if WordNet has none."""
        counts = Counter[str]()
        for form, row in self._entries(word, PARTS_OF_SPEECH):
            counts[form] += sum(self._sense_counts[row])
        return max(counts, key=lambda form: (counts[form], form != word), default=word)

    def pos(self, synset: int) -> str:
        return PARTS_OF_SPEECH[self._pos[synset]]

    def lemmas(self, synset: int) -> list[str]:
        """The synset's words as WordNet spells them, with underscores for spaces."""
        return self._lemma_lines[synset].split()

    def definition(self, synset: int) -> str:
        return self._gloss_lines[synset].split("\t")[0]

    def examples(self, synset: int) -> list[str]:
        return self._gloss_lines[synset].split("\t")[1:]

    def related(self, synset: int, name: str) -> list[int]:
        """The synsets that one of `wordnet_files.RELATIONS` leads to."""
        return self.relation(name)[synset]

    def ancestors(self, synset: int) -> dict[int, int]:
        """The fewest links up to each hypernym; 0 to the synset itself."""
        distances = self.related(synset, "ancestor_distance")
        return dict(zip(self.related(synset, "ancestor"), distances, strict=True))

    def _find_entries(self, word: str, parts: str) -> tuple[tuple[str, int], ...]:
        word = word.lower().replace(" ", "_")
        entries = []
        for pos in parts:
            rows = self._rows[pos]
            forms = self._exceptions[pos].get(word) or [
                word[: -len(old)] + new for old, new in RULES[pos] if word.endswith(old)
            ]
            entries += [(f, rows[f]) for f in dict.fromkeys([word, *forms]) if f in rows]
        return tuple(entries)

    @cached_property
    def _rows(self) -> dict[str, dict[str, int]]:
        rows, start = {}, 0
        for pos, line in zip(PARTS_OF_SPEECH, self._lines("index"), strict=True):
            forms = line.split()
            rows[pos] = dict(zip(forms, range(start, start + len(forms)), strict=True))
            start += len(forms)
        return rows

    @cached_property
    def _lemma_lines(self) -> list[str]:
        return self._lines("lemmas")

    @cached_property
    def _gloss_lines(self) -> list[str]:
        return self._lines("glosses")

    def _lines(self, name: str) -> list[str]:
        return (self.folder / f"{name}.txt").read_text("utf-8").split("\n")


_open = cache(WordNet)


def load_wordnet(progress: Progress = silent) -> WordNet:
    """WordNet, indexed the first time that it is wanted."""

    def build(folder: Path) -> None:
        from howalike.language.wordnet_files import write_index

        write_index(folder, progress)

    return _open(cached_folder("wordnet-index-1", build))
