"""Pearson's r of the sentence measures with human ratings, against the targets."""

from pathlib import Path

import click
import numpy as np
from scipy.stats import pearsonr

from benchmarks.fit_ensemble import BASE, NEURAL, SETS, load
from scoring.measures import Options, score_pairs, uses_neural

REPORTED = {"MFWD": "mfwd", "STS-B test": "stsb-test"}
TARGETS = {
    ("MFWD", "lsa"): 0.60,
    ("MFWD", "stasis"): 0.70,
    ("MFWD", "fast"): 0.80,
    ("MFWD", "ensemble"): 0.85,
    ("MFWD", "ensemble (neural)"): 0.92,
    ("STS-B test", "ensemble"): 0.75,
    ("STS-B test", "ensemble (neural)"): 0.89,
}


def score_all(texts, neural):
    scores = score_pairs(
        texts, [*BASE["sentences"], "stasis-all-senses", "ensemble"], Options(neural=False)
    )
    if neural:
        scores |= score_pairs(texts, NEURAL["sentences"])
        scores["ensemble (neural)"] = score_pairs(texts, ["ensemble"])["ensemble"]
    return {name: result.values for name, result in scores.items()}


def report(title, scores, ratings, chosen):
    chosen = chosen & np.isfinite(list(scores.values())).all(axis=0)
    print(f"\n{title}: {chosen.sum()} pairs")
    for name, values in scores.items():
        result = pearsonr(values[chosen], ratings[chosen])
        low, high = result.confidence_interval()
        line = f"  {name:18} {result.statistic:.3f}  (95%: {low:.2f} to {high:.2f})"
        if target := TARGETS.get((title, name)):
            line += f"  target {target:.2f}: {'met' if result.statistic >= target else 'missed'}"
        print(line)


@click.command(help=__doc__)
@click.option("--base-only", is_flag=True, help="Leave out the neural measures.")
@click.option("--development", is_flag=True, help="Score the development sets instead.")
def main(base_only, development):
    sets = {Path(name).stem: name for name, _, _ in SETS["sentences"]} if development else REPORTED
    for title, source in sets.items():
        pairs = load(source)
        scores = score_all(pairs.texts, not base_only and uses_neural(Options()))
        report(title, scores, np.array(pairs.mean), True)
        if status := pairs.others.get("text_status"):
            whole = np.array(status) != "incomplete"
            report(f"{title} with whole text", scores, np.array(pairs.mean), whole)


if __name__ == "__main__":
    main()
