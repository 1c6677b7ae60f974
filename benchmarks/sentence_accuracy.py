"""Pearson's r of the sentence measures with human ratings, against the targets."""

import click
import numpy as np
from scipy.stats import pearsonr

from benchmarks.fit_ensemble import BASE, SETS
from howalike.tables import read_pairs
from scoring.measures import Options, score_pairs, uses_neural
from tests.installation import SHARED

REPORTED = {
    "MFWD": SHARED / "data/mfwd.csv",
    "STS-B test": SHARED / "data/sentences/stsb-en-test.csv",
}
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
    scores = score_pairs(texts, [*BASE, "stasis-all-senses", "ensemble"], Options(neural=False))
    if neural:
        scores |= score_pairs(texts, ["sbert", "cross-encoder"])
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
    sets = {path.name: path for path, _, _ in SETS} if development else REPORTED
    for title, path in sets.items():
        pairs = read_pairs(path, need_mean=True)
        scores = score_all(pairs.texts, not base_only and uses_neural(Options()))
        report(title, scores, np.array(pairs.mean), True)
        if status := pairs.others.get("text_status"):
            whole = np.array(status) != "incomplete"
            report(f"{title} with whole text", scores, np.array(pairs.mean), whole)


if __name__ == "__main__":
    main()
