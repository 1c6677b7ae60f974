"""A researcher's own model's scores of a dataset, from a file."""

from dataclasses import dataclass, replace
from pathlib import Path

from annotation.item_matching import ItemFinder
from generator.models import Dataset
from howalike.errors import InputError
from howalike.tables import Table
from howalike.tables.cells import counted, listed, mostly_numbers, quoted
from howalike.tables.columns import name_key
from howalike.tables.layout import Layout, find_headings, first_full_row
from howalike.tables.pairs import ID, TEXT1, TEXT2
from howalike.tables.sheets import open_sheets
from howalike.tables.table import load_table
from scoring.evaluations import check_outside_name

# What a dataset's or a study's own export holds, beside the scores that were added to it.
_NOT_SCORES = {
    *("n", "mean", "sd", "median", "estimate", "se", "level", "distance", "unnamed0"),
    *("ndirect", "meandirect", "ncrowd", "meancrowd", "meanlow", "meanhigh"),
    *("estimatelow", "estimatehigh"),
}


@dataclass
class ScoresFile:
    columns: dict[str, dict[str, float | None]]  # each model's scores, by item id
    notes: list[str]


def read_scores(dataset: Dataset, path: Path, name: str = "", column: str = "") -> ScoresFile:
    """Each column of numbers is a model's. `column` picks one, and `name` renames a lone one."""
    if not dataset.has_pairs:
        raise InputError("Scores are for pairs, and this dataset holds single words.")
    table = _load(path)
    keys = _item_keys(dataset, table)
    numeric = [heading for heading, cells in table.others.items() if mostly_numbers(cells)]
    if column:
        chosen = [heading for heading in numeric if name_key(heading) == name_key(column)]
    else:
        chosen = [heading for heading in numeric if name_key(heading) not in _NOT_SCORES]
    if not chosen:
        wanted = f"named {quoted(column)}" if column else "beside the ids and texts"
        raise InputError(f"{table.name} has no column of scores {wanted}.")
    if name and len(chosen) > 1:
        raise InputError(f"{table.name} has the scores {listed(chosen)}. Say which to name.")
    if missing := dataset.item_count - len(keys):
        table.notes.append(f"The file has no row for {counted(missing, 'item')}.")
    columns = {
        name or _usable(heading): dict(zip(keys, table.numbers(heading), strict=True))
        for heading in chosen
    }
    return ScoresFile(columns, table.notes)


def _load(path: Path) -> Table:
    sheets = open_sheets(path)
    layout = find_headings(sheets, (TEXT1, TEXT2)) or find_headings(
        sheets, (replace(ID, required=True),)
    )
    if layout is None:
        sheet, start = sheets[0], first_full_row(sheets[0])
        first = sheet.head[start] if sheet.head else []
        if len(first) == 1 and mostly_numbers(first):
            layout = Layout(sheet, [path.stem], start)
        elif len(first) == 1:
            layout = Layout(sheet, first, start + 1)
        else:
            raise InputError(f'{path.name} needs an "id" column, or "text1" and "text2".')
    return load_table(layout, [replace(c, required=False) for c in (ID, TEXT1, TEXT2)])


def _item_keys(dataset: Dataset, table: Table) -> list[str]:
    finder = ItemFinder(dataset)
    in_order = list(finder.keys.values())
    has_texts = "text1" in table and "text2" in table
    if "id" not in table and not has_texts:
        if len(table) != len(in_order):
            raise InputError(
                f"{table.name} has {counted(len(table), 'score')} for "
                f'{counted(len(in_order), "item")}. Add an "id" column.'
            )
        table.notes.append("With no ids, the scores are taken in the dataset's order.")
        return in_order
    keys: dict[str, None] = {}
    for index, record in enumerate(table.records()):
        # With no id, the row's place tells two items with the same texts apart.
        given = record.get("id") or "".join(in_order[index : index + 1]) * has_texts
        pk = finder.find(given, (record["text1"], record["text2"]) if has_texts else None)
        column = "text1" if has_texts else "id"
        if pk is None:
            raise table.error(index, column, f"{quoted(dataset.name)} has no such item")
        if finder.keys[pk] in keys:
            raise table.error(index, column, "an earlier row is for the same item")
        keys[finder.keys[pk]] = None
    return list(keys)


def _usable(heading: str) -> str:
    """A heading such as "sbert" or "score" must not pass for one of the report's own."""
    try:
        return check_outside_name(heading)
    except InputError:
        return check_outside_name(f"{heading[:49]} (uploaded)")
