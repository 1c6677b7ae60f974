import pytest

from generator.corpus.index import index_files, index_gutenberg


@pytest.fixture(scope="session")
def gutenberg():
    return index_gutenberg()


@pytest.fixture
def index_of(tmp_path):
    """Call it with sentences, to index them as a corpus."""

    def index(*sentences):
        path = tmp_path / "book.txt"
        path.write_text("\n\n".join(sentences), "utf-8")
        return index_files([path])

    return index
