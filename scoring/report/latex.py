"""Tables for a paper."""

from scoring.report.cells import Cell, Table, write_table
from scoring.report.contents import TITLES

MOST_ROWS = 2000
# More rows than this need a table that can break across pages.
PAGE_ROWS = 35
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After the line break that ends a row, a bare [ or * would be read as its argument.
        "[": "{[}",
        "*": "{*}",
        "−": "$-$",
        "±": r"$\pm$",
        "α": r"$\alpha$",
        "ρ": r"$\rho$",
        "–": "--",
        "’": "'",
    }
)


def latex_of(name: str, table: Table) -> str:
    """One of a report's tables. The first line names the packages that it needs."""
    caption = TITLES[name] + " (simulated ratings)" * ("origin" in table.columns)
    headings, rows = write_table(table)
    texts = sum(cell.kind == "text" for cell in headings)
    wrapped = rf"p{{{0.5 / max(texts, 1):.2f}\linewidth}}"
    layout = "".join({"number": "r", "name": "l", "text": wrapped}[cell.kind] for cell in headings)
    head = [r"\toprule", _row(headings), r"\midrule"]
    body = [*map(_row, rows), r"\bottomrule"]
    title = rf"\caption{{{_escape(caption)}}}"
    if len(rows) > PAGE_ROWS:
        lines = [r"% \usepackage{booktabs,longtable}", rf"\begin{{longtable}}{{{layout}}}"]
        lines += [rf"{title} \\", *head, r"\endfirsthead", *head, r"\endhead"]
        lines += [*body, r"\end{longtable}"]
    else:
        lines = [r"% \usepackage{booktabs}", r"\begin{table}", r"\centering\small", title]
        lines += [rf"\begin{{tabular}}{{{layout}}}", *head, *body, r"\end{tabular}", r"\end{table}"]
    return "\n".join(lines) + "\n"


def _row(cells: list[Cell]) -> str:
    return " & ".join(_escape(f"{cell.text} {cell.interval}") for cell in cells) + r" \\"


def _escape(text: str) -> str:
    return " ".join(text.split()).translate(_ESCAPES)
