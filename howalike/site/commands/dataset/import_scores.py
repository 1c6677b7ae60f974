from typing import Any

import click

from howalike.site.commands._imports import dry_run_option, run_import
from howalike.site.commands._shared import INPUT_FILE, json_option, owner_option


@click.command()
@click.argument("dataset", metavar="ID", type=int)
@click.argument("file", type=INPUT_FILE)
@click.option("--column", default="", help="Take only this column of scores.")
@click.option("--name", default="", show_default="the column's")
@dry_run_option
@json_option
@owner_option
def command(**options: Any) -> None:
    """Store your own model's scores, which later scorings compare with the measures."""
    run_import(kind="scores", **options)
