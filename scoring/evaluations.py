"""Start evaluations, keep outside scores, and tell when results are stale."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Study, Task
from annotation.results import ratings_stamp
from generator.lexicons import default_lexicon
from generator.models import Dataset, Lexicon
from howalike.errors import InputError
from howalike.jobs.queue import enqueue
from scoring.blending.recipes import BLENDS
from scoring.comparison import DEFAULT_MEASURES, chosen_measures
from scoring.measures import Options, all_measures
from scoring.measures.interface import Kind
from scoring.models import Evaluation, OutsideScores
from scoring.report.contents import check_column_name

MAX_SEED = 2**31 - 1
MAX_OUTSIDE_SCORES = 30
MAX_SUBSETS = 30
STALE_REASONS = {
    "ratings": "Ratings or exclusions have changed since these results were computed.",
    "items": "The items have been edited since these results were computed.",
    "outside": "The outside scores have changed since these results were computed.",
}


def start_evaluation(
    source: Study | Dataset,
    owner: User,
    *,
    measures: Iterable[str] | None = None,
    seed: int = 0,
    subsets: Mapping[str, Sequence[str]] | None = None,
    lexicon: Lexicon | None = None,
    options: Mapping[str, Any] | None = None,
) -> Evaluation:
    """Queue the analysis of a study's ratings, or of a dataset's published means.

    `measures` None means the usual ones, and none at all analyses the ratings alone. `subsets`
    names lists of item ids. `options` holds fields of `Options`, such as {"neural": False}.
    """
    from scoring.evaluation_jobs import run_evaluation

    study = source if isinstance(source, Study) else None
    dataset = source.dataset if isinstance(source, Study) else source
    require_ratings(source)
    names = list(default_measures(dataset) if measures is None else measures)
    if names and not dataset.has_pairs:
        raise InputError("Measures score pairs, and this dataset holds single words.")
    if names or not study or dataset.outside_scores.exists():
        names = chosen_measures(names)
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must lie between 0 and {MAX_SEED:,}.")
    if len(subsets or {}) > MAX_SUBSETS:
        raise InputError(f"An evaluation takes at most {MAX_SUBSETS} subsets.")
    if subsets:
        _require_items(dataset, (key for keys in subsets.values() for key in keys))
    Options(**(options or {}))
    lexicon = (lexicon or dataset.lexicon or default_lexicon()) if names else None
    with transaction.atomic():
        evaluation = Evaluation.objects.create(
            dataset=dataset,
            study=study,
            owner=owner,
            measures=names,
            options=dict(options or {}),
            lexicon=lexicon,
            seed=seed,
            subsets={name: list(keys) for name, keys in (subsets or {}).items()},
        )
        title = f"{'Score' if names else 'Analyse'} {source}"
        evaluation.job = enqueue(run_evaluation, title, owner, evaluation=evaluation.pk)
        evaluation.save(update_fields=["job"])
    return evaluation


def repeat_evaluation(earlier: Evaluation, owner: User) -> Evaluation:
    """Run the same choices on today's ratings."""
    return start_evaluation(
        earlier.source,
        owner,
        measures=earlier.measures,
        seed=earlier.seed,
        subsets=earlier.subsets,
        lexicon=earlier.lexicon,
        options=earlier.options,
    )


def require_ratings(source: Study | Dataset) -> None:
    if isinstance(source, Dataset):
        if not (source.has_pairs and source.kept_items.exclude(mean=None).exists()):
            raise InputError(
                "This dataset has no pairs with published ratings. Collect ratings in a study, "
                "and score that."
            )
    elif source.task != Task.RATING:
        raise InputError("This study collects words, so it has no ratings to analyse.")
    elif not source.participants.filter(rating_count__gt=0).exists():
        raise InputError("This study has no ratings yet.")


def text_kind(dataset: Dataset) -> Kind:
    return "sentences" if dataset.kind == Dataset.Kind.SENTENCE_PAIRS else "words"


def default_measures(dataset: Dataset) -> Sequence[str]:
    return DEFAULT_MEASURES[text_kind(dataset)] if dataset.has_pairs else ()


def current_stamps(evaluation: Evaluation) -> dict[str, Any]:
    """Values that change whenever what an evaluation reads does. They are cheap at any size."""
    outside = OutsideScores.objects.filter(dataset=evaluation.dataset_id)
    return {
        "ratings": ratings_stamp(evaluation.study) if evaluation.study else "",
        "items": Dataset.objects.values_list("revision", flat=True).get(pk=evaluation.dataset_id),
        "outside": [at.isoformat() for at in outside.values_list("saved_at", flat=True)],
    }


def stale_reason(evaluation: Evaluation) -> str:
    """Why a finished evaluation no longer describes its source, or "" if it does."""
    if not evaluation.finished_at:
        return ""
    now = current_stamps(evaluation)
    return next(
        (why for key, why in STALE_REASONS.items() if now[key] != evaluation.stamps[key]), ""
    )


def save_outside_scores(
    dataset: Dataset, name: str, scores: Mapping[str, float | None]
) -> OutsideScores:
    """Store or replace a column of scores by item id. An item without one lowers its coverage."""
    name = " ".join(name.split())
    if not 0 < len(name) <= 60 or not name.isprintable():
        raise InputError("Give the scores a name of at most 60 characters.")
    if name in BLENDS or name in all_measures():
        raise InputError(f"{name!r} is the name of a measure. Give the scores another.")
    check_column_name(name)
    if not dataset.has_pairs:
        raise InputError("Scores are for pairs, and this dataset holds single words.")
    _require_items(dataset, scores)
    kept = {key: float(v) for key, v in scores.items() if v is not None and math.isfinite(v)}
    if not kept:
        raise InputError(f"{name!r} holds no scores.")
    if dataset.outside_scores.exclude(name=name).count() >= MAX_OUTSIDE_SCORES:
        raise InputError(f"A dataset holds at most {MAX_OUTSIDE_SCORES} columns of outside scores.")
    return OutsideScores.objects.update_or_create(
        dataset=dataset, name=name, defaults={"scores": kept}
    )[0]


def _require_items(dataset: Dataset, keys: Iterable[str]) -> None:
    if unknown := set(keys) - set(dataset.items.values_list("key", flat=True)):
        raise InputError(f"The dataset has no item with the id {min(map(str, unknown))!r}.")
