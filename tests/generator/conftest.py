import pytest

from generator.corpus.index import PREFIX, forget_index, index_files, index_gutenberg


@pytest.fixture(scope="session")
def gutenberg():
    return index_gutenberg()


@pytest.fixture
def index_of(tmp_path):
    """Call it with sentences, to index them as a corpus."""
    made = []

    def index(*sentences):
        # The folder's name keeps this index apart from those of other runs.
        path = tmp_path / f"{tmp_path.parent.name}.txt"
        path.write_text("\n\n".join(sentences), "utf-8")
        made.append(index_files([path]))
        return made[-1]

    yield index
    for each in made:
        forget_index(each.key.removeprefix(PREFIX))
