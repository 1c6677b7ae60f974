"""Edit a study's check items and questions."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.utils.text import slugify

from annotation.log import log_change, revising, save_checked
from annotation.models import CheckItem, Participant, Question, Study, Task
from howalike.errors import InputError

SHOWN = ("role", "text1", "text2", "category")
CHECK_FIELDS = (*SHOWN, "low", "high", "feedback", "retired")
QUESTION_FIELDS = ("name", "prompt", "choices", "accepted")
MAX_CHECK_ITEMS = 1000
MAX_QUESTIONS = 50


def save_check_item(
    study: Study, by: User | None, check_item: CheckItem | None = None, **fields: Any
) -> CheckItem:
    """Add or change one. Once people have been given it, only its range and feedback change."""
    with revising(study):
        check = study.check_items.get(pk=check_item.pk) if check_item else CheckItem(study=study)
        reworded = any(name in SHOWN and fields[name] != getattr(check, name) for name in fields)
        if check_item and reworded and _was_given(check):
            raise InputError("People have been given this item. Remove it and add a new one.")
        _save_check(study, check, fields)
        _require_few_checks(study)
        verb = "Changed" if check_item else "Added"
        accepted = f"{check.low:g}–{check.high:g}"
        log_change(study, by, f"{verb} the {check.role} item “{check}”, accepting {accepted}.")
    return check


def add_check_items(
    study: Study, by: User | None, rows: Iterable[Mapping[str, Any]], replace: bool = False
) -> list[CheckItem]:
    """Add all of `rows` or none. With `replace`, earlier items of the same roles go."""
    added = []
    with revising(study):
        earlier = list(study.check_items.filter(retired=False))
        for number, fields in enumerate(islice(rows, MAX_CHECK_ITEMS + 1), 1):
            added.append(CheckItem(study=study))
            try:
                _save_check(study, added[-1], dict(fields))
            except InputError as error:
                raise InputError(f"Check item {number}: {error}") from error
        replaced = {check.role for check in added if replace}
        for check in earlier:
            if check.role in replaced:
                remove_check_item(check, by)
        _require_few_checks(study)
        log_change(study, by, f"Added {len(added)} check items.")
    return added


def remove_check_item(check: CheckItem, by: User | None) -> None:
    """Delete it, or retire it if people have been given it. Recomputing then forgives misses."""
    study = check.study
    with revising(study):
        log_change(study, by, f"Removed the {check.role} item “{check}”.")
        if _was_given(check):
            check.retired = True
            check.save(update_fields=["retired"])
        else:
            Participant.everything.filter(preview=True, presentations__check_item=check).delete()
            check.delete()


def save_question(
    study: Study, by: User | None, question: Question | None = None, **fields: Any
) -> Question:
    with revising(study):
        row = study.questions.get(pk=question.pk) if question else Question(study=study)
        if not fields.get("name"):
            words = slugify(fields.get("prompt", "")).replace("-", "_")[:50]
            fields["name"] = row.name or words or f"question_{study.revision}"
        if question and study.opened_at and fields["name"] != row.name:
            raise InputError("A question keeps its name once the study has opened.")
        save_checked(row, fields, QUESTION_FIELDS)
        for choices in (row.choices, row.accepted):
            if not isinstance(choices, list) or not all(map(_is_choice, choices)):
                raise InputError("Choices must be a list of texts, each of 1 to 200 characters.")
        if len(set(row.choices)) != len(row.choices) or len(row.choices) > 300:
            raise InputError("A question has at most 300 choices, all different.")
        if stray := [choice for choice in row.accepted if choice not in row.choices]:
            raise InputError(f"The accepted answer “{stray[0]}” is not one of the choices.")
        if study.questions.count() > MAX_QUESTIONS:
            raise InputError(f"A study has at most {MAX_QUESTIONS} questions.")
        log_change(study, by, f"{'Changed' if question else 'Added'} the question “{row}”.")
    return row


def remove_question(question: Question, by: User | None) -> None:
    """Stop asking it. Answers already given stay with their participants."""
    with revising(question.study):
        log_change(question.study, by, f"Removed the question “{question}”.")
        question.delete()


def _save_check(study: Study, check: CheckItem, fields: dict[str, Any]) -> None:
    if study.task != Task.RATING:
        raise InputError("Only a rating study has check items.")
    save_checked(check, fields, CHECK_FIELDS)
    if bool(check.text2.strip()) != study.dataset.has_pairs:
        wanted = "two texts" if study.dataset.has_pairs else "one text"
        raise InputError(f"A check item needs {wanted}, like the study's own items.")
    steps = 10**study.decimals
    if not any(check.accepts(step / steps) for step in range(10 * steps + 1)):
        raise InputError(f"No answer on the scale lies within {check.low:g}–{check.high:g}.")


def _require_few_checks(study: Study) -> None:
    if study.check_items.filter(retired=False).count() > MAX_CHECK_ITEMS:
        raise InputError(f"A study has at most {MAX_CHECK_ITEMS:,} check items.")


def _was_given(check: CheckItem) -> bool:
    return check.presentations.filter(participant__preview=False).exists()


def _is_choice(choice: object) -> bool:
    return isinstance(choice, str) and 0 < len(choice.strip()) <= 200 and "\0" not in choice
