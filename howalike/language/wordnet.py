"""WordNet as arrays that load in milliseconds. A synset is a number from 0."""

import json
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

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
ENDINGS = {pos: tuple(old for old, _ in rules) for pos, rules in RULES.items()}


class Entry(NamedTuple):
    """A base form in one part of speech."""

    form: str
    pos: str
    senses: list[int]
    counts: list[int]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.depth: Ints = load_array(folder, "depth")  # links on the longest path to a root
        self.descendants: Ints = load_array(folder, "descendants")  # how many, itself not counted
        self._pos: Ints = load_array(folder, "pos")
        senses, counts = Ragged.load(folder, "senses"), Ragged.load(folder, "sense_counts")
        # A memoryview slices several times faster than an array does.
        self._sense_table = senses.starts.data, senses.values.data, counts.values.data
        self._exceptions = json.loads((folder / "exceptions.json").read_bytes())
        self.relation: Callable[[str], Ragged] = cache(lambda name: Ragged.load(folder, name))
        self.entries = lru_cache(200_000)(self._find_entries)
        self.stem = lru_cache(200_000)(self._stem)

    def __len__(self) -> int:
        return len(self.depth)

    def senses(self, word: str, pos: str = PARTS_OF_SPEECH) -> list[int]:
        """The synsets of a word in any inflection; in each part of speech, the commonest first."""
        return [s for entry in self.entries(word) if entry.pos in pos for s in entry.senses]

    def sense_counts(self, word: str, pos: str = PARTS_OF_SPEECH) -> list[int]:
        """How often WordNet's tagged texts use the word in each of its `senses`."""
        return [n for entry in self.entries(word) if entry.pos in pos for n in entry.counts]

    def base_forms(self, word: str, pos: str = PARTS_OF_SPEECH) -> list[str]:
        return list(dict.fromkeys(entry.form for entry in self.entries(word) if entry.pos in pos))

    def _stem(self, word: str) -> str:
        """The word's commonest base form, or itself if WordNet has none."""
        counts: dict[str, int] = {}
        for entry in self.entries(word):
            counts[entry.form] = counts.get(entry.form, 0) + sum(entry.counts)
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

    def _find_entries(self, word: str) -> list[Entry]:
        word = word.lower().replace(" ", "_")
        starts, senses, counts = self._sense_table
        entries = []
        for pos, rows in self._rows.items():
            bases = self._exceptions[pos].get(word, ())
            if not bases and word.endswith(ENDINGS[pos]):
                bases = [word[: -len(old)] + new for old, new in RULES[pos] if word.endswith(old)]
            for form in dict.fromkeys([word, *bases]) if bases else [word]:
                if (row := rows.get(form)) is not None:
                    span = slice(starts[row], starts[row + 1])
                    entries.append(Entry(form, pos, senses[span].tolist(), counts[span].tolist()))
        return entries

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
