"""Changes to a study that take long when it is large, as job functions."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.urls import reverse

from annotation.exclusion import recompute_exclusions
from annotation.models import Study
from annotation.studies import open_study
from howalike.errors import InputError
from howalike.progress import Progress


def open_in_job(progress: Progress, *, study: int, user: int) -> dict[str, Any]:
    row = Study.objects.get(pk=study)
    # Running twice must not reopen a study that was closed in between.
    if not row.opened_at:
        open_study(row, User.objects.get(pk=user), progress)
    return {"url": reverse("admin:study_links", args=[study])}


def delete_ratings_in_job(
    progress: Progress, *, study: int, user: int, confirmed_at: str
) -> dict[str, Any]:
    row = Study.objects.get(pk=study)
    # The job may wait, or be retried much later, and the confirmation covers nothing newer.
    newer = Q(last_seen_at__gt=confirmed_at) | Q(batch__created_at__gt=confirmed_at)
    if row.participants.filter(newer).exists():
        raise InputError("Answers have arrived since you confirmed, so none were deleted.")
    deleted = delete_ratings(row, User.objects.get(pk=user))
    return {"url": reverse("admin:study", args=[study]), "message": f"Deleted {deleted:,} ratings."}


def recompute_in_job(progress: Progress, *, study: int, user: int) -> dict[str, Any]:
    moved = recompute_exclusions(Study.objects.get(pk=study), User.objects.get(pk=user))
    message = f"The rules moved {moved:,} participant{pluralize(moved)} into or out of the results."
    return {"url": reverse("admin:participants", args=[study]), "message": message}
