"""The sweep's correlations over window and dimensions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scoring.plots.style import INK, panels, to_svg

PANELS = {"de6": "de6, cross-validated", "de6_in_sample": "de6, in sample", "cosine": "Cosine"}


def plot_sweep(cells: Sequence[Mapping[str, Any]], rated_by: str) -> str:
    """An SVG with a grid for each correlation, all on one colour scale."""
    windows, rows = np.unique([cell["window"] for cell in cells], return_inverse=True)
    sizes, columns = np.unique([cell["dimensions"] for cell in cells], return_inverse=True)
    grids = np.full((len(PANELS), len(windows), len(sizes)), np.nan)
    grids[:, rows, columns] = [[cell[key] for cell in cells] for key in PANELS]
    # A narrow scale would make noise look like a finding.
    high = np.nanmax(grids)
    low = min(np.nanmin(grids), high - 0.1)

    width, height = max(6.4, 1.6 + 0.5 * len(sizes)), 0.4 + 3 * (0.8 + 0.24 * len(windows))
    fig, all_axes = panels(len(PANELS), 1, width, height)
    for axes, title, grid in zip(all_axes, PANELS.values(), grids, strict=True):
        mesh = axes.pcolormesh(grid, cmap="Blues", vmin=low, vmax=high, edgecolors="white")
        for (row, column), r in np.ndenumerate(grid):
            colour = "white" if r > low + 0.6 * (high - low) else INK
            axes.text(column + 0.5, row + 0.5, f"{r:.3f}", ha="center", va="center", color=colour)
        axes.set_xticks(np.arange(len(sizes)) + 0.5, map(str, sizes))
        axes.set_yticks(np.arange(len(windows)) + 0.5, map(str, windows))
        axes.set(title=title, ylabel="Window")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    all_axes[-1].set_xlabel("Dimensions")
    bar = fig.colorbar(mesh, ax=all_axes, label=f"Pearson’s r with {rated_by[:60]}", aspect=40)
    if bar.solids:
        bar.solids.set_rasterized(False)
    return to_svg(fig)
