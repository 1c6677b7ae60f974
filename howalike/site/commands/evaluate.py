import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from howalike.errors import InputError
from howalike.site.commands._shared import INPUT_FILE, json_option, output_option, progress_bar

if TYPE_CHECKING:
    from howalike.tables import Pairs
    from scoring.comparison import RatedPairs


@click.command()
@click.argument("source", metavar="PAIRS", type=INPUT_FILE)
@click.option("-m", "--measure", "measures", multiple=True, help="A measure or blend; repeatable.")
@click.option(
    "--column", "columns", multiple=True, help="A column of your own scores in PAIRS; repeatable."
)
@click.option(
    "--subset",
    "subsets",
    multiple=True,
    metavar="COLUMN=VALUE",
    help="Also report on the pairs with this value, or with != on the others; repeatable.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="For a blend's folds and search.")
@click.option(
    "--save-weights",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the fitted blend to this file.",
)
@output_option
@json_option
def command(
    source: Path,
    measures: tuple[str, ...],
    columns: tuple[str, ...],
    subsets: tuple[str, ...],
    seed: int,
    save_weights: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Correlate measures with the human ratings in the `mean` column of PAIRS.

    Word overlap always stands beside the others, and all are compared on the same pairs.
    """
    from howalike.tables import read_pairs
    from howalike.tables.writing import whole_file
    from scoring.blending.blend import Blend
    from scoring.blending.recipes import BLENDS, kind_of
    from scoring.comparison import DEFAULT_MEASURES, evaluate
    from scoring.measures import Options
    from scoring.report.terminal import results_text

    pairs = read_pairs(source, need_mean=True)
    for note in pairs.notes:
        click.echo(note, err=True)
    rated = _rated_pairs(pairs, columns, subsets)
    names = measures or (() if columns else DEFAULT_MEASURES[kind_of(rated.pairs)])
    blends = [name for name in dict.fromkeys(names) if name in BLENDS]
    if save_weights and len(blends) != 1:
        raise InputError("--save-weights needs exactly one blend, such as -m de.")
    with progress_bar() as progress:
        results = evaluate(rated, names, Options(), seed, progress).summary

    if save_weights:
        found = results["measures"][blends[0]]
        if not found["fit"]:
            raise InputError(f"There are no weights to save: {found['undefined']['fit']}.")
        with whole_file(save_weights) as file:
            file.write(Blend.from_dict(found["fit"]["blend"]).to_json().encode())
    tables = ("measures", "subsets", "comparisons", "levels", "weights")
    text = json.dumps(results, indent=2) if as_json else results_text(results, tables)
    if output:
        with whole_file(output) as file:
            file.write(f"{text}\n".encode())
    else:
        click.echo(text)


def _rated_pairs(
    pairs: "Pairs", columns: tuple[str, ...], subsets: tuple[str, ...]
) -> "RatedPairs":
    import numpy as np

    from scoring.comparison import RatedPairs
    from scoring.report.contents import check_column_name

    known = pairs.others | ({"level": pairs.level} if pairs.level else {})

    def heading(name: str, among: dict[str, list[str]]) -> str:
        for candidate in among:
            if candidate.casefold() == name.strip().casefold():
                return candidate
        choices = f"Choose from: {', '.join(among)}." if among else "It has only texts and ratings."
        raise InputError(f"{pairs.table.name} has no further column {name!r}. {choices}")

    masks = {}
    for rule in subsets:
        name, equals, value = rule.partition("=")
        if not equals:
            raise InputError(f"Write the subset {rule!r} as COLUMN=VALUE or COLUMN!=VALUE.")
        cells = known[heading(name.removesuffix("!"), known)]
        matches = np.array([cell.casefold() == value.strip().casefold() for cell in cells])
        if not matches.any():
            raise InputError(f"No pair has {value!r} in the column {name.removesuffix('!')!r}.")
        masks[rule] = ~matches if name.endswith("!") else matches
    outside = {}
    for name in columns:
        outside[name] = np.array(pairs.table.numbers(heading(name, pairs.others)), float)
        check_column_name(name)
    return RatedPairs(
        pairs.ids,
        pairs.texts,
        np.array(pairs.mean, float),
        pairs.level or (),
        known.get("category", ()),
        outside,
        masks,
    )
