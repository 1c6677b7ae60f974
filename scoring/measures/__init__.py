"""Similarity measures over batches of pairs. Nothing here needs Django.

>>> score_pairs([("A huge dog", "A tiny dog")], ["overlap"])["overlap"].values
array([0.5])
"""

from scoring.measures.batches import score_pairs
from scoring.measures.interface import Measure, Options, Pair, Scores, join_scores
from scoring.measures.preparation import prepare_measures
from scoring.measures.registry import all_measures, available_measures, get_measure, uses_neural

__all__ = [
    "Measure",
    "Options",
    "Pair",
    "Scores",
    "all_measures",
    "available_measures",
    "get_measure",
    "join_scores",
    "prepare_measures",
    "score_pairs",
    "uses_neural",
]
