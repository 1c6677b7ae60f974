"""What the generator's commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from generator.lexicon import FuzzyLexicon, shipped_lexicon
from howalike.progress import Progress

if TYPE_CHECKING:
    from generator.corpus.index import CorpusIndex
    from generator.pairing.diagnosis import Diagnosis

CORPUS_PATH = click.Path(exists=True, path_type=Path)

corpus_option = click.option(
    "--corpus",
    "corpus_paths",
    type=CORPUS_PATH,
    multiple=True,
    help="A text file, a folder or a zip; may be repeated.",
)


def load_lexicon(name: str | None, owner: str | None = None) -> FuzzyLexicon:
    """A stored lexicon by its number, a table by its path, or the shipped one."""
    if name is None:
        return shipped_lexicon()
    if not name.isdecimal() or Path(name).is_file():
        from generator.lexicon_files import read_lexicon

        return read_lexicon(Path(name))
    from howalike.site.database import prepare_database

    prepare_database()
    from generator.lexicons import find_lexicon
    from howalike.site.accounts import find_owner

    return find_lexicon(find_owner(owner), int(name)).words


def load_index(paths: tuple[Path, ...], progress: Progress) -> "CorpusIndex":
    from generator.corpus.index import index_files, index_gutenberg

    return index_files(paths, progress) if paths else index_gutenberg(progress)


def echo_diagnosis(diagnosis: "Diagnosis", err: bool = False) -> None:
    if diagnosis.categories:
        covered = ", ".join(f"{name} {pairs:,}" for name, pairs in diagnosis.categories.items())
        click.echo(f"Pairs by category: {covered}.", err=err)
    click.echo(diagnosis.verdict, err=err)
