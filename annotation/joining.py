"""Decide who may join a study, deal their sitting, and take back those who return late."""

import secrets
from collections import Counter
from datetime import timedelta
from enum import Enum, auto
from random import Random

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from annotation.assignment import (
    emptiest_items,
    free_items,
    pool_of,
    release_places,
    retake_places,
    take_places,
)
from annotation.database import insert, marks, query, timestamp, writing
from annotation.exclusion import judge_leaver
from annotation.launch import sitting_size
from annotation.models import Link, Participant, Presentation, Role, Stage, State, Status, Study
from annotation.payments import PAYABLE
from annotation.plan import Plan, load_plan, plan_of
from annotation.recruiters import Identity
from annotation.sequence import arrange

# Until someone rates an item, places are held this long plus the time to read the instructions.
FIRST_HOLD = timedelta(minutes=2)
SLOW_WORDS_A_MINUTE = 120
# In a full study, a network with this many idle sittings gives one up to a visitor from elsewhere.
CROWDING = 3
SWEEP_SIZE = 200
PREVIEWS_KEPT = 20


class Refusal(Enum):
    NOT_OPEN = auto()
    PAUSED = auto()
    CLOSED = auto()
    FULL = auto()
    # Every place left is held by someone under way, and may yet come back.
    HELD = auto()
    ALREADY_JOINED = auto()


class Refused(Exception):
    def __init__(self, reason: Refusal) -> None:
        self.reason = reason


def require_room(plan: Plan, link: Link, bucket: int | None = None) -> None:
    """Raise `Refused` unless someone could join now. It takes no place."""
    study = plan.study
    _require_open(study, link)
    if _at_cap(study) or not free_items(study, pool_of(study, link.group), 1):
        with writing(study.pk):
            _expire_idle(study)
            refusal = _refusal(study, link)
        if refusal is Refusal.FULL or (refusal and not _crowding(study, link, bucket)):
            raise Refused(refusal)


def join_study(
    link: Link,
    identity: Identity | None = None,
    *,
    token: str = "",
    bucket: int | None = None,
) -> Participant:
    """Consent: take places and deal a sitting. The same `token` again gives the same person."""
    identity = identity or Identity()
    token = token or secrets.token_hex(16)
    with writing(link.study_id):
        revision = "SELECT id, revision, created_at FROM annotation_study WHERE id = %s"
        plan = load_plan(*query(revision, link.study_id)[0])
        study, pool = plan.study, pool_of(plan.study, link.group)
        if earlier := find_earlier_visit(link, identity, token):
            if earlier.token != token:
                raise Refused(Refusal.ALREADY_JOINED)
            return earlier
        _require_open(study, link)
        _expire_idle(study)
        size = sitting_size(study)
        item_ids = [] if _at_cap(study) else free_items(study, pool, size)
        if not item_ids and (idler := _crowding(study, link, bucket)):
            _time_out(study, "id = %s", idler)
            item_ids = [] if _at_cap(study) else free_items(study, pool, size)
        if item_ids:
            held = take_places(study, pool, item_ids)
            if link.fixed_pay and len(held) < size:
                spare = [i for i in emptiest_items(study, pool, size + len(held)) if i not in held]
                item_ids += spare[: size - len(held)]
            person = Participant(
                link=link,
                group=link.group,
                token=token,
                recruiter=link.recruiter,
                recruiter_id=identity.id,
                recruiter_details=dict(identity.details),
                bucket=bucket,
            )
            return _deal(plan, person, item_ids, held)
        refusal = _refusal(study, link) or Refusal.HELD
    raise Refused(refusal)


def start_preview(plan: Plan) -> Participant:
    """A sitting that takes no place, stores no rating and shows in no count."""
    study = plan.study
    with writing(study.pk):
        previews = Participant.everything.filter(study=study, preview=True)
        previews.filter(pk__in=previews.order_by("-pk").values("pk")[PREVIEWS_KEPT:]).delete()
        some = list(study.dataset.kept_items.values_list("pk", flat=True)[:5000])
        item_ids = Random().sample(some, min(sitting_size(study), len(some)))
        person = Participant(preview=True, token=secrets.token_hex(16))
        return _deal(plan, person, item_ids, set())


def find_earlier_visit(link: Link, identity: Identity, token: str) -> Participant | None:
    """Whoever joined with this token, or with this id."""
    rows = query(
        "SELECT id FROM annotation_participant WHERE token = %s AND token > '' UNION ALL "
        "SELECT id FROM annotation_participant "
        "WHERE study_id = %s AND recruiter = %s AND recruiter_id = %s AND recruiter_id > ''",
        token,
        link.study_id,
        link.recruiter,
        identity.id,
    )
    return Participant.everything.get(pk=rows[0][0]) if rows else None


def take_back(plan: Plan, participant_id: int) -> None:
    """Let someone who timed out carry on: in free places where there are any, else with extras."""
    study = plan.study
    with writing(study.pk):
        person = Participant.everything.filter(pk=participant_id, status=Status.TIMED_OUT).first()
        if person is None:
            return
        # Those who had rated something never left the cap's count.
        if not person.rating_count and _at_cap(study):
            person.status, person.stage = Status.TURNED_AWAY, Stage.END
        else:
            person.status = Status.ACTIVE
            if not person.excluded:
                retake_places(study, person.pk, person.group, unanswered=True)
                _replace_extras(study, person)
        person.last_seen_at = timezone.now()
        person.save(update_fields=["status", "stage", "last_seen_at"])


