import json
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from typing import Any

import click

from howalike.site.commands._shared import json_option, owner_option
from howalike.site.database import prepare_database
from scoring.statistics.planner import LIMITS, Assumptions, plan_study


def assumption_options(function: Callable[..., None]) -> Callable[..., None]:
    for field in reversed(fields(Assumptions)):
        function = click.option(
            f"--{field.name.replace('_', '-')}",
            type=field.type,
            help=f"{LIMITS[field.name][0]}.  [default: {field.default}]",
        )(function)
    return function


@click.command()
@assumption_options
@click.option(
    "--study", metavar="ID", type=int, help="Start from this study's design and latest report."
)
@owner_option
@json_option
def command(study: int | None, owner: str | None, as_json: bool, **options: Any) -> None:
    """Say how many participants, minutes and how much money a target precision needs."""
    given = Assumptions()
    if study is not None:
        prepare_database()
        from annotation.studies import find_study
        from howalike.site.accounts import find_owner
        from scoring.planning import assumptions_for

        given = assumptions_for(find_study(find_owner(owner), study))[0]
    given = replace(given, **{name: value for name, value in options.items() if value is not None})
    budget = plan_study(given)
    if as_json:
        click.echo(json.dumps(asdict(budget) | {"assumptions": asdict(given)}, indent=2))
        return
    click.echo(
        f"A standard error of {budget.se:.2f} on {given.items:,} items, whose raters differ with "
        f"an SD of {given.sd:g}, needs:\n"
        f"  ratings       {budget.ratings:,} ({budget.ratings_per_item:,} an item)\n"
        f"  participants  {budget.participants:,} (if {given.excluded_percent:g}% are excluded)\n"
        f"  minutes       {budget.minutes:,.0f} ({budget.minutes_each:.1f} each)\n"
        f"  cost          {budget.cost:,.2f} ({budget.reward:,.2f} each at {given.hourly_pay:g} an "
        f"hour, and a fee of {given.fee_percent:g}%)\n"
        f"Showing two groups equivalent within ±{given.margin:g} needs about "
        f"{budget.raters_for_equivalence:,} raters in each."
    )
