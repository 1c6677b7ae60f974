"""The Celery app and its one task."""

from celery import Celery

app = Celery("howalike")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="howalike.run_queued_jobs")  # type: ignore[untyped-decorator]
def run_queued_jobs() -> None:
    """The message names no job, so one that is lost or delivered twice does no harm."""
    from howalike.jobs.runner import run_all_queued

    run_all_queued()
