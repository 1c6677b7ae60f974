"""One row a rating."""

from collections.abc import Sequence
from dataclasses import replace

from howalike.tables.columns import Column, name_key
from howalike.tables.layout import find_headings
from howalike.tables.pairs import TEXT1, TEXT2
from howalike.tables.rating_forms.entries import Entries, to_ratings
from howalike.tables.ratings import Ratings
from howalike.tables.sheets import Sheet
from howalike.tables.table import load_table


def _with_ids(*nouns: str) -> tuple[str, ...]:
    return tuple(noun + ending for noun in nouns for ending in ("", " id", " number", " name"))


RECRUITER_IDS = ("worker id", "prolific pid", "prolific id", "mturk id", "recruiter id", "worker")
PARTICIPANT = Column(
    "participant",
    (
        *_with_ids("participant", "rater", "annotator", "subject", "judge", "coder", "respondent"),
        *RECRUITER_IDS,
        *_with_ids("user", "person"),
        *("pid", "subj", "username"),
    ),
    blank_ok=True,
)
ITEM = Column(
    "item",
    (*_with_ids("item", "pair", "sentence pair", "word pair", "stimulus", "task"), "unit id"),
    blank_ok=True,
)
RATING = Column(
    "rating",
    (
        *("similarity rating", "similarity score", "similarity", "score", "judgement", "judgment"),
        *("relatedness", "response", "answer", "value", "label"),
    ),
    "number",
    blank_ok=True,
)
GROUP = Column("group", ("rater group", "participant group"), required=False)
EXCLUDED = Column("excluded", ("exclude", "is excluded", "tainted"), "flag", required=False)
_TEXT1 = replace(TEXT1, aliases=(*TEXT1.aliases, "word"), blank_ok=True)
_TEXT2 = replace(TEXT2, required=False)


def long_columns(column: str) -> tuple[Column, Column, Column]:
    return PARTICIPANT, ITEM, replace(RATING, name=column, aliases=()) if column else RATING


def read_long(sheets: Sequence[Sheet], column: str) -> Ratings | None:
    participant, item, rating = long_columns(column)
    # Beside texts, "id" may well number the rows. Without them it can only be the item's.
    for what in (item, _TEXT1, replace(item, aliases=("id",))):
        if layout := find_headings(sheets, (participant, what, rating)):
            break
    else:
        return None
    described = (
        replace(what if what.name == "item" else item, required=False),
        replace(_TEXT1, required=False),
        _TEXT2,
    )
    marks = (GROUP, EXCLUDED, Column("origin", required=False))
    table = load_table(layout, (participant, rating, *described, *marks), others=False)
    texts = None
    if "text1" in table:
        texts = (table["text1"], table.columns.get("text2", [""] * len(table)))
    entries = Entries(
        table,
        range(len(table)),
        table["participant"],
        table[rating.name],
        items=table.columns.get("item"),
        texts=texts,
        groups=table.columns.get("group"),
        excluded=table.columns.get("excluded"),
    )
    ratings = to_ratings(entries, "long", table.headings[rating.name])
    if rating.name != name_key(ratings.column) and not column:
        ratings.notes.append(f'The ratings are those of the column "{ratings.column}".')
    ratings.recruiter_ids = names_recruiter_ids(table.headings["participant"])
    ratings.simulated = "simulated" in table.columns.get("origin", ())
    return ratings


def names_recruiter_ids(heading: str) -> bool:
    return name_key(heading) in map(name_key, RECRUITER_IDS)
