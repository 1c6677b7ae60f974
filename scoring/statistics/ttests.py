"""Student's t: tests of a difference and of equivalence, and intervals."""

import math
from dataclasses import dataclass

from scipy.special import stdtr, stdtrit

from scoring.statistics.results import LEVEL, Floats, Interval, TestResult, Undefined, is_constant


@dataclass(frozen=True)
class Difference:
    """An estimate whose error, over its standard error, follows Student's t."""

    value: float
    se: float
    df: float

    def test(self) -> TestResult:
        return t_test(self.value / self.se, self.df)

    def equivalence(self, margin: float) -> TestResult:
        """Two one-sided tests (Schuirmann 1987). A small p puts the difference within ±margin."""
        t = (margin - abs(self.value)) / self.se
        return TestResult(t, self.df, float(stdtr(self.df, -t)))

    def interval(self, confidence: float = 1 - LEVEL) -> Interval:
        reach = float(stdtrit(self.df, (1 + confidence) / 2)) * self.se
        return Interval(self.value - reach, self.value + reach)


def t_test(t: float, df: float) -> TestResult:
    return TestResult(t, df, float(2 * stdtr(df, -abs(t))))


def satterthwaite(*parts: tuple[float, float]) -> float:
    """The degrees of freedom of a sum of variances, each given with its own."""
    return sum(variance for variance, _ in parts) ** 2 / sum(v**2 / df for v, df in parts)


def student(a: Floats, b: Floats, unit: str = "values") -> Difference:
    """The difference of two independent means, with a pooled variance."""
    se = pooled_sd(a, b, unit) * math.sqrt(1 / len(a) + 1 / len(b))
    return Difference(float(a.mean() - b.mean()), se, len(a) + len(b) - 2)


def welch(a: Floats, b: Floats, unit: str = "values") -> Difference:
    """The difference of two independent means, each with its own variance (Welch 1947)."""
    _require_spread(a, b, unit)
    parts = [(float(x.var(ddof=1)) / len(x), len(x) - 1) for x in (a, b)]
    se = math.sqrt(parts[0][0] + parts[1][0])
    return Difference(float(a.mean() - b.mean()), se, satterthwaite(*parts))


def paired(a: Floats, b: Floats, unit: str = "values") -> Difference:
    _require_spread(a, b, unit)
    gaps = a - b
    if gaps.std() <= 1e-12 * max(abs(a).max(), abs(b).max()):
        raise Undefined(f"all the {unit} differ by the same amount")
    return Difference(float(gaps.mean()), float(gaps.std(ddof=1)) / math.sqrt(len(a)), len(a) - 1)


def cohens_d(a: Floats, b: Floats, unit: str = "values") -> float:
    sd = pooled_sd(a, b, unit)
    return float(a.mean() - b.mean()) / sd


def pooled_sd(a: Floats, b: Floats, unit: str) -> float:
    _require_spread(a, b, unit)
    return math.sqrt((a.var() * len(a) + b.var() * len(b)) / (len(a) + len(b) - 2))


def _require_spread(a: Floats, b: Floats, unit: str) -> None:
    if min(len(a), len(b)) < 2:
        raise Undefined(f"it needs at least two {unit} from each group")
    if is_constant(a) and is_constant(b):
        raise Undefined(f"the {unit} do not vary within either group")
