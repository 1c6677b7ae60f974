"""The report's tables, made from its results."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from scoring.blending.recipes import BLENDS
from scoring.measures import all_measures
from scoring.report.cells import COLUMNS, INTERVAL_ENDS, Table
from scoring.statistics.results import plain_column

Json = dict[str, Any]

TITLES = {
    "reliability": "Agreement between raters",
    "groups": "Tests between the groups",
    "measures": "Correlations with the mean ratings",
    "subsets": "Correlations on subsets",
    "comparisons": "Williams’ tests between measures",
    "levels": "Pearson’s r by level",
    "categories": "Pearson’s r by fuzzy category",
    "errors": "Where each measure errs most",
    "weights": "Weights fitted by differential evolution",
    "exclusions": "Excluded participants",
    "sensitivity": "Results without and with the excluded",
    "raters": "Raters",
    "items": "Items",
}
RELIABILITY = {
    "alpha_interval": ("Krippendorff’s α (interval)", "Agreement of single ratings."),
    "icc_1_1": ("ICC(1,1)", "Reliability of one rating."),
    "icc_1_k": ("ICC(1,k)", "Reliability of an item’s mean."),
    "icc_2_1": ("ICC(2,1)", "One rating, with raters and items crossed."),
    "icc_2_k": ("ICC(2,k)", "An item’s mean, with raters and items crossed."),
    "split_half": ("Split-half reliability", "Random halves of the raters, by Spearman–Brown."),
    "ceiling": ("Ceiling on r", "What a perfect measure can expect, from the split halves."),
    "ceiling_from_icc": ("Ceiling on r, from ICC(1,k)", "Counts raters’ offsets as noise."),
}
GROUP_TESTS = {
    "test": ("Difference, raters and items random", "The verdict rests on this and the next."),
    "equivalence": ("Equivalence (TOST), raters and items random", ""),
    "independent_t_on_item_means": ("Student’s t on item means", "As in Chandran et al. (2015)."),
    "independent_t_on_item_sds": ("Student’s t on item SDs", "As in Chandran et al. (2015)."),
    "paired_t_on_item_means": ("Paired t on item means", "Ignores that raters differ."),
    "welch_t_on_participant_means": (
        "Welch’s t on participants’ means",
        "Ignores that items differ.",
    ),
    "welch_tost_on_participant_means": ("Welch’s TOST on participants’ means", ""),
}


def is_taken(name: str) -> bool:
    """Whether outside scores of this name would pass for a measure, or for another column."""
    reserved = name in COLUMNS or name.endswith(INTERVAL_ENDS)
    return reserved or name in BLENDS or name in all_measures()


def table_of_columns(columns: Mapping[str, Any]) -> Table:
    """Columns are lists of plain values, or arrays with NaN for none."""
    rows = list(zip(*map(plain_column, columns.values()), strict=True))
    return Table(list(columns), rows, len(rows))


def table_of_records(records: Iterable[Json]) -> Table:
    rows = list(records)
    columns = list(dict.fromkeys(column for row in rows for column in row))
    if "note" in columns:
        columns.sort(key=lambda column: column == "note")
    return Table(columns, [[row.get(column) for column in columns] for row in rows], len(rows))


def summary_tables(results: Json) -> dict[str, Table]:
    """Every table that has rows, apart from those with one for each item or person."""
    analysis, measures = results.get("analysis") or {}, results.get("measures", {})
    records = {
        "reliability": _reliability(analysis.get("reliability")),
        "groups": _groups(analysis.get("groups")),
        "measures": (_measure(name, found) for name, found in measures.items()),
        "subsets": (
            {"subset": label} | _correlations(name, found)
            for label, part in results.get("subsets", {}).items()
            for name, found in part["measures"].items()
        ),
        "comparisons": map(_comparison, results.get("comparisons", [])),
        "levels": _breakdown("level", results.get("by_level", {})),
        "categories": _breakdown("category", results.get("by_category", {})),
        "errors": (
            {"measure": name} | error
            for name, found in measures.items()
            for error in found["errors"]
        ),
        "weights": _weights(measures),
        "sensitivity": _sensitivity(analysis, measures),
    }
    tables = {name: table_of_records(rows) for name, rows in records.items()}
    return {name: table for name, table in tables.items() if table.total}


def why_undefined(section: Json, key: str) -> str:
    reason = section.get("undefined", {}).get(key)
    return f"Undefined: {reason}." if reason else ""


def _with_interval(section: Json, key: str, column: str) -> Json:
    low, high = section.get(f"{key}_interval") or (None, None)
    return {column: section.get(key), f"{column}_low": low, f"{column}_high": high}


def _reliability(found: Json | None) -> Iterator[Json]:
    for key, (label, meaning) in RELIABILITY.items():
        if found:
            note = why_undefined(found, key) or meaning
            yield {"statistic": label} | _with_interval(found, key, "value") | {"note": note}


def _groups(found: Json | None) -> Iterator[Json]:
    for key, (label, remark) in GROUP_TESTS.items():
        if found:
            test = found[key] or dict.fromkeys(["t", "df", "p"])
            yield {"statistic": label} | test | {"note": why_undefined(found, key) or remark}


def _correlations(name: str, found: Json) -> Json:
    return (
        {"measure": name, "n": found["n"]}
        | _with_interval(found, "pearson", "pearson")
        | _with_interval(found, "spearman", "spearman")
        | {"note": why_undefined(found, "pearson")}
    )


def _measure(name: str, found: Json) -> Json:
    notes = [why_undefined(found, "pearson")]
    if found["pearson"] is not None:
        notes = [found.get("note", ""), why_undefined(found, "partial")]
        if found["kind"] == "outside":
            notes.append("outside scores")
        if fit := found.get("fit"):
            notes.append(f"in-sample r = {fit['in_sample_pearson']:.3f}")
        if not found["compared"]:
            notes.append("on its own pairs: it scores too few to compare")
        elif (own := found.get("on_own_pairs")) and own["pearson"] is not None:
            notes.append(f"r = {own['pearson']:.3f} on all {own['n']:,} that it scores")
    return (
        _correlations(name, found)
        | _with_interval(found, "partial", "partial")
        | {"with_estimates": found.get("with_estimates", {}).get("pearson")}
        | {"coverage": found["coverage"], "note": "; ".join(filter(None, notes))}
    )


def _comparison(found: Json) -> Json:
    plain = {key: value for key, value in found.items() if key != "undefined"}
    better = found["p_holm"] is not None and found["p_holm"] < 0.05
    note = f"{found['first']} is better" if better else "no difference shown"
    return plain | {"note": why_undefined(found, "p") or note}


def _breakdown(column: str, parts: Json) -> Iterator[Json]:
    for label, part in parts.items():
        row, reasons = {column: label, "n": part["pairs"]}, set()
        for name, found in part["measures"].items():
            row |= _with_interval(found, "pearson", name)
            reasons.add(why_undefined(found, "pearson"))
        yield row | {"note": " ".join(sorted(reasons)).strip()}


def _weights(measures: Json) -> Iterator[Json]:
    for name, found in measures.items():
        if fit := found.get("fit"):
            for member, weight in zip(
                fit["blend"]["members"], fit["blend"]["weights"], strict=True
            ):
                effect = fit["standardised_weights"][member]
                yield {"measure": name, "member": member, "weight": weight, "points_per_sd": effect}
            for member, reason in fit["left_out"].items():
                yield {"measure": name, "member": member, "note": f"Left out: it {reason}."}


def _sensitivity(analysis: Json, measures: Json) -> Iterator[Json]:
    if not (everyone := analysis.get("with_excluded")):
        return

    def row(label: str, reported: Any, with_excluded: Any) -> Json:
        return {"statistic": label, "without_excluded": reported, "with_excluded": with_excluded}

    for key, label in (("raters", "Raters"), ("ratings", "Ratings"), ("mean", "Mean rating")):
        yield row(label, analysis[key], everyone[key])
    for key in ("alpha_interval", "icc_1_k", "split_half"):
        yield row(RELIABILITY[key][0], analysis["reliability"][key], everyone["reliability"][key])
    groups = [part["groups"] or {} for part in (analysis, everyone)]
    if any(groups):
        yield row("Difference between the groups", *(part.get("difference") for part in groups))
        yield row("Verdict on the groups", *(part.get("verdict") for part in groups))
    for name, found in measures.items():
        yield row(f"Pearson’s r of {name}", found["pearson"], found["with_excluded"]["pearson"])
