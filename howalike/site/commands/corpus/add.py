from pathlib import Path
from typing import TYPE_CHECKING

import click

from howalike.site.commands._generator import as_user
from howalike.site.commands._shared import progress_bar

if TYPE_CHECKING:
    from django.contrib.auth.models import User


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--name", default="", help="The first path's, unless given.")
@as_user
def command(user: "User", paths: tuple[Path, ...], name: str) -> None:
    """Store and index text files, folders or zips as one corpus."""
    from generator.corpora import prepare_corpus, store_corpus

    with progress_bar() as progress:
        corpus = prepare_corpus(store_corpus(user, name, paths), progress)
    click.echo(f"Corpus {corpus.pk}: {corpus}, with {corpus.sentences:,} sentences.")
