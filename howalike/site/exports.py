"""Every table that can be exported. The command, the admin's downloads and the API all ask here."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.text import slugify

from annotation import exports
from annotation.models import Study, Task
from generator.models import Dataset
from howalike.errors import InputError
from howalike.tables import Output
from scoring.models import Evaluation


@dataclass(frozen=True)
class Export:
    name: str
    title: str
    summary: str
    table: Callable[..., Output]
    has_recruiter_ids: bool = False
    tasks: tuple[str, ...] = (Task.RATING,)


def latest_scoring(study: Study) -> tuple[Evaluation | None, str]:
    """The evaluation whose scores are exported, and why they are out of date, if they are."""
    from scoring.evaluations import stale_reason

    evaluation = study.evaluations.exclude(finished_at=None).first()
    return evaluation, stale_reason(evaluation) if evaluation else ""


def _scores_table(study: Study) -> Output:
    from scoring.report.tables import read_table

    if not (evaluation := latest_scoring(study)[0]):
        raise InputError("This study has no scores yet. Run scoring first.")
    return read_table(evaluation, "items")


_ANY_TASK = tuple(Task.values)
STUDY_EXPORTS = (
    Export(
        "ratings",
        "Ratings",
        "One row a rating. Excluded participants are there too, flagged.",
        exports.ratings_table,
        has_recruiter_ids=True,
    ),
    Export(
        "wide",
        "Ratings, wide",
        "One row a participant, and one column an item.",
        exports.wide_ratings_table,
        has_recruiter_ids=True,
    ),
    Export(
        "words",
        "Words",
        "One row a word that a participant listed.",
        exports.words_table,
        tasks=(Task.ELICITATION,),
    ),
    Export(
        "items",
        "Items",
        "One row an item, with the mean and SD of the participants who are not excluded.",
        exports.items_table,
    ),
    Export(
        "scores",
        "Scores",
        "One row an item, with its estimate and each measure's score, from the latest scoring.",
        _scores_table,
    ),
    Export(
        "participants",
        "Participants",
        "One row a participant, with times, checks, answers to your questions and comments.",
        exports.participants_table,
        has_recruiter_ids=True,
        tasks=_ANY_TASK,
    ),
    Export(
        "checks",
        "Checks",
        "One row an answer to a practice, quiz, gold, attention or repeated item.",
        exports.checks_table,
    ),
)


def exports_of(study: Study) -> list[Export]:
    """The study's tables, its main one first."""
    return [export for export in STUDY_EXPORTS if study.task in export.tasks]


def export_study(study: Study, name: str = "", *, recruiter_ids: bool = False) -> Output:
    """One of the study's tables. People appear by pseudonym alone, unless `recruiter_ids`."""
    offered = exports_of(study)
    export = next((export for export in offered if name in (export.name, "")), None)
    if export is None:
        names = ", ".join(export.name for export in offered)
        raise InputError(f'This study has no table "{name}". It has: {names}.')
    if export.has_recruiter_ids:
        return export.table(study, recruiter_ids=recruiter_ids)
    return export.table(study)


def file_stem(source: Study | Dataset, table: str) -> str:
    words = slugify(source.name)[:60].split("-")
    if getattr(source, "simulated", False) and "simulated" not in words:
        words.append("simulated")
    return "-".join(filter(None, [*words, table]))
