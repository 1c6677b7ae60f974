"""What a statistic returns, and how it becomes JSON."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

Arguments = ParamSpec("Arguments")
Earlier = TypeVar("Earlier")
Result = TypeVar("Result")

LEVEL = 0.05


class Undefined(Exception):
    """The data do not define this statistic. The message says why, to follow "undefined: "."""


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class TestResult:
    __test__ = False  # not a test case, whatever pytest makes of the name

    t: float
    df: float
    p: float


def attempt(
    statistic: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result | Undefined:
    """The statistic, or why there is none."""
    try:
        return statistic(*args, **kwargs)
    except Undefined as reason:
        return reason.with_traceback(None)


def then(outcome: Earlier | Undefined, derive: Callable[[Earlier], Result]) -> Result | Undefined:
    """A statistic that follows from another, and is undefined for the same reason if that is."""
    return outcome if isinstance(outcome, Undefined) else attempt(derive, outcome)


def is_constant(values: Floats) -> bool:
    """Whether the values differ by no more than rounding, as means of equal ratings may."""
    return len(values) == 0 or bool(np.ptp(values) <= 1e-12 * np.abs(values).max())


def to_json(value: Any) -> Any:
    """Plain JSON values. An undefined field is null, and `undefined` beside it has the reason."""
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, dict):
        reasons = {key: str(entry) for key, entry in value.items() if isinstance(entry, Undefined)}
        plain = {key: None if key in reasons else to_json(entry) for key, entry in value.items()}
        return plain | ({"undefined": reasons} if reasons else {})
    if isinstance(value, np.ndarray | np.generic):
        return to_json(value.tolist())
    if isinstance(value, list | tuple):
        return [to_json(entry) for entry in value]
    if isinstance(value, float):
        # Twelve digits drop the last-bit noise that differs between machines.
        return float(f"{value:.12g}") if math.isfinite(value) else None
    return value


def plain_column(column: Any) -> list[Any]:
    """A list or an array as exact JSON values, with None for NaN. It is quick at any length."""
    if not isinstance(column, np.ndarray):
        return list(column)
    cells = column.astype(object)
    if column.dtype.kind == "f":
        cells[~np.isfinite(column)] = None
    return list(cells.tolist())
