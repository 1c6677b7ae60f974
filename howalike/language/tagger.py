"""NLTK's averaged perceptron tagger, run over many sentences at once.

It uses NLTK's weights and features. Tagging is greedy from left to right, so each step tags the
n-th token of every sentence in one array operation.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from howalike.language.corpora import resource_path

PADDING = ["-START-", "-START2-", "-END-", "-END2-"]
TREEBANK_SPELLING = str.maketrans({'"': "``", "“": "``", "”": "''", "’": "'", "‘": "`", "—": "--"})
# The features that a neighbour at each offset contributes, from its normalised form.
CONTEXT = [
    (0, "i word", None),
    (-1, "i-1 word", None),
    (-1, "i-1 suffix", -3),
    (-2, "i-2 word", None),
    (1, "i+1 word", None),
    (1, "i+1 suffix", -3),
    (2, "i+2 word", None),
]
# Longer runs are lists or tables, and would cost a step a token.
LONGEST_TAGGED = 300


class Tagger:
    def __init__(self) -> None:
        weights: dict[str, dict[str, float]] = _load("weights")
        # NLTK breaks a tie by the last tag in the alphabet, and argmax by the first column.
        self.tags: list[str] = sorted(_load("classes"), reverse=True)
        column = {tag: number for number, tag in enumerate(self.tags)}
        self._certain = {word: column[tag] for word, tag in _load("tagdict").items()}
        # Row 0 stays zero, for features that the model never saw.
        self._row = {feature: number for number, feature in enumerate(weights, 1)}
        self._weights = np.zeros((len(weights) + 1, len(self.tags)), np.float32)
        for row, by_tag in zip(self._weights[1:], weights.values(), strict=True):
            row[[column[tag] for tag in by_tag]] = list(by_tag.values())
        history = self.tags + PADDING[:2]
        self._by_history = np.array(
            [
                [
                    self._weights[
                        self._rows(
                            ["bias", f"i-1 tag {a}", f"i-2 tag {b}", f"i tag+i-2 tag {a} {b}"]
                        )
                    ].sum(axis=0)
                    for b in history
                ]
                for a in history
            ]
        )
        self._by_tag_and_word: dict[str, NDArray[np.int32]] = {}
        for feature, number in self._row.items():
            if feature.startswith("i-1 tag+i word "):
                tag, word = feature.split(" ", 4)[3:]
                rows = self._by_tag_and_word.setdefault(word, np.zeros(len(history), np.int32))
                rows[history.index(tag)] = number

    def tag(
        self, vocabulary: Sequence[str], tokens: NDArray[Any], lengths: NDArray[Any]
    ) -> NDArray[np.uint8]:
        """Tag sentences of these `lengths`, given end to end as numbers into `vocabulary`.

        The result holds numbers into `self.tags`.
        """
        used, tokens = np.unique(tokens, return_inverse=True)
        spelt = [vocabulary[number].translate(TREEBANK_SPELLING) for number in used.tolist()]
        forms = [*map(_normalise, spelt), *PADDING]
        certain = np.array([self._certain.get(word, -1) for word in spelt], np.int16)
        by_spelling = (
            self._weights[self._rows(f"i suffix {word[-3:]}" for word in spelt)]
            + self._weights[self._rows(f"i pref1 {word[0]}" for word in spelt)]
        )
        by_context = [
            (offset, self._rows(f"{name} {form[cut:]}" for form in forms))
            for offset, name, cut in CONTEXT
        ]
        unseen = np.zeros(len(self._by_history), np.int32)
        by_tag_and_word = np.array([self._by_tag_and_word.get(form, unseen) for form in forms])

        # Each sentence gets two padding tokens on either side.
        firsts = np.cumsum(lengths + 4) - lengths - 2
        places = np.arange(len(tokens)) + np.repeat(4 * np.arange(len(lengths)) + 2, lengths)
        padded = np.empty(len(tokens) + 4 * len(lengths), np.int64)
        padded[places] = tokens
        ends = firsts + lengths
        for number, at in enumerate([firsts - 2, firsts - 1, ends, ends + 1]):
            padded[at] = len(spelt) + number
        tags = np.full(len(padded), self.tags.index("FW"), np.int16)
        tags[places] = np.where(certain[tokens] < 0, tags[places], certain[tokens])
        tags[firsts - 1], tags[firsts - 2] = len(self.tags), len(self.tags) + 1

        for position in range(min(int(lengths.max(initial=0)), LONGEST_TAGGED)):
            at = firsts[lengths > position] + position
            at = at[certain[padded[at]] < 0]
            word, previous = padded[at], tags[at - 1]
            scores = by_spelling[word] + self._by_history[previous, tags[at - 2]]
            scores += self._weights[by_tag_and_word[word, previous]]
            for offset, rows in by_context:
                scores += self._weights[rows[padded[at + offset]]]
            tags[at] = scores.argmax(axis=1)
        return tags[places].astype(np.uint8)

    def _rows(self, features: Iterable[str]) -> NDArray[np.int32]:
        return np.array([self._row.get(feature, 0) for feature in features], np.int32)


def _load(part: str) -> Any:
    folder = resource_path("tagger")
    return json.loads((folder / f"{folder.name}.{part}.json").read_bytes())


def _normalise(word: str) -> str:
    if "-" in word and word[0] != "-":
        return "!HYPHEN"
    if word.isdigit() and len(word) == 4:
        return "!YEAR"
    return "!DIGITS" if word[0].isdigit() else word.lower()


load_tagger = cache(Tagger)
