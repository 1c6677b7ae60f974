"""A blend that needs no ratings: a weighted mean of other measures, from 0 to 1.

`python -m benchmarks.fit_ensemble` finds the weights by differential evolution.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from howalike.language.wordnet import WordNet, load_wordnet
from howalike.progress import Progress
from scoring.blending.blend import Blend
from scoring.measures.interface import Options, Pair, Scores
from scoring.measures.preparation import prepare_measures
from scoring.measures.registry import get_measure, uses_neural

WEIGHTS = Path(__file__).with_name("ensemble_weights.json")
KINDS = ("sentences", "words")


@cache
def shipped_blends() -> dict[str, Blend]:
    return {
        name: Blend.from_dict(saved) for name, saved in json.loads(WEIGHTS.read_bytes()).items()
    }


def variant(options: Options) -> str:
    return "neural" if uses_neural(options) else "base"


def prepare(options: Options, progress: Progress) -> None:
    blends = shipped_blends()
    members = [m for kind in KINDS for m in blends[f"{kind}, {variant(options)}"].members]
    prepare_measures(members, options, progress)


def score(pairs: Sequence[Pair], options: Options) -> Scores:
    """Each pair is scored by the blend for its own kind, whatever else the batch holds."""
    wordnet = load_wordnet()
    kinds = np.array(
        [
            "words" if all(_is_word(text, wordnet) for text in pair) else "sentences"
            for pair in pairs
        ]
    )
    values, coverage = np.full(len(pairs), np.nan), np.zeros(len(pairs))
    for kind in set(kinds):
        places = np.flatnonzero(kinds == kind)
        blend = shipped_blends()[f"{kind}, {variant(options)}"]
        chosen = [pairs[place] for place in places.tolist()]
        members = {name: get_measure(name).score(chosen, options) for name in blend.members}
        values[places] = blend.predict({name: found.values for name, found in members.items()})
        coverage[places] = np.min([found.coverage for found in members.values()], axis=0)
    note = f"{variant(options)} variant"
    if uses_neural(options):
        note += f" ({options.sbert_model}, {options.cross_encoder_model})"
    return Scores(values.clip(0, 1), coverage, note)


def _is_word(text: str, wordnet: WordNet) -> bool:
    """One word, or a compound such as "ice cream"."""
    return len(text.split(maxsplit=1)) == 1 or text.strip() in wordnet
