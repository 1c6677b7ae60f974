from typing import Any

import click

from howalike.site.commands._imports import dry_run_option, run_import, scale_option
from howalike.site.commands._shared import INPUT_FILE, json_option, owner_option


@click.command()
@click.argument("file", type=INPUT_FILE)
@click.option("--name", default="", show_default="the file's")
@scale_option
@click.option("--credit", default="", help="Who made these items.")
@click.option("--licence", default="")
@dry_run_option
@json_option
@owner_option
def command(**options: Any) -> None:
    """Store a file of sentence pairs, word pairs or single words as a dataset."""
    run_import(kind="pairs", **options)
