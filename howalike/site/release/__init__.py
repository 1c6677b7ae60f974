"""A study as one zip to publish: data, codebook, provenance, licence and citation."""

import tempfile
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.models import Study
from annotation.studies import find_study
from howalike.jobs.models import Job
from howalike.jobs.queue import enqueue
from howalike.jobs.storage import store_file
from howalike.progress import Progress
from howalike.site.exports import file_stem
from howalike.site.release.archive import require_answers, write_release
from howalike.site.release.details import LICENCES, ReleaseDetails

__all__ = ["LICENCES", "ReleaseDetails", "start_release", "write_release"]

FOLDER = "releases"
# A stored release must not outlive for long the answers of someone who withdraws.
KEEP = timedelta(days=1)


def start_release(study: Study, user: User, details: ReleaseDetails) -> Job:
    require_answers(study)
    return enqueue(
        run_release, f"Release {study}", user, study=study.pk, user=user.pk, details=asdict(details)
    )


def run_release(
    progress: Progress, *, study: int, user: int, details: dict[str, Any]
) -> dict[str, Any]:
    # Looked up afresh: a job can be retried by someone who has lost access since.
    source = find_study(User.objects.get(pk=user), study)
    with tempfile.TemporaryFile() as file:
        notes = write_release(source, file, ReleaseDetails(**details), progress)
        name = store_file(file, FOLDER, ".zip")
    return {
        "study": study,
        "file": name,
        "filename": f"{file_stem(source, 'release')}.zip",
        "message": " ".join(["The release is ready, and is kept here for a day.", *notes]),
    }


def sweep_releases() -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(FOLDER)[1]:
            if timezone.now() - default_storage.get_modified_time(f"{FOLDER}/{name}") > KEEP:
                default_storage.delete(f"{FOLDER}/{name}")
