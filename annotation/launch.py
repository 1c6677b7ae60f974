"""What to mend before people are sent to a study."""

import ipaddress
import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings

from annotation.defaults.checks import default_checks
from annotation.defaults.texts import default_texts
from annotation.models import Group, Link, Outcome, Recruiter, Role, Study, Task
from annotation.recruiters import SERVICES
from annotation.sequence import MAX_SITTING


@dataclass(frozen=True)
class Problem:
    message: str
    # A blocking problem keeps the study from opening.
    blocking: bool
    # One of "links", "settings", "texts", "checks" and "items".
    where: str


def check_launch(study: Study) -> list[Problem]:
    """The blocking problems first."""
    links = list(study.links.filter(enabled=True))
    problems = [*_of_size(study, links), *_of_checks(study)]
    if not study.simulated:
        problems += _of_links(study, links)
        if not study.contact:
            problems.append(Problem("Participants are not told whom to contact.", False, "texts"))
    return sorted(problems, key=lambda problem: not problem.blocking)


def sitting_size(study: Study) -> int:
    """The regular items in a full sitting."""
    return min(study.items_per_participant or MAX_SITTING, study.dataset.item_count)


def participants_needed(study: Study, groups: Collection[str]) -> int:
    """The full sittings that reach the target, when `groups` have a link."""
    pools = max(len(groups), 1) if study.per_group else 1
    ratings = study.dataset.item_count * study.ratings_per_item
    return pools * math.ceil(ratings / max(sitting_size(study), 1))


def _of_links(study: Study, links: list[Link]) -> Iterator[Problem]:
    if not links:
        yield Problem("The study has no link, so nobody can join.", True, "links")
    screens = any(question.accepted for question in study.questions.all())
    for link in links:
        completes = Outcome.COMPLETED in link.codes or Outcome.COMPLETED in link.return_urls
        if link.recruiter == Recruiter.SONA and Outcome.COMPLETED not in link.return_urls:
            message = f"The link “{link}” has no completion address, so nobody would get credit."
            yield Problem(message, True, "links")
        elif SERVICES[link.recruiter].id_name and not completes:
            message = f"The link “{link}” has no completion code, so nobody could be paid."
            yield Problem(message, True, "links")
        if screens and completes and Outcome.SCREENED_OUT not in link.codes | link.return_urls:
            message = f"The link “{link}” has no code for people who are screened out."
            yield Problem(message, False, "links")
    address = urlsplit(settings.HOWALIKE_URL)
    if any(link.group == Group.CROWD or link.fixed_pay for link in links):
        if _is_local(address.hostname or ""):
            message = (
                f"The links start with {settings.HOWALIKE_URL}, which a crowd cannot reach. "
                "Set HOWALIKE_URL to the site's public address before you recruit."
            )
            yield Problem(message, False, "links")
        elif address.scheme != "https":
            yield Problem("The links use http, so answers travel unencrypted.", False, "links")
    groups = {link.group for link in links}
    if study.per_group and len(groups) == 1:
        message = (
            f"Only {groups.pop()} raters have a link, so each item gets "
            f"{study.ratings_per_item} ratings, not {2 * study.ratings_per_item}."
        )
        yield Problem(message, False, "settings")


def _of_size(study: Study, links: list[Link]) -> Iterator[Problem]:
    items = study.dataset.item_count
    if not items:
        yield Problem("The dataset has no items.", True, "items")
        return
    if study.dataset.has_pairs and items < 10:
        message = f"With {items} items, a correlation with any measure will say very little."
        yield Problem(message, False, "items")
    if (study.items_per_participant or 0) > items:
        message = (
            f"The dataset has only {items} items, so each participant gets {items}, "
            f"not {study.items_per_participant}."
        )
        yield Problem(message, False, "items")
    needed = participants_needed(study, {link.group for link in links})
    if study.max_participants and study.max_participants < needed and not study.adaptive:
        message = (
            f"The target needs {needed:,} participants, but the cap is {study.max_participants:,}."
        )
        yield Problem(message, False, "settings")


def _of_checks(study: Study) -> Iterator[Problem]:
    if study.task != Task.RATING:
        return
    checks = list(study.check_items.filter(retired=False))
    stock = Counter(check.role for check in checks)
    asked = 0
    for role, wanted in [
        (Role.GOLD, study.gold_per_participant),
        (Role.ATTENTION, study.attention_per_participant),
    ]:
        asked += min(wanted, stock[role])
        if stock[role] < wanted:
            message = f"Each participant should get {wanted} {role} items; there are {stock[role]}."
            yield Problem(message, False, "checks")
    if study.auto_exclude and asked < (study.exclude_at_misses or 0):
        message = (
            f"Exclusion takes {study.exclude_at_misses} misses, but each participant gets only "
            f"{asked} checks."
        )
        yield Problem(message, False, "checks")
    kind = study.dataset.kind
    if study.gold_per_participant and study.prompt != default_texts(kind, study.task)["prompt"]:
        shipped = default_checks(kind, {check.category for check in checks})
        gold = {check.text1 for check in checks if check.role == Role.GOLD}
        if gold & {check["text1"] for check in shipped}:
            message = "You changed the question. Check that the default gold answers still fit it."
            yield Problem(message, False, "checks")


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost"))
