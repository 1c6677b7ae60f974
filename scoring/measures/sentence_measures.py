"""The measures of Chandran et al., and those beyond them."""

from scoring.measures.interface import Measure

SENTENCE_MEASURES = (
    Measure("overlap", "Shared words (Jaccard): the baseline.", "scoring.measures.overlap:score"),
    Measure(
        "lsa",
        "Latent semantic analysis, trained on the bundled corpora.",
        "scoring.measures.lsa:score",
        builder="scoring.measures.lsa:prepare",
    ),
    Measure(
        "stasis",
        "STASIS (Li et al. 2006): WordNet, word frequency and word order.",
        "scoring.measures.stasis:score",
        builder="scoring.measures.stasis:prepare",
    ),
    Measure(
        "stasis-all-senses",
        "STASIS to the letter: every sense of every word, however rare.",
        "scoring.measures.stasis:score_all_senses",
        builder="scoring.measures.stasis:prepare",
    ),
    Measure(
        "fast",
        "FAST-style: STASIS with fuzzy words, hedges and negation.",
        "scoring.measures.fast:score",
        builder="scoring.measures.stasis:prepare",
    ),
)
