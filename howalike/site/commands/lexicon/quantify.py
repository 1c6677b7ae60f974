from typing import TYPE_CHECKING, Any

import click

from howalike.site.commands.lexicon._studies import start_study, study_options

if TYPE_CHECKING:
    from django.contrib.auth.models import User


@click.command()
@click.option("--name", default="Rate fuzzy words")
@study_options
def command(user: "User", **options: Any) -> None:
    """Make a study in which people place words on a 0–10 scale.

    TABLE has the columns category and word. Without it, the lexicon's model-labelled words are
    rated, or all of those in --category.
    """
    from annotation.word_studies import create_quantification_study, words_of

    start_study(create_quantification_study, words_of, user, **options)
