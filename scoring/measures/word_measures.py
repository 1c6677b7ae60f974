"""The measures of Cai et al., and their baselines."""

from scoring.measures.interface import Measure

WORD_MEASURES: tuple[Measure, ...] = ()
