"""A worker process: Celery, and a thread for each periodic function."""

import logging
import threading
import time
import warnings
from pathlib import Path
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import task_prerun, worker_shutting_down
from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

from howalike.jobs.broker import app
from howalike.jobs.runner import shutting_down

log = logging.getLogger(__name__)


def run_worker(pulse: Path | None = None) -> None:
    # Threads instead of Celery beat: no scheduler to deploy, and they go on without the broker.
    for function, seconds in settings.PERIODIC_FUNCTIONS.items():
        threading.Thread(target=_repeat, args=(function, seconds, pulse), daemon=True).start()
    task_prerun.connect(_drop_broken_connection)
    worker_shutting_down.connect(_hand_job_back)
    warnings.simplefilter("ignore", SecurityWarning)  # about running as root; messages are JSON
    app.Worker(
        pool="solo", quiet=True, without_mingle=True, without_gossip=True, without_heartbeat=True
    ).start()


def _hand_job_back(**_: Any) -> None:
    shutting_down.set()


def _drop_broken_connection(**_: Any) -> None:
    close_old_connections()


def _repeat(function: str, seconds: float, pulse: Path | None) -> None:
    while True:
        try:
            close_old_connections()
            import_string(function)()
            if pulse:
                pulse.touch()
        except Exception:
            log.exception("%s failed, and will run again", function)
        time.sleep(seconds)
