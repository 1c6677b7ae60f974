"""Rows of CSV and TSV text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from howalike.errors import InputError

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
        widths = Counter(line.count("\t") for line in self._lines() if line.strip())
        usual = widths.most_common(1)[0][0]
        try:
            for row in self._reader(strict=True, skipinitialspace=True):
                # Two lone quotes would swallow the whole rows between them into one cell.
                joined = "\t".join(row)
                if usual and "\n" in joined and joined.count("\t") >= 2 * usual:
                    return True
        except InputError:
            return True
        # A writer that quotes leaves no quote in an unquoted cell.
        return (
            any(
                '"' in cell and not cell.lstrip().startswith('"')
                for line in self._lines()
                if '"' in line
                for cell in line.split("\t")
            )
            and len(widths) == 1
        )


def likely_readings(name: str, content: bytes) -> list[DelimitedText]:
    """The text under each separator, that which gives the most regular table first."""
    if hint := _EXCEL_HINT.match(content):
        rest = content[hint.end() - 1 :]
        return [DelimitedText(name, rest, hint[1].decode())]
    readings = [DelimitedText(name, content, separator) for separator in _SEPARATORS]
    # Some word benchmarks are separated by spaces, but so are all sentences: that reading is last.
    return [*sorted(readings, key=_regularity, reverse=True), DelimitedText(name, content, " ")]


def _regularity(text: DelimitedText) -> float:
    widths = [len(row) for row in text.sample(200) if any(row)]
    counts = Counter(width for width in widths if width > 1)
    return round(max(counts.values()) / len(widths), 1) if counts else 0
