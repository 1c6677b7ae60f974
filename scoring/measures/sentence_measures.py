"""The measures of Chandran et al., and those beyond them."""

from scoring.measures.interface import Measure

SENTENCE_MEASURES = (
    Measure("overlap", "Shared words (Jaccard): the baseline.", "scoring.measures.overlap:score"),
)
