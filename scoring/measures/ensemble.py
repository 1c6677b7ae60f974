"""A blend that needs no ratings: a weighted mean of other measures, from 0 to 1.

`python -m benchmarks.fit_ensemble` finds the weights by differential evolution.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from howalike.progress import Progress
from scoring.blending.blend import Blend
from scoring.measures.interface import Options, Pair, Scores
from scoring.measures.preparation import prepare_measures
from scoring.measures.registry import get_measure, uses_neural

WEIGHTS = Path(__file__).with_name("ensemble_weights.json")


@cache
def shipped_blends() -> dict[str, Blend]:
    return {
        name: Blend.from_dict(saved) for name, saved in json.loads(WEIGHTS.read_bytes()).items()
    }


def variant(options: Options) -> str:
    return "neural" if uses_neural(options) else "base"


def prepare(options: Options, progress: Progress) -> None:
    prepare_measures(shipped_blends()[variant(options)].members, options, progress)


def score(pairs: Sequence[Pair], options: Options) -> Scores:
    blend = shipped_blends()[variant(options)]
    members = {name: get_measure(name).score(pairs, options) for name in blend.members}
    values = blend.predict({name: scores.values for name, scores in members.items()})
    coverage = np.min([scores.coverage for scores in members.values()], axis=0)
    notes = [f"{variant(options)} variant", *(s.note for s in members.values() if s.note)]
    return Scores(values.clip(0, 1), coverage, ", ".join(notes))
