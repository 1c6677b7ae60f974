"""Start, cancel and retry jobs.

A job function is a module-level `def name(progress: Progress, *, ...)` with JSON arguments. It may
run twice, so it must be idempotent. It returns a JSON object, in which `url` names the page that
shows the outcome and `file` a stored download with its `filename`, or else a `Split`.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from howalike.errors import InputError
from howalike.jobs.models import Job

log = logging.getLogger(__name__)


def call(function: Callable[..., Any], /, **arguments: Any) -> dict[str, Any]:
    """A call of a job function, in the form that a Job row stores."""
    return {"function": f"{function.__module__}.{function.__name__}", "arguments": arguments}


@dataclass(frozen=True)
class Split:
    """Run `parts` on any free workers, then `gather` with their results, in order, as `results`."""

    parts: Sequence[dict[str, Any]]
    gather: dict[str, Any]


def enqueue(function: Callable[..., Any], title: str, owner: User, /, **arguments: Any) -> Job:
    job = Job.objects.create(title=title[:300], owner=owner, **call(function, **arguments))
    transaction.on_commit(wake_workers)
    return job


def wake_workers(count: int = 1) -> None:
    """Tell workers to look for jobs. With the broker down, jobs wait for the next sweep."""
    from kombu.exceptions import KombuError

    from howalike.jobs.broker import run_queued_jobs

    try:
        for _ in range(count):
            run_queued_jobs.apply_async(retry=False)
    except (KombuError, OSError) as error:
        log.warning("The broker is unreachable, so jobs wait: %s", error)


def cancel_job(job: Job) -> None:
    """Stop a job and its parts. A running one stops when it next reports progress."""
    Job.objects.filter(Q(pk=job.pk) | Q(parent=job), state__in=Job.UNFINISHED).update(
        state=Job.State.CANCELLED, finished_at=timezone.now()
    )
    job.refresh_from_db()


@transaction.atomic
def retry_job(job: Job) -> None:
    stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    if not stopped.update(
        state=Job.State.QUEUED,
        gather=None,
        progress=0,
        message="",
        error="",
        workers_lost=0,
        finished_at=None,
    ):
        raise InputError("Only a failed or cancelled job can be retried.")
    job.parts.all().delete()
    job.refresh_from_db()
    transaction.on_commit(wake_workers)
