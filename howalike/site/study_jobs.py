"""Changes to a study that take long when it is large, as job functions."""

from typing import Any

from django.contrib.auth.models import User
from django.urls import reverse

from annotation.exclusion import recompute_exclusions
from annotation.models import Study
from annotation.studies import open_study
from howalike.progress import Progress


def open_in_job(progress: Progress, *, study: int, user: int) -> dict[str, Any]:
    row = Study.objects.get(pk=study)
    # Running twice must not reopen a study that was closed in between.
    if not row.opened_at:
        open_study(row, User.objects.get(pk=user), progress)
    return {"url": reverse("admin:study_links", args=[study])}


def recompute_in_job(progress: Progress, *, study: int, user: int) -> dict[str, Any]:
    recompute_exclusions(Study.objects.get(pk=study), User.objects.get(pk=user))
    return {"url": reverse("admin:study_log", args=[study])}
