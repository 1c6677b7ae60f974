"""CrowdFlower's full report: one row a judgment."""

from collections.abc import Sequence

from howalike.tables.cells import counted
from howalike.tables.columns import Column, match_columns
from howalike.tables.layout import find_headings
from howalike.tables.pairs import ID, TEXT1, TEXT2
from howalike.tables.rating_forms.answers import numeric_answers, rated_things, rating_heading
from howalike.tables.rating_forms.entries import Entries, to_ratings
from howalike.tables.rating_forms.wide import at_rows
from howalike.tables.ratings import Ratings
from howalike.tables.sheets import Sheet
from howalike.tables.table import load_table

_COLUMNS = (
    Column("participant", ("_worker_id",)),
    Column("_unit_id"),
    Column("_golden", kind="flag", required=False),
    Column("_tainted", kind="flag", required=False),
)


def read_crowdflower(sheets: Sequence[Sheet], column: str) -> Ratings | None:
    layout = find_headings(sheets, _COLUMNS)
    if not layout or "_unit_id" not in map(str.lower, layout.headings):
        return None
    table = load_table(layout, _COLUMNS)
    golden = table.columns.get("_golden", [False] * len(table))
    rows = [row for row in range(len(table)) if not golden[row]]
    if any(golden):
        table.notes.append(f"Left out {counted(sum(golden), 'answer')} to test questions.")

    own = [name for name in table.others if name[0] != "_" and "_gold" not in name]
    described = match_columns(own, (ID, TEXT1, TEXT2)).values()
    answers = numeric_answers(table, [name for at, name in enumerate(own) if at not in described])
    # The uploaded data stands beside the answers, and is the same in every row of a unit.
    units = table["_unit_id"]
    count = len(set(units))
    varying = [a for a in answers if len(set(zip(units, table.others[a], strict=True))) > count]
    heading = rating_heading(table, answers if column else varying or answers, column)

    ids, texts = rated_things({name: at_rows(table.others[name], rows) for name in own})
    entries = Entries(
        table,
        rows,
        at_rows(table["participant"], rows),
        at_rows(table.numbers(heading), rows),
        items=ids or (None if texts else at_rows(units, rows)),
        texts=texts,
        groups=["crowd"] * len(rows),
        excluded=at_rows(table.columns.get("_tainted"), rows),
    )
    ratings = to_ratings(entries, "CrowdFlower", heading, keep_first=True)
    ratings.recruiter_ids = True
    if ratings.excluded.any():
        ratings.notes.append("Tainted judgments are excluded.")
    return ratings
