"""What the crowd platforms' files share: a task's inputs, and answers under any name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from howalike.errors import InputError
from howalike.tables.cells import listed, mostly_numbers
from howalike.tables.columns import match_columns, name_key
from howalike.tables.pairs import ID, TEXT1, TEXT2
from howalike.tables.rating_forms.long import RATING
from howalike.tables.table import Table

_LABELLED = re.compile(r"(-?\d+(?:\.\d+)?)(?:\s*[-–—:=(]\s*|\s+)[^\W\d].*", re.DOTALL)


def numeric_answers(table: Table, headings: Sequence[str]) -> list[str]:
    """The headings over numbers. A choice such as "10 - Identical" becomes its number."""
    numeric = []
    for heading in headings:
        cells = table.others[heading]
        plain = {
            cell: match[1] if (match := _LABELLED.fullmatch(cell)) else cell for cell in set(cells)
        }
        if mostly_numbers(list(plain.values())):
            table.others[heading] = [plain[cell] for cell in cells]
            numeric.append(heading)
    return numeric


def rating_heading(table: Table, candidates: Sequence[str], column: str, prefix: str = "") -> str:
    """The one column of ratings: that which the user named, the only one, or one named as such."""
    names = [heading.removeprefix(prefix) for heading in candidates]
    if column:
        chosen = [
            c
            for c in candidates
            if name_key(column) in (name_key(c), name_key(c.removeprefix(prefix)))
        ]
    elif len(candidates) > 1:
        chosen = [
            c for c, name in zip(candidates, names, strict=True) if match_columns([name], (RATING,))
        ]
    else:
        chosen = list(candidates)
    if len(chosen) == 1:
        table.notes.append(f'The ratings are those of the column "{chosen[0]}".')
        return chosen[0]
    if not candidates:
        raise InputError(f"{table.name} has no column of answers that are numbers.")
    raise InputError(f"{table.name}: name the column of ratings. It may be {listed(candidates)}.")


def rated_things(
    inputs: Mapping[str, list[str]],
) -> tuple[list[str] | None, tuple[list[str], list[str]] | None]:
    """The item ids and the texts among a task's inputs, each where there are any."""
    first = replace(TEXT1, aliases=(*TEXT1.aliases, "word"))
    columns = list(inputs.values())
    found = {
        name: columns[at] for name, at in match_columns(list(inputs), (ID, first, TEXT2)).items()
    }
    if "text1" not in found:
        return found.get("id"), None
    return found.get("id"), (found["text1"], found.get("text2", [""] * len(found["text1"])))
