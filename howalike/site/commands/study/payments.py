from typing import Any

import click

from howalike.site.commands.study._studies import find_people, on_study


@click.command("payments")
@on_study
@click.option("--list", "which", type=click.Choice(["approval", "rejection", "bonus"]))
@click.option(
    "--recruiter", type=click.Choice(["prolific", "connect", "sona", "crowd"]), default="prolific"
)
@click.option("--approve", metavar="PARTICIPANT", multiple=True)
@click.option("--reject", metavar="PARTICIPANT", multiple=True)
@click.option("--bonus", metavar="PARTICIPANT AMOUNT", nargs=2)
def command(
    study: Any,
    user: Any,
    which: str | None,
    recruiter: str,
    bonus: tuple[str, str] | None,
    **decisions: list[str],
) -> None:
    """Show the time taken and the pay, or print a list to paste into Prolific."""
    from annotation import payments

    decided = {
        decision: find_people(study, names) for decision, names in decisions.items() if names
    }
    if bonus:
        payments.set_bonus(study, find_people(study, bonus[:1]), bonus[1], user)
    for decision, people in decided.items():
        payments.set_payment(study, people, decision, user)
    if which:
        click.echo(getattr(payments, f"{which}_list")(study, recruiter), nl=False)
        return
    summary, sign = payments.pay_summary(study), study.get_currency_display()
    click.echo(f"Payable:      {summary.payable}")
    if summary.median_minutes is not None:
        click.echo(f"Median time:  {summary.median_minutes:.1f} minutes")
    if summary.hourly is not None:
        warning = ", below Prolific's minimum" if summary.below_minimum else ""
        click.echo(f"Hourly pay:   {sign}{summary.hourly:,.2f}{warning}")
        click.echo(f"Cost:         {sign}{summary.cost:,.2f} before the recruiter's fee")
