"""What one sitting of a study holds, and how many sittings its target takes."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from annotation.launch import participants_needed, sitting_size
from annotation.models import Role, Study


@dataclass(frozen=True)
class Outline:
    screening: int
    quiz: int
    practice: int
    items: int
    # Gold questions, attention checks and repeats. A very short sitting gets fewer repeats.
    checks: int
    closing: int
    participants: int
    cost: Decimal | None


def outline_study(study: Study) -> Outline:
    stock = Counter(study.check_items.filter(retired=False).values_list("role", flat=True))
    screens = [bool(question.accepted) for question in study.questions.all()]
    groups = study.links.filter(enabled=True).order_by().values_list("group", flat=True).distinct()
    participants = participants_needed(study, groups)
    return Outline(
        screening=screens.count(True),
        quiz=stock[Role.QUIZ],
        practice=stock[Role.PRACTICE],
        items=sitting_size(study),
        checks=min(study.gold_per_participant, stock[Role.GOLD])
        + min(study.attention_per_participant, stock[Role.ATTENTION])
        + study.repeats_per_participant,
        closing=screens.count(False),
        participants=participants,
        cost=None if study.reward is None else study.reward * participants,
    )
