"""The Multiple Fuzzy Word Dataset, as its paper prints it."""

from pathlib import Path

MFWD_FILE = Path(__file__).parent / "data" / "mfwd.csv"
CREDIT = (
    "Chandran, Crockett, McLean & Crispin (2015), An Automatic Corpus Based Method for a Building "
    "Multiple Fuzzy Word Dataset, Tables I and II. Means of 36 people's ratings."
)
# The paper's own scores for each pair, by the name that they are shown under.
PAPER_COLUMNS = {
    "LSA (paper)": "paper_lsa",
    "STASIS (paper)": "paper_stasis",
    "FAST (paper)": "paper_fast",
}
# Six pairs have lost words in print, and have this `text_status`.
INCOMPLETE = "incomplete"
