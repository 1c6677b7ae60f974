"""A Qualtrics export: one row a response, under two or three rows of headings."""

import re
from collections.abc import Sequence

from howalike.errors import InputError
from howalike.tables.cells import counted
from howalike.tables.columns import Column, name_key
from howalike.tables.layout import Layout, find_headings
from howalike.tables.rating_forms.answers import numeric_answers
from howalike.tables.rating_forms.entries import Entries, to_ratings
from howalike.tables.rating_forms.long import GROUP, RECRUITER_IDS
from howalike.tables.rating_forms.wide import at_rows, melted, rating_grid
from howalike.tables.ratings import Ratings
from howalike.tables.sheets import Sheet
from howalike.tables.table import load_table

_COLUMNS = (
    Column("ResponseId"),
    Column("StartDate", blank_ok=True),
    Column("Status", required=False),
    Column("DistributionChannel", required=False),
    Column("participant", RECRUITER_IDS, required=False),
    GROUP,
)
_ABOUT_THE_RESPONSE = re.compile(
    r"enddate|progress|durationinseconds|finished|recordeddate|userlanguage|sc\d+|qrecaptcha.*"
    r"|qrelevantid.*|.*(firstclick|lastclick|pagesubmit|clickcount|npsgroup)"
)
# A response's status is a number or a label, as the export was set.
_NOT_REAL = {"1", "2", "9", "17"} | {
    "survey preview",
    "survey test",
    "survey preview spam",
    "offline survey preview",
}
_SPAM = {"8", "12", "spam", "imported spam"}


def read_qualtrics(sheets: Sequence[Sheet], column: str) -> Ratings | None:
    if not (found := find_headings(sheets, _COLUMNS)):
        return None
    layout, wording, import_ids = _past_the_headings(found)
    table = load_table(layout, _COLUMNS)
    questions = [
        heading
        for heading in table.others
        if not _ABOUT_THE_RESPONSE.fullmatch(name_key(heading))
        and "QID" in import_ids.get(heading, "QID")
        and not re.search(r"_DO(_|$)", heading)  # the order in which choices were displayed
    ]
    numeric_answers(table, questions)
    if not (grid := rating_grid(table, questions)):
        raise InputError(
            f"{table.name} has no question whose answers are numbers. "
            'Export it from Qualtrics with "Export values", not labels.'
        )
    blank = [""] * len(table)
    statuses = [status.lower() for status in table.columns.get("Status", blank)]
    channels = table.columns.get("DistributionChannel", blank)
    trials = [
        row
        for row, status in enumerate(statuses)
        if status in _NOT_REAL or channels[row] in ("preview", "test")
    ]
    for values in grid.values():
        for row in trials:
            values[row] = None
    if trials:
        table.notes.append(f"Left out {counted(len(trials), 'preview or test response')}.")

    recruited = table.columns.get("participant", blank)
    # A placeholder that the recruiter left unfilled must not merge people.
    people = [
        given if given and not re.search(r"[{%]", given) else response
        for given, response in zip(recruited, table["ResponseId"], strict=True)
    ]
    rows, headings, values_given = melted(grid)
    entries = Entries(
        table,
        rows,
        at_rows(people, rows),
        values_given,
        items=headings,
        groups=at_rows(table.columns.get("group"), rows),
        excluded=[statuses[row] in _SPAM for row in rows],
    )
    ratings = to_ratings(entries, "Qualtrics", keep_first=True)
    ratings.questions = [wording.get(heading, "") for heading in ratings.items]
    ratings.recruiter_ids = True
    return ratings


def _past_the_headings(layout: Layout) -> tuple[Layout, dict[str, str], dict[str, str]]:
    """The layout of the responses alone, with each column's wording and Qualtrics' own id."""
    wording: dict[str, str] = {}
    import_ids: dict[str, str] = {}
    start = layout.start
    date = next(heading for heading in layout.headings if name_key(heading) == "startdate")
    for index, row in enumerate(layout.sheet.head[start:], start):
        cells = dict(zip(layout.headings, row, strict=False))
        if not any(row):
            continue
        if "ImportId" in cells.get(date, ""):
            import_ids = cells
        elif not wording and re.fullmatch(r"\D+", cells.get(date, "")):
            wording = cells
        else:
            break
        start = index + 1
    return Layout(layout.sheet, layout.headings, start), wording, import_ids
