"""Speed and memory of `howalike analyze` on up to 1,000,000 ratings, and the speed of alpha."""

import os
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import krippendorff
import numpy as np

from benchmarks.survey_load import report
from howalike.tables import write_table
from scoring.statistics.ratings import Ratings
from scoring.statistics.reliability import krippendorff_alpha
from scoring.statistics.simulation import Population

PER_ITEM, SITTING = 10, 30


def simulated_rows(items, rng):
    """Two groups, with a tenth of the raters careless and half of those excluded."""
    population = Population(careless=0.1)
    values, difficulty = rng.uniform(0, 10, items), population.difficulty(items, rng)
    for turn in range(PER_ITEM):
        for seat, own in enumerate(np.array_split(rng.permutation(items), items // SITTING)):
            rater, group = population.rater(rng), ("crowd", "direct")[turn % 2]
            answers = rater.rate(values[own], difficulty[own], rng).tolist()
            excluded = rater.kind != "careful" and seat % 2 == 0
            for item, answer in zip(own.tolist(), answers, strict=True):
                yield f"p{turn}-{seat}", f"item{item}", answer, group, excluded


def time_command(folder, items, *options):
    """Seconds, CPU seconds and peak megabytes of the whole command."""
    path = folder / f"ratings-{items}.csv"
    if not path.exists():
        headings = ["participant", "item", "rating", "group", "excluded"]
        write_table(path, headings, simulated_rows(items, np.random.default_rng(0)))
    command = [sys.executable, "-m", "howalike", "analyze", path, "-o", folder / "items.csv"]
    began = time.perf_counter()
    process = subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    found = time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    what = f"{items * PER_ITEM:,} ratings{' with the report' * bool(options)}"
    print(f"analyze, {what}: {found[0]:.1f} s ({found[1]:.1f} s of CPU), {found[2]:.0f} MB")
    return found


def time_alpha(items, raters, kept):
    """Both start from the matrix that the package needs."""
    rng = np.random.default_rng(0)
    matrix = np.clip(rng.uniform(0, 10, (items, 1)) + rng.normal(0, 2, (items, raters)), 0, 10)
    matrix = np.where(rng.random(matrix.shape) < kept, matrix.round(), np.nan)
    by_rater = np.ascontiguousarray(matrix.T)
    ways = (
        lambda: krippendorff_alpha(Ratings.from_matrix(matrix)),
        lambda: krippendorff.alpha(by_rater, level_of_measurement="interval"),
    )
    assert np.isclose(*(way() for way in ways))
    ours, theirs = (min(timeit.repeat(way, number=1, timer=time.process_time)) for way in ways)
    size = f"{items:,} items, {raters:,} raters, {np.isfinite(matrix).sum():,} ratings"
    print(f"alpha, {size}: {1000 * ours:.1f} ms against {1000 * theirs:.1f} ms")
    return theirs / ours


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        time_command(folder, 60)
        time_command(folder, 10_000)
        seconds, _, megabytes = time_command(folder, 100_000)
        time_command(folder, 100_000, "--report", folder / "report.html")
    report(f"1,000,000 ratings in about 30 s: {seconds:.1f} s", seconds <= 33)
    report(f"in under 1 GB: {megabytes:.0f} MB", megabytes < 1024)
    ratios = [
        time_alpha(*size) for size in [(2000, 600, 1 / 60), (10_000, 1000, 0.01), (10_000, 10, 1)]
    ]
    shown = ", ".join(f"{ratio:.1f}×" for ratio in ratios)
    report(f"alpha at least 2× faster than the krippendorff package: {shown}", min(ratios) >= 2)


if __name__ == "__main__":
    main()
