"""The report's plots: which ones its data allow."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from scoring.comparison import Comparison
from scoring.plots import measures as measure_plots
from scoring.plots import ratings as rating_plots
from scoring.plots.style import COLOURS, to_svg
from scoring.statistics.analysis import Analysis
from scoring.statistics.groups import split_groups

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_plots(
    analysis: Analysis | None, comparison: Comparison | None, simulated: bool
) -> dict[str, str]:
    plots = {}
    for name, fig in _figures(analysis, comparison):
        if simulated:
            fig.suptitle("Simulated ratings", x=0.005, ha="left", size=8, color=COLOURS[1])
        plots[name] = to_svg(fig)
    return plots


def _figures(
    analysis: Analysis | None, comparison: Comparison | None
) -> Iterator[tuple[str, "Figure"]]:
    if analysis and len(analysis.ratings):
        yield "distributions", rating_plots.distributions(analysis.ratings)
        yield "estimates", rating_plots.estimates(analysis.items)
        if groups := analysis.summary["groups"]:
            yield "groups", rating_plots.group_means(*split_groups(analysis.ratings), groups)
    if not comparison:
        return
    everything: dict[str, Any] = comparison.summary["measures"]
    if measures := {name: own for name, own in everything.items() if own["pearson"] is not None}:
        ceiling = analysis.summary["reliability"]["ceiling"] if analysis else None
        yield "forest", measure_plots.forest(measures, ceiling)
        yield "scatter", measure_plots.scatter(measures, comparison.points)
    if fits := {name: own["fit"] for name, own in measures.items() if own.get("fit")}:
        held_out = {name: fit["pearson"] for name, fit in fits.items()}
        yield "evolution", measure_plots.evolution(fits, held_out)
