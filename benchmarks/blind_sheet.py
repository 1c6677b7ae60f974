"""How many altered sentences read as English, to a judge who cannot tell the methods apart.

    python -m benchmarks.blind_sheet write FOLDER --seed N    # FOLDER/sheet.csv, FOLDER/key.csv
    python -m benchmarks.blind_sheet score FOLDER

Give the judge sheet.csv alone, to write yes or no under `acceptable` in every row: is this
acceptable English, grammatical and with words that go together?
"""

from collections import Counter
from pathlib import Path
from random import Random

import click
from scipy.stats import binomtest

from generator.corpus.index import index_gutenberg
from generator.lexicon import shipped_lexicon
from generator.pairing.draw import generate_pairs
from generator.pairing.recipe import METHODS, Recipe
from generator.pairs import describe_swaps
from howalike.tables import Column, read_table, write_table

SENTENCES = 100
TARGET = 0.9


@click.group()
def main():
    pass


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--seed", type=int, required=True)
@click.option("--medium", default=20, help="Of each 100; the rest are high, as in the paper.")
@click.option("--sample-of", default=SENTENCES, help="Sample from a dataset this large.")
def write(folder, seed, medium, sample_of):
    rng, rows, opposed = Random(seed), [], medium * sample_of // SENTENCES
    for method in METHODS:
        recipe = Recipe(method, high=sample_of - opposed, medium=opposed, low=0, seed=seed)
        pairs = generate_pairs(index_gutenberg(), shipped_lexicon(), recipe)
        rows += [(method, pair) for pair in rng.sample(pairs, SENTENCES)]
    rng.shuffle(rows)
    folder.mkdir(parents=True, exist_ok=True)
    sheet = [(number, pair.text2, "") for number, (_, pair) in enumerate(rows, 1)]
    write_table(folder / "sheet.csv", ["id", "sentence", "acceptable"], sheet)
    key = [
        (number, method, pair.level, describe_swaps(pair.swaps))
        for number, (method, pair) in enumerate(rows, 1)
    ]
    write_table(folder / "key.csv", ["id", "method", "level", "swaps"], key)


@main.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def score(folder):
    sheet = read_table(folder / "sheet.csv", [Column("id"), Column("acceptable")])
    verdicts = dict(zip(sheet["id"], map(str.lower, sheet["acceptable"]), strict=True))
    judged, accepted = Counter(), Counter()
    for row in read_table(
        folder / "key.csv", list(map(Column, ["id", "method", "level"]))
    ).records():
        if verdicts.get(row["id"]) not in ("yes", "no"):
            raise click.ClickException(f"Sentence {row['id']} needs a yes or a no.")
        for group in (row["method"], f"{row['method']}, {row['level']}"):
            judged[group] += 1
            accepted[group] += verdicts[row["id"]] == "yes"
    for group in sorted(judged):
        low, high = binomtest(accepted[group], judged[group]).proportion_ci(method="wilson")
        print(f"{group:16} {accepted[group]:3} of {judged[group]:3}  (95%: {low:.0%}–{high:.0%})")
    met = accepted["natural"] >= TARGET * judged["natural"]
    print(f"At least {TARGET:.0%} of natural sentences: {'met' if met else 'missed'}")


if __name__ == "__main__":
    main()
