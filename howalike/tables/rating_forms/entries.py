"""What every form is turned into, and how that becomes checked arrays."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from howalike.errors import InputError
from howalike.tables.cells import counted, quoted
from howalike.tables.ratings import Ratings
from howalike.tables.table import Table

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Entries:
    """Columns with an entry for each rating. Either `items` or `texts` says what was rated."""

    table: Table
    rows: Sequence[int]  # each entry's index in the table
    participants: Sequence[str]
    ratings: Sequence[float | None]
    items: Sequence[str] | None = None
    texts: tuple[Sequence[str], Sequence[str]] | None = None
    groups: Sequence[str] | None = None
    excluded: Sequence[bool] | None = None


def to_ratings(
    entries: Entries, form: str, column: str = "", *, keep_first: bool = False
) -> Ratings:
    """With `keep_first`, a person's second rating of an item is left out even if it differs."""
    table = entries.table
    values = np.array(entries.ratings, dtype=float)
    given = np.flatnonzero(~np.isnan(values))
    if not len(given):
        raise InputError(f"{table.name} holds no ratings.")
    if len(given) < len(values):
        table.notes.append(f"Left out {counted(len(values) - len(given), 'row')} with no rating.")
    rows = np.asarray(table.row_numbers, dtype=np.int32)[np.asarray(entries.rows)]

    people, participant = _people(entries, given)
    items, item, texts = _items(entries, given)
    ratings = Ratings(
        participants=[name for name, _ in people],
        groups=[group for _, group in people],
        items=items,
        texts=texts,
        participant=participant,
        item=item,
        rating=values[given],
        excluded=np.array(entries.excluded or np.zeros(len(values)), dtype=bool)[given],
        row=rows[given],
        name=table.name,
        headings=table.headings,
        form=form,
        column=column,
        has_ids=entries.items is not None,
        notes=table.notes,
    )
    for names, codes, what in (
        (ratings.participants, participant, "participant"),
        (items, item, "item"),
    ):
        if "" in names:
            index = int(given[(codes == names.index("")).argmax()])
            raise table.error(entries.rows[index], what, "the cell has no value")
        spellings: dict[str, str] = {}
        if twin := next((n for n in names if spellings.setdefault(n.casefold(), n) != n), None):
            first = quoted(spellings[twin.casefold()])
            table.notes.append(f"{first} and {quoted(twin)} count as two {what}s.")
    _drop_repeats(ratings, keep_first)
    return ratings


def _coded(keys: Iterable[Key], given: NDArray[np.intp]) -> tuple[list[Key], NDArray[np.int32]]:
    """The distinct keys of the given entries, in order of appearance, and each entry's code."""
    seen: dict[Key, int] = {}
    codes = np.fromiter((seen.setdefault(key, len(seen)) for key in keys), np.int32)[given]
    used, renumbered = np.unique(codes, return_inverse=True)
    distinct = list(seen)
    return [distinct[code] for code in used.tolist()], renumbered.astype(np.int32)


def _people(
    entries: Entries, given: NDArray[np.intp]
) -> tuple[list[tuple[str, str]], NDArray[np.int32]]:
    lowered = {group: group.lower().rstrip(".") for group in set(entries.groups or ())}
    groups = map(lowered.__getitem__, entries.groups) if entries.groups else repeat("")
    people, codes = _coded(zip(entries.participants, groups, strict=False), given)
    named = {name for name, group in people if group}
    if split := next((name for name, group in people if not group and name in named), None):
        index = int(given[(codes == people.index((split, ""))).argmax()])
        cause = f"the cell has no value, but {quoted(split)} has a group in other rows"
        raise entries.table.error(entries.rows[index], "group", cause)
    if shared := len(people) - len({name for name, _ in people}):
        entries.table.notes.append(
            f"{counted(shared, 'participant id')} stood in two groups, and counted as two people."
        )
    return people, codes


def _items(
    entries: Entries, given: NDArray[np.intp]
) -> tuple[list[str], NDArray[np.int32], list[tuple[str, str]] | None]:
    if entries.texts is None:
        return *_coded(entries.items or (), given), None
    texts, text_codes = _coded(zip(*entries.texts, strict=True), given)
    if entries.items is None:
        return [" / ".join(filter(None, pair)) for pair in texts], text_codes, texts
    items, codes = _coded(entries.items, given)
    first: dict[int, tuple[str, str]] = {}
    _, starts = np.unique(codes.astype(np.int64) * len(texts) + text_codes, return_index=True)
    for index in np.sort(starts).tolist():
        code, pair = int(codes[index]), texts[text_codes[index]]
        if any(pair) and items[code] and first.setdefault(code, pair) not in (pair, pair[::-1]):
            cause = f"{quoted(items[code])} has other texts in an earlier row"
            raise entries.table.error(entries.rows[given[index]], "item", cause)
    return (
        items,
        codes,
        [first.get(code, ("", "")) for code in range(len(items))] if first else None,
    )


def _drop_repeats(ratings: Ratings, keep_first: bool) -> None:
    cells = ratings.participant.astype(np.int64) * len(ratings.items) + ratings.item
    # A rating that counts beats an excluded one, as when rejected work was done again.
    order = np.lexsort((ratings.excluded, cells))
    repeated = np.flatnonzero(np.diff(cells[order]) == 0)
    if not len(repeated):
        return
    earlier, later = order[repeated], order[repeated + 1]
    differs = (ratings.rating[earlier] != ratings.rating[later]) & ~ratings.excluded[later]
    if differs.any() and not keep_first:
        at = int(differs.argmax())
        cause = f"row {ratings.row[earlier[at]]} has another rating by this person. Keep one"
        raise ratings.error(int(later[at]), cause)
    unwanted = np.zeros(len(ratings), dtype=bool)
    unwanted[later] = True
    ratings.leave_out(unwanted, "that repeated an earlier one by the same person")
