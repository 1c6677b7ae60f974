"""On SQLite, one thread runs all survey requests, and forms that arrive together share a commit.

SQLite has one writer and flushes to disk on every commit, and a single connection keeps its page
cache warm. PostgreSQL groups commits by itself, so there each request runs in its own thread.
"""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from django.db import OperationalError, transaction

from annotation.database import must_queue, writing

T = TypeVar("T")


class Task(NamedTuple):
    work: Callable[[], Any]
    writes: bool
    # Gets (result, None) or (None, error).
    reply: SimpleQueue[tuple[Any, Exception | None]]


def run_in_turn(work: Callable[[], T], *, writes: bool) -> T:
    """Run `work`, and return only once what it wrote is committed. It may be run twice."""
    if not must_queue(transaction.get_connection()):
        return work()
    task = Task(work, writes, SimpleQueue())
    _inbox().put(task)
    result: T
    result, error = task.reply.get()
    if error:
        raise error
    return result


@cache
def _inbox() -> SimpleQueue[Task]:
    inbox = SimpleQueue[Task]()

    def serve() -> None:
        while True:
            waiting = [inbox.get()]
            waiting += [inbox.get() for _ in range(inbox.qsize())]
            for writes in (False, True):
                if batch := [task for task in waiting if task.writes == writes]:
                    run_together(batch)

    threading.Thread(target=serve, name="surveys", daemon=True).start()
    return inbox


def run_together(batch: list[Task]) -> None:
    try:
        with writing() if batch[0].writes else nullcontext():
            results = [task.work() for task in batch]
            if transaction.get_connection().needs_rollback:
                # Django would roll back without a word, and the answers would be acknowledged.
                raise transaction.TransactionManagementError("The transaction was spoiled.")
    except Exception as error:
        for task in batch:
            if len(batch) == 1 or isinstance(error, OperationalError):
                task.reply.put((None, error))
            else:
                run_together([task])  # one request's fault must not fail the others
    else:
        for task, result in zip(batch, results, strict=True):
            task.reply.put((result, None))
