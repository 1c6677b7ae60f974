"""Prolific's demographic export, joined to a study's participants by their Prolific ids."""

from dataclasses import dataclass
from pathlib import Path

from django.contrib.auth.models import User
from django.db import connection
from django.utils.text import slugify

from annotation.database import writing
from annotation.log import log
from annotation.models import Participant, Status, Study
from howalike.errors import InputError
from howalike.tables import Column, read_table
from howalike.tables.cells import counted
from howalike.tables.columns import name_key

PREFIX = "prolific_"
_ID = Column("Participant id", ("prolific pid", "prolific id"))
_MISSING = ("", "CONSENT_REVOKED", "DATA_EXPIRED")
# These would tie a pseudonym back to the person's submission.
_IDENTIFYING = {
    *("submissionid", "sessionid", "completioncode", "enteredcode", "customstudytncsacceptedat"),
    *("startedat", "completedat", "reviewedat", "archivedat"),
}


@dataclass
class Demographics:
    names: list[str]
    answers: dict[int, dict[str, str]]  # by participant
    notes: list[str]


def read_demographics(study: Study, path: Path) -> Demographics:
    table = read_table(path, [_ID])
    columns = {
        PREFIX + slugify(heading, allow_unicode=True).replace("-", "_")[:50]: cells
        for heading, cells in table.others.items()
        if name_key(heading) not in _IDENTIFYING
    }
    identified = study.participants.exclude(recruiter_id="").exclude(status=Status.WITHDRAWN)
    people = {key.lower(): pk for key, pk in identified.values_list("recruiter_id", "pk")}
    answers = {
        people[key.lower()]: {
            name: cells[row] for name, cells in columns.items() if cells[row] not in _MISSING
        }
        for row, key in enumerate(table[_ID.name])
        if key.lower() in people
    }
    if not answers:
        raise InputError(f"No participant id in {table.name} belongs to someone in this study.")
    if strangers := sum(key.lower() not in people for key in table[_ID.name]):
        table.notes.append(f"Left out {counted(strangers, 'row')} of people not in this study.")
    return Demographics(list(columns), answers, table.notes)


def save_demographics(study: Study, by: User, found: Demographics) -> None:
    """Replace what an earlier export said, so that a consent since revoked takes effect."""
    update = f"UPDATE {Participant._meta.db_table} SET answers = %s WHERE id = %s"
    with writing(study.pk), connection.cursor() as cursor:
        people = Participant.everything.filter(study=study, preview=False).exclude(recruiter_id="")
        rows = people.exclude(status=Status.WITHDRAWN).select_for_update(no_key=True)
        changes = []
        for pk, earlier in rows.values_list("pk", "answers"):
            if pk in found.answers:
                kept = {name: answer for name, answer in earlier.items() if name not in found.names}
                answers = connection.ops.adapt_json_value(kept | found.answers[pk], None)
                changes.append((answers, pk))
        cursor.executemany(update, changes)
        log(study, by, "import", f"Imported the demographics of {len(changes):,} participants.")
