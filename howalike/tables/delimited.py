"""Rows of CSV and TSV text."""

import csv
import io
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from howalike.errors import InputError
from howalike.tables.limits import MAX_LINE_LENGTH

_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(rb'"?sep=([\t;,|])"?[,;\t]*[\r\n]', re.IGNORECASE)


class DelimitedText:
    """UTF-8 text, read by one separator."""

    def __init__(self, name: str, content: bytes, separator: str) -> None:
        self.name, self.content, self.separator = name, content, separator

    def rows(self) -> Iterator[list[str]]:
        if self.separator == "\t" and self._quotes_are_text():
            yield from self._reader(quoting=csv.QUOTE_NONE)
        else:
            yield from self._reader(strict=True, skipinitialspace=True)

    def sample(self, count: int) -> list[list[str]]:
        """The first rows, read leniently: enough to tell whether this is the right separator."""
        lines = islice(self._lines(), count)
        try:
            return list(csv.reader(lines, delimiter=self.separator, skipinitialspace=True))
        except csv.Error:
            return []

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self.content), encoding="utf-8", newline="")

    def _reader(self, **dialect: int) -> Iterator[list[str]]:
        number = 0
        try:
            for row in csv.reader(self._lines(), delimiter=self.separator, **dialect):  # type: ignore[arg-type]
                number += 1
                yield row
        except csv.Error as error:
            cause = (
                f"a cell is over {csv.field_size_limit():,} characters, or a quote is never closed"
                if "limit" in str(error)
                else 'a cell that starts with " must end with ", and any " inside it be doubled'
            )
            raise InputError(f"{self.name}, row {number + 1}: {cause}.") from None

    def _quotes_are_text(self) -> bool:
        """Benchmarks' TSV files quote nothing, while spreadsheets' quote as CSV does."""
        if b'"' not in self.content:
            return True
        tabs = [line.count("\t") for line in self._lines()]
        separated = [count for count in tabs if count] or [0]
        usual = max(separated[0], statistics.mode(separated))
        reader = csv.reader(self._lines(), delimiter="\t", strict=True, skipinitialspace=True)
        lines = self._lines()
        start = 0
        try:
            for row in reader:
                span, start = tabs[start : reader.line_num], reader.line_num
                text = "".join(islice(lines, len(span)))
                # Two lone quotes would swallow the whole rows between them into one cell.
                if len(span) > 1 and set(span) - {0} == {usual} and span[0] and span[-1]:
                    return True
                # A writer that quotes doubles each quote that is part of a text.
                if text.count('""') < "".join(row).count('"'):
                    return True
        except csv.Error:
            return True
        return False


def likely_readings(name: str, content: bytes) -> list[DelimitedText]:
    """The text under each separator, that which gives the most regular table first."""
    if len(content) > MAX_LINE_LENGTH:
        lines = DelimitedText(name, content, ",")._lines()
        if max(map(len, lines)) > MAX_LINE_LENGTH:
            raise InputError(f"{name} has a line of over {MAX_LINE_LENGTH:,} characters.")
    if hint := _EXCEL_HINT.match(content):
        rest = content[hint.end() - 1 :]
        return [DelimitedText(name, rest, hint[1].decode())]
    # Some word benchmarks are separated by spaces, but so are all sentences: that reading is last.
    spaced = [] if re.search(rb"[\t;,|]", content[:10_000]) else [DelimitedText(name, content, " ")]
    readings = [DelimitedText(name, content, separator) for separator in _SEPARATORS]
    return sorted(readings, key=_regularity, reverse=True) + spaced


def _regularity(text: DelimitedText) -> float:
    widths = [len(row) for row in text.sample(200) if any(row)]
    counts = Counter(width for width in widths if width > 1)
    return round(max(counts.values()) / len(widths), 1) if counts else 0
