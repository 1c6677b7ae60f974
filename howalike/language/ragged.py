"""Rows of different lengths, held in two flat arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges that begin at `starts`, end to end."""
    offsets = np.cumsum(lengths) - lengths
    ranges: Ints = np.repeat(starts - offsets, lengths) + np.arange(lengths.sum())
    return ranges


@dataclass(frozen=True)
class Ragged:
    """Row i is `values[starts[i]:starts[i + 1]]`, as in SciPy's CSR matrices."""

    starts: Ints
    values: Ints

    @classmethod
    def from_lengths(cls, lengths: Ints, values: Ints) -> Self:
        return cls(np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]), values)

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[int]]) -> Self:
        starts: list[int] = [0]
        values: list[int] = []
        for row in rows:
            values += row
            starts.append(len(values))
        return cls(np.fromiter(starts, np.int64), np.fromiter(values, np.int64))

    @classmethod
    def load(cls, folder: Path, name: str) -> Self:
        return cls(load_array(folder, f"{name}.starts"), load_array(folder, f"{name}.values"))

    def save(self, folder: Path, name: str) -> None:
        np.save(folder / f"{name}.starts.npy", self.starts)
        np.save(folder / f"{name}.values.npy", self.values)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> list[int]:
        values: list[int] = self.values[self.starts[row] : self.starts[row + 1]].tolist()
        return values

    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def gather(self, rows: Ints) -> tuple[Ints, Ints]:
        """The values of those rows, end to end, after the place in `rows` that each came from."""
        starts = self.starts[rows]
        lengths = self.starts[rows + 1] - starts
        return np.repeat(np.arange(len(rows)), lengths), self.values[spans(starts, lengths)]


def load_array(folder: Path, name: str) -> NDArray[Any]:
    """Map a saved array, so that loading is instant and processes share its memory."""
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