def expire_everywhere() -> None:
    """Time out idle sittings, so that dashboards are true. Joining does not wait for this."""
    under_way = Participant.objects.filter(study=OuterRef("pk"), status=Status.ACTIVE)
    for study in Study.objects.filter(Exists(under_way)):
        swept = SWEEP_SIZE
        while swept == SWEEP_SIZE:
            with writing(study.pk):
                swept = _expire_idle(study)


def _deal(plan: Plan, person: Participant, item_ids: list[int], held: set[int]) -> Participant:
    study, random = plan.study, Random()
    warm_up, mixed = arrange(study, item_ids, list(plan.checks.values()), random)
    person.study = study
    person.status = Status.ACTIVE
    person.stage = Stage.SCREENING if plan.screening else Stage.INSTRUCTIONS
    person.warm_up, person.length = len(warm_up), len(warm_up) + len(mixed)
    person.texts_version = study.texts_version
    person.started_at = person.last_seen_at = timezone.now()
    person.completion_code = "".join(secrets.choice("ACDEFHJKMNPRTWXY3479") for _ in range(8))
    person.save()
    rows = []
    for position, step in enumerate(warm_up + mixed):
        regular = step.role == Role.REGULAR
        counted = regular and step.item_id in held
        swapped = study.dataset.has_pairs and random.random() < 0.5
        shown = (str(step.role), step.item_id, step.check_item_id, swapped)
        rows.append((person.pk, position, *shown, counted, regular and not counted, "", 0))
    insert(
        "annotation_presentation (participant_id, position, role, item_id, check_item_id, "
        "swapped, counted, extra, words, tries)",
        rows,
    )
    return person


def _replace_extras(study: Study, person: Participant) -> None:
    """Swap unseen items that have filled up for ones that still need ratings."""
    sequence = Presentation.objects.filter(participant=person, item__isnull=False)
    first_unseen = person.position + (person.stage == Stage.ITEM)
    unseen = sequence.filter(role=Role.REGULAR, extra=True, position__gte=first_unseen)
    full = list(unseen.values_list("item_id", flat=True))
    if not full:
        return
    pool = pool_of(study, person.group)
    fresh = free_items(study, pool, len(full), set(sequence.values_list("item_id", flat=True)))
    for old, new in zip(full, take_places(study, pool, fresh), strict=False):
        sequence.filter(item_id=old, role=Role.REPEAT).update(item_id=new)
        sequence.filter(item_id=old).update(item_id=new, counted=True, extra=False)


def _require_open(study: Study, link: Link) -> None:
    if study.state == State.CLOSED or not link.enabled:
        raise Refused(Refusal.CLOSED)
    if study.state != State.OPEN:
        raise Refused(Refusal.PAUSED if study.state == State.PAUSED else Refusal.NOT_OPEN)


def _at_cap(study: Study, among: Q = PAYABLE) -> bool:
    cap = study.max_participants
    return cap is not None and study.participants.filter(among).count() >= cap


def _refusal(study: Study, link: Link) -> Refusal | None:
    if _at_cap(study):
        sure = PAYABLE & ~Q(status=Status.ACTIVE, rating_count=0)
        return Refusal.FULL if _at_cap(study, sure) else Refusal.HELD
    if free_items(study, pool_of(study, link.group), 1):
        return None
    holders = study.participants.filter(status=Status.ACTIVE, excluded=False)
    if study.per_group:
        holders = holders.filter(group=link.group)
    return Refusal.HELD if holders.exists() else Refusal.FULL


def _expire_idle(study: Study) -> int:
    now, hold = timezone.now(), timedelta(minutes=study.hold_minutes)
    reading = timedelta(minutes=len(study.instructions.split()) / SLOW_WORDS_A_MINUTE)
    return _time_out(
        study,
        "last_seen_at < %s AND (rating_count = 0 OR last_seen_at < %s)",
        timestamp(now - min(hold, FIRST_HOLD + reading)),
        timestamp(now - hold),
    )


def _time_out(study: Study, condition: str, *values: object) -> int:
    waiting = f"study_id = %s AND status = 'active' AND NOT preview AND {condition}"
    idle = query(
        f"SELECT id FROM annotation_participant WHERE {waiting} LIMIT {SWEEP_SIZE}",
        study.pk,
        *values,
    )
    if idle:
        # A late answer and this sweep race for the row; whichever updates it first wins.
        expired = query(
            "UPDATE annotation_participant SET status = 'timed_out', bucket = NULL "
            f"WHERE {waiting} AND id IN ({marks(idle)}) RETURNING id, rating_count",
            study.pk,
            *values,
            *(pk for (pk,) in idle),
        )
        release_places(study, [pk for pk, _ in expired], answered_too=False)
        for pk, rating_count in expired:
            if rating_count:
                judge_leaver(plan_of(study), pk)
    return len(idle)


def _crowding(study: Study, link: Link, bucket: int | None) -> int | None:
    """The longest-idle sitting of the network with the most idle ones, if that is too many."""
    idle = study.participants.filter(
        Q(rating_count=0) | Q(last_seen_at__lt=timezone.now() - FIRST_HOLD),
        status=Status.ACTIVE,
        bucket__isnull=False,
    )
    if study.per_group and not _at_cap(study):
        idle = idle.filter(group=link.group)
    sittings = list(idle.order_by("last_seen_at").values_list("bucket", "pk"))
    sizes = Counter(network for network, _ in sittings)
    for network, size in sizes.most_common(1):
        if size >= sizes[bucket] + CROWDING:
            return next(pk for theirs, pk in sittings if theirs == network)
    return None
