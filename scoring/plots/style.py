"""The look of every plot."""

import io
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
INK, MUTED, FAINT = "#1f2430", "#667085", "#e4e7ec"

# Set once and for all: matplotlib's settings are global, so a context would race between threads.
matplotlib.rcParams.update(
    {
        "axes.axisbelow": True,
        "axes.edgecolor": MUTED,
        "axes.labelcolor": INK,
        "axes.linewidth": 0.7,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 10,
        "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
        "font.size": 9,
        "grid.color": FAINT,
        "legend.frameon": False,
        "svg.fonttype": "none",  # text stays text, which can be searched and edited
        "svg.hashsalt": "howalike",  # the same plot gives the same bytes
        "text.color": INK,
        "text.parse_math": False,  # labels hold users' words, dollar signs included
        "xtick.color": MUTED,
        "xtick.labelcolor": INK,
        "ytick.color": MUTED,
        "ytick.labelcolor": INK,
    }
)


def figure(width: float = 6.4, height: float = 3.6) -> tuple[Figure, Axes]:
    """A figure with one set of axes. Sizes are in inches."""
    fig, (axes,) = panels(1, 1, width, height)
    return fig, axes


def panels(count: int, columns: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    """A figure with `count` sets of axes, in rows of `columns`."""
    fig = Figure(figsize=(width, height), layout="constrained")
    grid = fig.add_gridspec(-(-count // columns), columns, wspace=0.07, hspace=0.08)
    return fig, [fig.add_subplot(grid[place]) for place in range(count)]


def to_svg(fig: Figure) -> str:
    text = io.StringIO()
    with warnings.catch_warnings():
        # The reader's fonts draw the text, so a glyph that ours lacks does no harm.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        fig.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
