"""Measure how carefully someone answered, and apply a study's rules to the result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import NamedTuple

from annotation.models import CheckItem, Role, Study

# Straight-lining: at least this share of at least this many ratings are one and the same value.
STRAIGHT_SHARE, STRAIGHT_MINIMUM = 0.9, 10
SPEEDING_MINIMUM = 5


class Answer(NamedTuple):
    role: str
    item_id: int | None
    check_item_id: int | None
    value: float | None
    seconds: float


@dataclass(frozen=True)
class Quality:
    gold_asked: int
    gold_missed: int
    attention_asked: int
    attention_missed: int
    repeat_gap: float | None
    median_seconds: float | None
    speeding: bool
    straight_lining: bool


def measure_quality(
    study: Study, checks: Mapping[int, CheckItem], answers: Sequence[Answer]
) -> Quality:
    missed: dict[str, list[bool]] = {Role.GOLD: [], Role.ATTENTION: []}
    ratings, gaps, times = {}, [], []
    for role, item_id, check_item_id, value, seconds in answers:
        if role == Role.REGULAR:
            times.append(seconds)
        if value is None:
            continue
        if role == Role.REGULAR:
            ratings[item_id] = value
        elif role == Role.REPEAT:
            gaps.append(abs(value - ratings[item_id]))
        elif role in missed and check_item_id and not checks[check_item_id].retired:
            missed[role].append(not checks[check_item_id].accepts(value))
    commonest = max(Counter(ratings.values()).values(), default=0)
    return Quality(
        gold_asked=len(missed[Role.GOLD]),
        gold_missed=sum(missed[Role.GOLD]),
        attention_asked=len(missed[Role.ATTENTION]),
        attention_missed=sum(missed[Role.ATTENTION]),
        repeat_gap=round(fmean(gaps), 6) if gaps else None,
        median_seconds=median(times) if times else None,
        speeding=len(times) >= SPEEDING_MINIMUM and median(times) < study.speeding_seconds,
        straight_lining=(
            len(ratings) >= STRAIGHT_MINIMUM and commonest >= STRAIGHT_SHARE * len(ratings)
        ),
    )


def reasons_to_exclude(study: Study, quality: Quality) -> list[str]:
    """One sentence for each of the study's rules that `quality` breaks."""

    def reaches(value: float | None, limit: float | None) -> bool:
        return value is not None and limit is not None and value >= limit

    gold = f"{quality.gold_missed} of {quality.gold_asked} gold questions"
    attention = f"{quality.attention_missed} of {quality.attention_asked} attention checks"
    reasons = []
    if reaches(quality.gold_missed + quality.attention_missed, study.exclude_at_misses):
        reasons.append(f"Missed {gold} and {attention}.")
    elif reaches(quality.attention_missed, study.exclude_at_attention_misses):
        reasons.append(f"Missed {attention}.")
    if reaches(quality.repeat_gap, study.exclude_at_repeat_gap):
        reasons.append(f"Repeated items differed by {quality.repeat_gap:.1f} points on average.")
    if quality.speeding and study.exclude_speeders:
        reasons.append(f"Took a median of {quality.median_seconds:.1f} s an item.")
    if quality.straight_lining and study.exclude_straight_liners:
        reasons.append("Gave nearly every item the same rating.")
    return reasons
