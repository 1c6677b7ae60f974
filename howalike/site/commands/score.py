from pathlib import Path
from typing import TYPE_CHECKING

import click

from howalike.site.commands._measures import measure_options
from howalike.site.commands._shared import INPUT_FILE, output_option, progress_bar

if TYPE_CHECKING:
    from scoring.measures import Options

DEFAULT_MEASURES = ("overlap", "lsa", "stasis", "fast")


@click.command()
@click.argument("pairs_file", metavar="PAIRS", type=INPUT_FILE)
@click.option(
    "-m",
    "--measure",
    "measures",
    multiple=True,
    default=DEFAULT_MEASURES,
    show_default=True,
    help="A measure's name (see `howalike measures`); repeat it for more.",
)
@click.option("--coverage", is_flag=True, help="Add the share of words that each measure knows.")
@measure_options
@output_option
def command(
    pairs_file: Path,
    measures: tuple[str, ...],
    coverage: bool,
    options: "Options",
    output: Path | None,
) -> None:
    """Score a file of pairs with similarity measures.

    PAIRS has the columns text1 and text2, and may have id. A cell stays empty where a measure
    knows no word of a text.
    """
    from howalike.errors import InputError
    from howalike.tables import read_pairs, write_table
    from scoring.blending.recipes import BLENDS
    from scoring.measures import score_pairs

    for name in measures:
        if name in BLENDS:
            raise InputError(f"{name} is fitted to ratings: use `howalike evaluate -m {name}`.")
    pairs = read_pairs(pairs_file, blank_ok=True)
    with progress_bar() as progress:
        results = score_pairs(pairs.texts, measures, options, progress)

    columns = {name: scores.values for name, scores in results.items()}
    if coverage:
        columns |= {f"{name}_coverage": scores.coverage for name, scores in results.items()}
    numbers = (column.round(6).tolist() for column in columns.values())
    rows = zip(pairs.ids, pairs.text1, pairs.text2, *numbers, strict=True)
    write_table(output, ["id", "text1", "text2", *columns], rows)
    for note in pairs.notes:
        click.echo(note, err=True)
    for name, scores in results.items():
        if remarks := scores.remarks():
            click.echo(f"{name}: {remarks}", err=True)
