from typing import TYPE_CHECKING

import click

from howalike.site.commands.study._studies import on_study

if TYPE_CHECKING:
    from django.contrib.auth.models import User

    from annotation.models import Study


@click.command("from-study")
@click.option("--name", required=True, help="One of your lexicons' names makes its next version.")
@click.option("--add-to", type=int, help="Build on this lexicon, instead of the study's own.")
@click.option("--only-rated", is_flag=True, help="Keep no words of an earlier lexicon.")
@click.option("--fewest-ratings", default=5, type=click.IntRange(1), help="For a word to count.")
@on_study
def command(
    study: "Study",
    user: "User",
    name: str,
    add_to: int | None,
    only_rated: bool,
    fewest_ratings: int,
) -> None:
    """Make a version of a lexicon from the ratings of single words in study ID."""
    from annotation.word_studies import lexicon_from_study
    from generator.lexicon import describe_sources
    from generator.lexicons import find_lexicon

    number = study.dataset.lexicon_id if add_to is None else add_to
    base = None if only_rated or number is None else find_lexicon(user, number)
    lexicon = lexicon_from_study(study, user, name, base, fewest_ratings)
    click.echo(f"Lexicon {lexicon.pk}: {lexicon} ({describe_sources(lexicon.words)}).")
