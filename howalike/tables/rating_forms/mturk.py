"""Mechanical Turk's batch results: one row an assignment."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from howalike.tables.cells import is_number
from howalike.tables.columns import Column
from howalike.tables.layout import find_headings
from howalike.tables.rating_forms.answers import numeric_answers, rated_things, rating_heading
from howalike.tables.rating_forms.entries import Entries, to_ratings
from howalike.tables.ratings import Ratings
from howalike.tables.sheets import Sheet
from howalike.tables.table import Table, load_table

_COLUMNS = (
    Column("participant", ("WorkerId",)),
    Column("HITId"),
    Column("AssignmentStatus", required=False),
)


def read_mturk(sheets: Sequence[Sheet], column: str) -> Ratings | None:
    layout = find_headings(sheets, _COLUMNS)
    if not layout or not any(heading.startswith("Answer.") for heading in layout.headings):
        return None
    table = load_table(layout, _COLUMNS)
    _unpack_task_answers(table)
    _join_radio_buttons(table)
    answers = numeric_answers(table, [name for name in table.others if name.startswith("Answer.")])
    inputs = {
        name.removeprefix("Input."): cells
        for name, cells in table.others.items()
        if name.startswith("Input.")
    }
    slots = {} if column else _numbered_slots(answers, inputs)
    if not slots:
        slots = {rating_heading(table, answers, column, "Answer."): inputs}

    items: list[str] = []
    texts: tuple[list[str], list[str]] = ([], [])
    for slot in slots.values():
        ids, pair = rated_things(slot)
        items += ids or (
            [] if pair else next(iter(slot.values())) if len(slot) == 1 else table["HITId"]
        )
        for side, cells in zip(texts, pair or (), strict=False):
            side.extend(cells)
    statuses = table.columns.get("AssignmentStatus", [""] * len(table))
    entries = Entries(
        table,
        list(range(len(table))) * len(slots),
        table["participant"] * len(slots),
        [value for heading in slots for value in table.numbers(heading)],
        items=items or None,
        texts=texts if texts[0] else None,
        groups=["crowd"] * len(table) * len(slots),
        excluded=[status.lower() == "rejected" for status in statuses] * len(slots),
    )
    ratings = to_ratings(entries, "MTurk", next(iter(slots)) * (len(slots) == 1), keep_first=True)
    ratings.recruiter_ids = True
    if ratings.excluded.any():
        ratings.notes.append("The ratings of rejected assignments are excluded.")
    return ratings


def _unpack_task_answers(table: Table) -> None:
    """A task built from crowd-form elements has all its answers in one cell of JSON."""
    for row, cell in enumerate(table.others.pop("Answer.taskAnswers", [])):
        try:
            answers = dict(_flattened("Answer", json.loads(cell or "[]")))
        except (ValueError, RecursionError):
            raise table.error(row, "Answer.taskAnswers", "the cell is not JSON") from None
        for heading, answer in answers.items():
            if heading not in table.others:
                if len(table.others) > 2000:
                    raise table.error(row, "Answer.taskAnswers", "there are too many questions")
                table.others[heading] = [""] * len(table)
            table.others[heading][row] = answer


def _flattened(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        for part in value:
            yield from _flattened(name, part)
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from _flattened(f"{name}.{key}", part)
    else:
        yield name, str(value)


def _join_radio_buttons(table: Table) -> None:
    """Each radio button is a column of true and false, such as Answer.similarity.7."""
    for heading in [name for name in table.others if name.startswith("Answer.")]:
        question, _, choice = heading.rpartition(".")
        ticks = [cell.lower() for cell in table.others[heading]]
        if is_number(choice) and set(ticks) <= {"true", "false", ""}:
            del table.others[heading]
            joined = table.others.setdefault(question, [""] * len(table))
            for row, tick in enumerate(ticks):
                if tick == "true":
                    if joined[row]:
                        raise table.error(row, heading, "a second choice is ticked")
                    joined[row] = choice


def _numbered_slots(
    answers: list[str], inputs: dict[str, list[str]]
) -> dict[str, dict[str, list[str]]]:
    """In a task of several pairs, Answer.rating_3 goes with Input.text1_3 and Input.text2_3."""
    slots = {}
    for answer in answers:
        if number := re.search(r"\d+$", answer):
            ending = f"_{number[0]}"
            slot = {n.removesuffix(ending): c for n, c in inputs.items() if n.endswith(ending)}
            if any(rated_things(slot)):
                slots[answer] = slot
    alike = len({tuple(sorted(slot)) for slot in slots.values()}) == 1
    return slots if len(slots) > 1 and alike else {}
