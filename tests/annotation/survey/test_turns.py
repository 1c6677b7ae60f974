from contextlib import suppress
from queue import SimpleQueue

import pytest
from django.contrib.auth.models import Group
from django.db import OperationalError, transaction

from annotation.survey.turns import Task, run_together


def store(name, then=lambda: None):
    def work():
        Group.objects.create(name=name)
        then()
        return name

    return Task(work, True, SimpleQueue())


def raising(error):
    def fail():
        raise error

    return fail


def spoil():
    with suppress(KeyError), transaction.atomic(savepoint=False):
        raise KeyError


@pytest.mark.parametrize(
    ("fault", "kept"),
    [(raising(KeyError()), ["a", "c"]), (spoil, ["a", "c"]), (raising(OperationalError()), [])],
)
def test_exactly_what_is_stored_is_acknowledged(db, fault, kept):
    for batch in ([store("a"), store("b", fault), store("c")], [store("d", fault)]):
        run_together(batch)
        replies = [task.reply.get_nowait() for task in batch]
        assert [result for result, error in replies if not error] == (kept if batch[1:] else [])
    assert sorted(Group.objects.values_list("name", flat=True)) == kept
