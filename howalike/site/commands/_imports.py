"""What the import commands share."""

import json
from pathlib import Path
from typing import Any

import click

from howalike.site.commands._shared import progress_bar
from howalike.site.database import prepare_database

dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what was understood, and save nothing."
)
scale_option = click.option("--scale", default="", help="The file's scale, such as 1-7.")


def run_import(file: Path, owner: str | None, dry_run: bool, as_json: bool, **order: Any) -> None:
    prepare_database()
    from howalike.site.accounts import find_owner
    from howalike.site.imports import Import, Order
    from howalike.tables import write_table

    with progress_bar() as progress:
        job = Import(find_owner(owner), file, Order(**order), progress)
        result = job.preview() if dry_run else job.save()
    if as_json:
        click.echo(json.dumps({"id": result.get("study") or result.get("dataset")} | result))
        return
    for note in result["notes"]:
        click.echo(note, err=True)
    if dry_run:
        click.echo("\n".join(f"{label}: {value}" for label, value in result["facts"]) + "\n")
        write_table(None, result["headings"], result["rows"])
    else:
        noun = "study" if "study" in result else "dataset"
        click.echo(f"{noun.capitalize()} {result[noun]}: {result['message']}")
