from pathlib import Path
from typing import TYPE_CHECKING

import click

from howalike.site.commands._generator import as_user
from howalike.site.commands._shared import output_option

if TYPE_CHECKING:
    from django.contrib.auth.models import User


@click.command()
@output_option
@as_user
def command(user: "User", output: Path | None) -> None:
    """List every version of the stored lexicons."""
    from generator.lexicons import default_lexicon
    from generator.models import Lexicon
    from howalike.tables import write_table

    default_lexicon()
    columns = ["id", "name", "version", "note"]
    write_table(output, columns, Lexicon.objects.visible_to(user).values_list(*columns))
