"""A report's findings in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from howalike.tables.cells import counted
from scoring.report.cells import write_number
from scoring.statistics.groups import TOO_FEW
from scoring.statistics.measures import BASELINE
from scoring.statistics.results import LEVEL

Json = Mapping[str, Any]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def two(value: float | None) -> str:
    return write_number(value, ".2f")


def best_measure(results: Json) -> str | None:
    measures = results["measures"]
    ranked = [name for name, own in measures.items() if own["compared"] and own["pearson"]]
    return max(ranked, key=lambda name: measures[name]["pearson"], default=None)


def headline_figures(results: Json) -> Iterator[tuple[str, str, str]]:
    """A label, a figure and a remark each."""
    if analysis := results["analysis"]:
        counts, reliability = analysis["ratings_per_item"], analysis["reliability"]
        each = f"median {counts['median']:g} an item" if counts else ""
        yield "Ratings", f"{analysis['ratings']:,}", each
        yield "Items rated", f"{analysis['items']:,}", ""
        excluded = analysis["excluded_raters"]
        yield "Raters", f"{analysis['raters']:,}", f"and {excluded:,} excluded" if excluded else ""
        for label, key, remark in [
            ("Agreement", "alpha_interval", "Krippendorff’s α"),
            ("Reliability of means", "split_half", "split-half"),
        ]:
            yield label, two(reliability[key]), "undefined" if reliability[key] is None else remark
    else:
        yield "Pairs", f"{results['pairs']:,}", f"{results['rated']:,} with a published rating"
        yield "Compared on", f"{results['compared']:,}", "pairs that every measure scores"
    if best := best_measure(results):
        yield "Highest r", two(results["measures"][best]["pearson"]), best


def group_figures(groups: Json) -> Iterator[tuple[str, str, str]]:
    reasons = groups.get("undefined", {})
    for name, mean, raters in zip(groups["names"], groups["means"], groups["raters"], strict=True):
        yield f"Mean, {name}", two(mean), counted(raters, "rater")
    for label, key, remark in [
        ("Correlation", "pearson_of_item_means", "of the items’ means"),
        ("Effect size", "cohens_d", "Cohen’s d on item means"),
    ]:
        yield label, two(groups[key]), f"undefined: {reasons[key]}" if key in reasons else remark
    if groups["verdict"] == TOO_FEW and (needed := groups["raters_for_equivalence"]):
        yield "To show equivalence", f"≈ {needed:,}", "raters a group, if alike"


def findings(results: Json) -> Iterator[str]:
    analysis = results["analysis"] or {}
    reliability = analysis["reliability"]["icc_1_k"] if analysis else None
    if reliability is not None and reliability < 0.7:
        yield (
            f"The items’ means are noisy: their reliability, ICC(1,k), is only {two(reliability)}. "
            "Collect more ratings, or look at the raters and the instructions."
        )
    if analysis and (ceiling := analysis["reliability"]["ceiling"]):
        yield (
            "Given the noise in these ratings, even a perfect measure can expect a correlation "
            f"of about {two(ceiling)} with the means."
        )
    if best := best_measure(results):
        yield from _of_measures(results, best)
    if groups := analysis.get("groups"):
        first, second = groups["names"]
        within = f" within ±{groups['margin']:g} points" * (groups["verdict"] == "equivalent")
        yield f"{first.capitalize()} against {second} raters: {groups['verdict']}{within}."
    if (model := analysis.get("model")) and model["careless_raters"]:
        yield (
            f"{counted(model['careless_raters'], 'rater')} whom no rule excluded probably ignored "
            "the items. The estimates discount them; the plain means do not."
        )


def _of_measures(results: Json, best: str) -> Iterator[str]:
    found = results["measures"][best]
    span = found["pearson_interval"]
    interval = f" (95% interval {two(span[0])} to {two(span[1])})" if span else ""
    tests = [row for row in results["comparisons"] if row["first"] == best]
    beaten = [row["second"] for row in tests if row["p_holm"] is not None and row["p_holm"] < LEVEL]
    level = [row["second"] for row in tests if row["second"] not in beaten]
    does = "agrees best with the ratings, at" if tests else "correlates with the ratings at"
    text = f"The measure {best} {does} r = {two(found['pearson'])}{interval}."
    if beaten:
        text += f" It beats {listed(beaten) if level else 'every other measure'}."
    if level:
        others = listed(level) if beaten or len(level) == 1 else "any other measure"
        text += f" On {counted(found['n'], 'pair')}, its lead over {others} could be chance."
    yield text
    baseline = results["measures"][BASELINE]["pearson"]
    if baseline and baseline >= 0.7 and BASELINE not in beaten:
        yield (
            f"Counting shared words alone gives r = {two(baseline)}, so these pairs say little "
            "about meaning. The correlations given overlap show what each measure adds."
        )
