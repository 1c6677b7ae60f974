"""A small corpus with two topics, and rated pairs of its words."""

import random
from itertools import combinations

from howalike.language.corpora import fetch_corpora

TOPICS = (
    ["cat", "dog", "horse", "sheep", "goat", "cow", "pig"],
    ["red", "blue", "green", "yellow", "purple", "brown", "grey"],
)
PAIRS = list(combinations(TOPICS[0][:4] + TOPICS[1][:4], 2))
RATINGS = [8.0 if (one in TOPICS[0]) == (other in TOPICS[0]) else 1.0 for one, other in PAIRS]


def corpus_text(sentences=1500):
    draw = random.Random(0)
    return "\n".join(
        f"The {' and '.join(draw.choices(draw.choice(TOPICS), k=12))}." for _ in range(sentences)
    )


def pairs_text():
    rows = (f"{one},{other},{mean}" for (one, other), mean in zip(PAIRS, RATINGS, strict=True))
    return "\n".join(["text1,text2,mean", *rows])


def use_own_cache(monkeypatch, folder):
    """Keep a test's vectors out of the user's cache, and still read the corpora from there."""
    folder.mkdir(mode=0o700)
    (folder / "nltk_data").symlink_to(fetch_corpora())
    monkeypatch.setenv("HOWALIKE_CACHE", str(folder))
