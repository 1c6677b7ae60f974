"""Who is paid, which is a separate matter from who is excluded from the results."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from statistics import fmean, median, pstdev
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, Sum

from annotation.assignment import in_batches
from annotation.database import writing
from annotation.log import log
from annotation.models import Participant, Payment, Recruiter, Status, Study
from howalike.errors import InputError

# Prolific's lowest hourly pay, and its grounds for rejection.
MINIMUM_HOURLY = {"GBP": 6, "USD": 8}
SHORT_STUDY_SECONDS = 300
TOO_FAST_SDS = 3
MAX_BONUS = 10_000

# Everyone whom the researcher may have to pay. Someone who timed out midway may come back.
PAYABLE = Q(link__isnull=False) & (
    Q(payment=Payment.APPROVE)
    | Q(payment="") & (Q(status=Status.ACTIVE) | Q(position__gt=0) & ~Q(status=Status.FAILED_QUIZ))
)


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


def payment_verdicts(study: Study, recruiter: str = Recruiter.PROLIFIC) -> list[Verdict]:
    """A verdict on each identified person who finished, or on whom the researcher has ruled.

    Only Prolific's listed grounds count against anyone: never a gold question or an exclusion.
    """
    times = _sitting_seconds(study)
    misses = 1 if times and median(times) < SHORT_STUDY_SECONDS else 2
    too_fast = fmean(times) - TOO_FAST_SDS * pstdev(times) if times else 0
    people = study.participants.filter(recruiter=recruiter, recruiter_id__gt="").filter(
        Q(finished_at__isnull=False) | ~Q(payment="")
    )
    verdicts = []
    for person in people.order_by("pk"):
        if person.payment:
            reason = "" if person.payment == Payment.APPROVE else "The researcher's decision."
        elif person.attention_missed >= misses:
            reason = (
                f"Missed {person.attention_missed} of {person.attention_asked} attention checks."
            )
        elif (person.seconds or 0) < too_fast:
            reason = f"Finished in {person.seconds:.0f} s, over {TOO_FAST_SDS} SD below the mean."
        else:
            reason = ""
        verdicts.append(Verdict(person.recruiter_id, not reason, reason))
    return verdicts


def approval_list(study: Study, recruiter: str = Recruiter.PROLIFIC) -> str:
    """One id a line, for bulk approval."""
    verdicts = payment_verdicts(study, recruiter)
    return "".join(f"{verdict.recruiter_id}\n" for verdict in verdicts if verdict.approved)


def rejection_list(study: Study, recruiter: str = Recruiter.PROLIFIC) -> str:
    """`id,reason` lines of those left off the approval list, for the researcher to review."""
    verdicts = payment_verdicts(study, recruiter)
    return "".join(f"{v.recruiter_id},{v.reason}\n" for v in verdicts if not v.approved)


def bonus_list(study: Study, recruiter: str = Recruiter.PROLIFIC) -> str:
    """`id,4.25` lines, in pounds or dollars."""
    people = study.participants.filter(recruiter=recruiter, recruiter_id__gt="", bonus__gt=0)
    rows = people.order_by("pk").values_list("recruiter_id", "bonus")
    return "".join(f"{recruiter_id},{bonus:.2f}\n" for recruiter_id, bonus in rows)


def pay_summary(study: Study) -> PaySummary:
    times = _sitting_seconds(study)
    minutes = median(times) / 60 if times else None
    hourly = float(study.reward) * 60 / minutes if study.reward is not None and minutes else None
    payable = study.participants.filter(PAYABLE).count()
    bonuses = study.participants.aggregate(total=Sum("bonus", default=0))["total"]
    return PaySummary(
        median_minutes=minutes,
        hourly=hourly,
        below_minimum=hourly is not None and hourly < MINIMUM_HOURLY[study.currency],
        payable=payable,
        cost=None if study.reward is None else study.reward * payable + bonuses,
    )


def _sitting_seconds(study: Study) -> list[float]:
    finished = study.participants.filter(started_at__isnull=False, finished_at__isnull=False)
    spans: Iterable[Any] = finished.values_list("started_at", "finished_at")
    return [(end - start).total_seconds() for start, end in spans]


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
