"""Researchers' own corpora, kept in storage so that any worker can index them."""

from pathlib import Path

from generator.corpus.index import CorpusIndex, cached_index, index_gutenberg, write_index
from generator.corpus.texts import open_books
from generator.models import Corpus
from howalike.jobs.storage import local_copy
from howalike.progress import Progress, silent


def index_corpus(corpus: Corpus | None, progress: Progress = silent) -> CorpusIndex:
    """The index of a stored corpus, or without one of Gutenberg."""
    if corpus is None:
        return index_gutenberg(progress)

    def build(folder: Path) -> None:
        with local_copy(corpus.file) as path, open_books([path]) as books:
            write_index(folder, books, progress)

    return cached_index(Path(corpus.file).stem[:24], build)
