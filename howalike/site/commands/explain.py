import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from howalike.site.commands._measures import lexicon_option
from howalike.site.commands._shared import json_option, progress_bar

if TYPE_CHECKING:
    from scoring.measures.explanation import Explanation


@click.command()
@click.argument("text1")
@click.argument("text2")
@click.option("-m", "--measure", default="fast", help="fast, stasis or alignment.")
@lexicon_option
@json_option
def command(text1: str, text2: str, measure: str, lexicon: str | None, as_json: bool) -> None:
    """Explain the score of one pair: which words matched, and how strongly."""
    from howalike.site.commands._generator import load_lexicon
    from scoring.measures import Options
    from scoring.measures.explanation import explain_pair

    options = Options(lexicon=load_lexicon(lexicon))
    with progress_bar() as progress:
        explanation = explain_pair(text1, text2, measure, options, progress)
    click.echo(json.dumps(asdict(explanation), indent=2) if as_json else _as_text(explanation))


def _as_text(explanation: "Explanation") -> str:
    parts = ", ".join(f"{name} {value:.3f}" for name, value in explanation.parts.items())
    verdict = (
        "no score, since a text has no known word"
        if explanation.score is None
        else f"{explanation.score:.3f} ({parts})"
    )
    rows = []
    for number, words in enumerate(explanation.texts, 1):
        rows += [[""] * 6, [f"text {number}", "weight", "best match", "strength", "why", "notes"]]
        rows += [
            [
                w.word,
                f"{w.weight:.0%}",
                w.match or "-",
                f"{w.strength:.2f}",
                w.reason or "",
                "; ".join(w.notes),
            ]
            for w in words
        ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(
        [f"{explanation.measure}: {verdict}; coverage {explanation.coverage:.0%}", *lines]
    )
