"""Telling which form a ratings file has."""

from pathlib import Path

import numpy as np

from howalike.tables.columns import Column
from howalike.tables.ratings import Ratings
from howalike.tables.table import read_table

LONG = (
    Column("participant", ("participant id", "rater", "worker id", "annotator", "subject")),
    Column("item", ("item id", "pair id", "pair")),
    Column("rating", ("score", "response", "answer"), "number"),
    Column("group", required=False),
    Column("excluded", kind="flag", required=False),
)


def read_any_form(path: str | Path) -> Ratings:
    table = read_table(path, LONG, others=False)
    groups = [group.lower() for group in table.columns.get("group", [""] * len(table))]
    people: dict[tuple[str, str], int] = {}
    items: dict[str, int] = {}
    keys = zip(table["participant"], groups, strict=True)
    participant = np.array([people.setdefault(key, len(people)) for key in keys], np.int32)
    item = np.array([items.setdefault(key, len(items)) for key in table["item"]], np.int32)
    return Ratings(
        [name for name, _ in people],
        [group for _, group in people],
        list(items),
        None,
        participant,
        item,
        np.array(table["rating"], float),
        np.array(table.columns.get("excluded", [False] * len(table)), bool),
        notes=table.notes,
    )
