"""How common words are."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from howalike.cache import cached_folder
from howalike.language.corpora import resource_path
from howalike.language.terms import terms
from howalike.language.wordnet import load_wordnet

TAG = re.compile(r"/[^/\s]+(?=\s|$)")


def brown_paragraphs() -> Iterator[str]:
    """The Brown corpus without its tags."""
    for path in sorted(resource_path("brown").glob("c[a-r][0-9][0-9]")):
        yield from filter(str.strip, TAG.sub("", path.read_text("latin-1")).split("\n\n\n"))


def bundled_paragraphs() -> Iterator[str]:
    """What the bundled models learn from: Brown, Gutenberg and WordNet's entries."""
    yield from brown_paragraphs()
    for book in sorted(resource_path("gutenberg").glob("*.txt")):
        yield from re.split(r"\n\s*\n", book.read_text("latin-1"))
    wordnet = load_wordnet()
    for synset in range(len(wordnet)):
        yield " ".join(
            [*wordnet.lemmas(synset), wordnet.definition(synset), *wordnet.examples(synset)]
        )


@cache
def brown_counts() -> dict[str, int]:
    """How often each of the `terms` occurs in the Brown corpus."""

    def build(folder: Path) -> None:
        counts = Counter(term for text in brown_paragraphs() for term in terms(text))
        (folder / "counts.json").write_text(json.dumps(counts), "utf-8")

    folder = cached_folder("brown-counts-1", build)
    counts: dict[str, int] = json.loads((folder / "counts.json").read_bytes())
    return counts


@cache
def stop_words() -> frozenset[str]:
    return frozenset((resource_path("stopwords") / "english").read_text("utf-8").split())


@cache
def function_words() -> frozenset[str]:
    """The stop words, with the modal verbs and prepositions that NLTK's list lacks."""
    return stop_words() | {"could", "may", "might", "must", "shall", "unto", "upon", "would"}
