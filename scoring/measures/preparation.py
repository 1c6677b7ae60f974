"""Building every index and model ahead of its first use."""

from collections.abc import Iterable

from howalike.progress import Progress, silent, stage
from scoring.measures.interface import Options
from scoring.measures.registry import all_measures, get_measure


def prepare_measures(
    names: Iterable[str] | None = None, options: Options | None = None, progress: Progress = silent
) -> None:
    """Build what the named measures need; by default, every measure of the base install."""
    if names is None:
        names = [measure.name for measure in all_measures().values() if not measure.neural]
        options = options or Options(neural=False)
    by_builder = {measure.builder: measure for measure in map(get_measure, names)}
    by_builder.pop(None, None)
    for i, measure in enumerate(by_builder.values()):
        share = stage(progress, i / len(by_builder), (i + 1) / len(by_builder))
        measure.prepare(options or Options(), share)
