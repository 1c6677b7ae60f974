"""The planner's assumptions, taken from a study's design and from its ratings so far."""

from dataclasses import replace

from annotation.launch import sitting_size
from annotation.models import Role, Study
from annotation.payments import pay_summary
from scoring.statistics.planner import LIMITS, Assumptions

# Fewer raters than this say too little about the spread, the time or the share excluded.
FEWEST_RATERS = 5


def assumptions_for(study: Study) -> tuple[Assumptions, list[str]]:
    """Also return the names of the assumptions that were measured in the study."""
    warm_up = study.check_items.filter(retired=False, role__in=[Role.PRACTICE, Role.QUIZ]).count()
    mixed = study.gold_per_participant + study.attention_per_participant
    design = Assumptions(
        items=max(1, study.dataset.item_count),
        target_se=study.target_se or Assumptions.target_se,
        items_per_participant=max(1, sitting_size(study)),
        checks=min(warm_up + mixed + study.repeats_per_participant, LIMITS["checks"][2]),
        hourly_pay=12 if study.currency == "USD" else Assumptions.hourly_pay,
        margin=study.equivalence_margin,
    )
    latest = study.evaluations.exclude(finished_at=None).first()
    analysis = latest.results["analysis"] if latest else None
    if not analysis or analysis["raters"] < FEWEST_RATERS:
        return design, []
    excluded = analysis["excluded_raters"]
    measured = {
        "sd": analysis["sd_between_raters"],
        "offset_sd": (analysis["model"] or {}).get("offset_sd"),
        "excluded_percent": 100 * excluded / (excluded + analysis["raters"]),
    }
    if minutes := pay_summary(study).median_minutes:
        pages = design.items_per_participant + design.checks
        # The clock starts after consent, so this spreads the instructions over the items.
        measured |= {"seconds_per_item": 60 * minutes / pages, "reading_minutes": 1}
    usable = {
        name: round(value, 2)
        for name, value in measured.items()
        if value is not None and LIMITS[name][1] <= round(value, 2) <= LIMITS[name][2]
    }
    return replace(design, **usable), [name for name in usable if name != "reading_minutes"]
