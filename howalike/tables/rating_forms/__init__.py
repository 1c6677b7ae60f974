"""The forms that a ratings file may have, one a module."""

from pathlib import Path

from howalike.tables.layout import missing_columns
from howalike.tables.rating_forms.crowdflower import read_crowdflower
from howalike.tables.rating_forms.long import long_columns, read_long
from howalike.tables.rating_forms.mturk import read_mturk
from howalike.tables.rating_forms.qualtrics import read_qualtrics
from howalike.tables.rating_forms.wide import read_wide
from howalike.tables.ratings import Ratings
from howalike.tables.sheets import open_sheets

_WIDE = "In wide form, the first column is participant, or item, or there are text1 and text2."


def read_any_form(path: str | Path, column: str) -> Ratings:
    sheets = open_sheets(path)
    for read in (read_mturk, read_crowdflower, read_qualtrics, read_long, read_wide):
        if (ratings := read(sheets, column)) is not None:
            return ratings
    raise missing_columns(sheets, long_columns(column), _WIDE)
