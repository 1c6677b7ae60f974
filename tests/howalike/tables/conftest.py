import pytest


@pytest.fixture
def saved(tmp_path):
    """Call it with a file's content to get its path."""

    def save(content, name="file.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save
