"""Faults that users met in other rating tools' files."""

import csv
import json

import openpyxl
import pytest

from howalike.errors import InputError
from howalike.tables import FORMATS, read_pairs, read_ratings, write_table


def test_the_first_column_is_found_behind_a_byte_order_mark(saved):
    assert read_pairs(saved("id,text1,text2\nx,a,b\n", encoding="utf-8-sig")).ids == ["x"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_read_the_same_in_each_encoding(saved, encoding):
    assert read_pairs(saved("text1,text2\ncafé,tea\n", encoding=encoding)).text1 == ["café"]


def test_semicolons_with_a_decimal_comma(saved):
    ratings = read_ratings(saved("participant;item;rating\np;1;7,5\np;2;3\n"))
    assert ratings.rating.tolist() == [7.5, 3]


@pytest.mark.parametrize("format", FORMATS)
def test_words_that_look_like_missing_values_or_numbers_are_kept(tmp_path, format):
    rows = [("007", "null", "NA"), ("1e3", "nan", "None"), ("NA", "true", "1.0")]
    write_table(tmp_path / f"a.{format}", ["id", "text1", "text2"], rows)
    pairs = read_pairs(tmp_path / f"a.{format}")
    assert list(zip(pairs.ids, pairs.text1, pairs.text2, strict=True)) == rows


@pytest.mark.parametrize("format", FORMATS)
def test_commas_quotes_and_line_breaks_survive_a_round_trip(tmp_path, format):
    rows = [('"Well," she said,\n"no."', "a;b\tc"), ('5" long', "it's, then")]
    write_table(tmp_path / f"a.{format}", ["text1", "text2"], rows)
    assert read_pairs(tmp_path / f"a.{format}").texts == rows


@pytest.mark.parametrize(
    "rows",
    [
        [('"It began', "b"), ("c", "d"), ('and ended"', "f")],
        [('"It began', "b"), ("c", 'ended"'), ("e", "f")],
        [("a", '"It began'), ('ended"', "d"), ("e", "f")],
        [('"Stop" he said', "b"), ("c", 'a 5" nail'), ("e", '"never closed')],
        [('"Stop."', 'He said "stop".'), ("c", "d"), ("e", "f")],
    ],
)
def test_lone_quotes_in_a_tab_separated_file_swallow_no_row(saved, rows):
    text = "text1\ttext2\tmean\n" + "".join(f"{a}\t{b}\t1\n" for a, b in rows)
    assert read_pairs(saved(text, "a.tsv")).texts == rows


def test_a_lone_surrogate_is_refused(saved):
    lines = '{"text1": "a", "text2": "b"}\n{"text1": "a", "text2": "x\\ud800"}\n'
    with pytest.raises(InputError, match=r'row 2, column "text2".*surrogate'):
        read_pairs(saved(lines, "a.jsonl"))


FORMULAS = [("=1+1", "-ing", "-0.5", -0.5), ("@x", "+cmd|' /C calc'!A0", "'=1+1", 2.0)]
HEADINGS = ["id", "text1", "text2", "mean"]


def test_formulas_are_text_in_csv_and_numbers_stay_numbers(tmp_path):
    write_table(tmp_path / "a.csv", HEADINGS, FORMULAS)
    with (tmp_path / "a.csv").open(newline="") as file:
        assert list(csv.reader(file))[1:] == [
            ["'=1+1", "'-ing", "-0.5", "-0.5"],
            ["'@x", "'+cmd|' /C calc'!A0", "''=1+1", "2.0"],
        ]


def test_formulas_are_text_in_a_workbook(tmp_path):
    write_table(tmp_path / "a.xlsx", HEADINGS, FORMULAS)
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(c.value, c.data_type) for c in cells] == list(zip(FORMULAS[0], "sssn", strict=True))


def test_json_lines_need_no_guard(tmp_path):
    write_table(tmp_path / "a.jsonl", HEADINGS, FORMULAS[:1])
    assert json.loads((tmp_path / "a.jsonl").read_text())["id"] == "=1+1"


@pytest.mark.parametrize("format", FORMATS)
def test_guarded_texts_survive_a_round_trip(tmp_path, format):
    write_table(tmp_path / f"a.{format}", HEADINGS, FORMULAS)
    pairs = read_pairs(tmp_path / f"a.{format}")
    assert list(zip(pairs.ids, pairs.text1, pairs.text2, pairs.mean, strict=True)) == FORMULAS
