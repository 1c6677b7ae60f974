from typing import Any

import click

from howalike.site.commands._shared import output_option
from howalike.site.commands.study._studies import on_study


@click.command("invite")
@on_study
@click.argument("names", nargs=-1, required=True)
@output_option
def command(study: Any, user: Any, names: list[str], output: Any) -> None:
    """Make a personal link for each name."""
    from annotation.links import entry_url, invite
    from howalike.tables import write_table

    links = invite(study, user, names)
    write_table(output, ["name", "link"], ([link.label, entry_url(link)] for link in links))
