"""Who is paid, which is a separate matter from who is excluded from the results."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from statistics import fmean, median
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Case, Count, Q, QuerySet, Sum, Value, When

from annotation.assignment import in_batches
from annotation.database import writing
from annotation.log import log
from annotation.models import Participant, Payment, Recruiter, Status, Study
from howalike.errors import InputError
from howalike.tables.cells import guard

# Prolific's lowest hourly pay, and its grounds for rejection.
MINIMUM_HOURLY = {"GBP": 6, "USD": 8}
SHORT_STUDY_SECONDS = 300
TOO_FAST_SDS = 3
MAX_BONUS = 10_000

# Everyone whom the researcher may have to pay. Someone who timed out midway may come back.
_TOOK_PART = Q(status=Status.ACTIVE) | Q(rating_count__gt=0) | Q(finished_at__isnull=False)
PAYABLE = Q(link__isnull=False) & (Q(payment=Payment.APPROVE) | Q(_TOOK_PART, payment=""))


@dataclass(frozen=True)
class Verdict:
    recruiter_id: str
    approved: bool
    reason: str = ""


@dataclass(frozen=True)
class PaySummary:
    median_minutes: float | None
    hourly: float | None
    below_minimum: bool
    payable: int
    # Rewards and bonuses, without the recruiter's fee.
    cost: Decimal | None


def set_payment(
    study: Study, participants: Iterable[Participant], payment: str, by: User | None
) -> int:
    """Approve or reject these people, or with "" leave it to the recruiter's rules."""
    if payment not in ("", *Payment.values):
        raise InputError("A payment decision is approve, reject or blank.")
    return _update(study, participants, by, f"payment to {payment or 'the rules'}", payment=payment)


def set_bonus(
    study: Study,
    participants: Iterable[Participant],
    amount: Decimal | float | str,
    by: User | None,
) -> int:
    try:
        bonus = Decimal(str(amount))
        valid = 0 <= bonus <= MAX_BONUS and bonus == round(bonus, 2)
    except InvalidOperation:
        valid = False
    if not valid:
        raise InputError(f"A bonus is an amount from 0 to {MAX_BONUS:,}, such as 1.50.")
    return _update(study, participants, by, f"the bonus to {bonus:.2f}", bonus=bonus)


def payment_verdicts(
    study: Study, recruiter: str = Recruiter.PROLIFIC, people: Iterable[Participant] | None = None
) -> list[Verdict]:
    """A verdict on each identified person who finished, or on whom the researcher has ruled.

    Only Prolific's listed grounds count against anyone: never a gold question or an exclusion.
    """
    judged = _judged(study, recruiter)
    if people is not None:
        judged = judged.filter(pk__in=[person.pk for person in people])
    reasons = {
        "": "",
        "decision": "The researcher's decision.",
        "attention": "Missed {0} of {1} attention checks.",
        "speed": f"Finished in {{2:.0f}} s: over {TOO_FAST_SDS} SD below the mean.",
    }
    rows = judged.order_by("pk").values_list(
        "recruiter_id", "ground", "attention_missed", "attention_asked", "seconds"
    )
    return [
        Verdict(who, not ground, reasons[ground].format(*facts)) for who, ground, *facts in rows
    ]


def count_verdicts(study: Study, recruiter: str = Recruiter.PROLIFIC) -> tuple[int, int]:
    """How many people are approved, and how many are held back."""
    counts = _judged(study, recruiter).aggregate(
        approved=Count("pk", filter=Q(ground="")), total=Count("pk")
    )
    return counts["approved"], counts["total"] - counts["approved"]


def approval_list(study: Study, recruiter: str = Recruiter.PROLIFIC) -> str:
    """One id a line, for bulk approval."""
    return _lines([v.recruiter_id] for v in payment_verdicts(study, recruiter) if v.approved)


def rejection_list(study: Study, recruiter: str = Recruiter.PROLIFIC) -> str:
    """`id,reason` lines of those left off the approval list, for the researcher to review."""
    verdicts = payment_verdicts(study, recruiter)
    return _lines([v.recruiter_id, v.reason] for v in verdicts if not v.approved)


def bonus_list(study: Study, recruiter: str = Recruiter.PROLIFIC) -> str:
    """`id,4.25` lines, in pounds or dollars."""
    people = study.participants.filter(recruiter=recruiter, recruiter_id__gt="", bonus__gt=0)
    rows = people.order_by("pk").values_list("recruiter_id", "bonus")
    return _lines([recruiter_id, f"{bonus:.2f}"] for recruiter_id, bonus in rows)


def pay_summary(study: Study) -> PaySummary:
    times = _sitting_seconds(study)
    minutes = median(times) / 60 if times else None
    hourly = float(study.reward) * 60 / minutes if study.reward is not None and minutes else None
    totals = study.participants.aggregate(
        payable=Count("pk", filter=PAYABLE), bonuses=Sum("bonus", default=0)
    )
    return PaySummary(
        median_minutes=minutes,
        hourly=hourly,
        below_minimum=hourly is not None and hourly < MINIMUM_HOURLY[study.currency],
        payable=totals["payable"],
        cost=None if study.reward is None else study.reward * totals["payable"] + totals["bonuses"],
    )


def _judged(study: Study, recruiter: str) -> QuerySet[Any]:
    """The people who have a verdict, each with the `ground` for holding them back, if any."""
    times = _sitting_seconds(study) or [0.0]
    mean = fmean(times)
    too_fast = mean - TOO_FAST_SDS * fmean((time - mean) ** 2 for time in times) ** 0.5
    misses = 1 if median(times) < SHORT_STUDY_SECONDS else 2
    ground = Case(
        When(payment=Payment.APPROVE, then=Value("")),
        When(payment=Payment.REJECT, then=Value("decision")),
        When(attention_missed__gte=misses, then=Value("attention")),
        When(seconds__lt=round(too_fast, 3), then=Value("speed")),
        default=Value(""),
    )
    people = study.participants.filter(recruiter=recruiter, recruiter_id__gt="")
    return people.filter(Q(finished_at__isnull=False) | ~Q(payment="")).annotate(ground=ground)


def _sitting_seconds(study: Study) -> list[Any]:
    return list(study.participants.filter(seconds__isnull=False).values_list("seconds", flat=True))


def _lines(rows: Iterable[list[str]]) -> str:
    # An id is the visitor's own text: it must not pass for an amount, or for a formula.
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(guard, row) for row in rows)
    return text.getvalue()


def _update(
    study: Study, participants: Iterable[Participant], by: User | None, what: str, **fields: Any
) -> int:
    with writing(study.pk):
        count = sum(
            study.participants.filter(pk__in=batch).update(**fields)
            for batch in in_batches(person.pk for person in participants)
        )
        log(study, by, "payment", f"Set {what} for {count} participant{'s' * (count != 1)}.")
    return count
