"""Entry links: consent, coming back, and being turned away."""

import ipaddress
import secrets
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from annotation.database import query
from annotation.joining import (
    Refusal,
    Refused,
    find_earlier_visit,
    join_study,
    require_room,
    start_preview,
)
from annotation.links import preview_key
from annotation.models import Link, Outcome, Participant, Recruiter, Study
from annotation.plan import Plan, load_link, load_plan, plan_of
from annotation.recruiters import SERVICES, Identity, identify, way_back
from annotation.sittings import find_sitting
from annotation.survey.responses import markdown, not_found, page, see_other, survey_view

BUCKETS = 1024
COOKIE_SECONDS = 60 * 24 * 3600

REFUSALS = {
    Refusal.NOT_OPEN: ("This study has not opened yet", "Please come back later."),
    Refusal.PAUSED: ("This study is paused", "Please come back later."),
    Refusal.CLOSED: ("This study has closed", "Thank you for your interest."),
    Refusal.FULL: ("This study is full", "It has all the answers that it needs. Thank you."),
    Refusal.HELD: (
        "Please try again shortly",
        "Other people hold every place just now. Places come free when someone leaves.",
    ),
    Refusal.ALREADY_JOINED: (
        "You have already started this study",
        "To carry on, or to see your code again, use the browser or the tab in which you began. "
        "If you have just pressed Back, press Forward. Otherwise, ask the researcher for your "
        "resume link.",
    ),
}


@survey_view
def entry_page(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := _find_link(key)):
        return not_found()
    plan, link = found
    consenting = request.method == "POST"
    identity = identify(link, request.GET.dict())
    if consenting and not identity.id:
        identity = identify(link, request.GET.dict() | request.POST.dict())
    visit = request.POST.get("visit") or secrets.token_hex(8)
    # The form's own random field names the sitting, so that sending it twice makes one.
    token = _digest("sitting", link.key, visit, identity.id)[:32]
    cookie = "sitting_" + _digest("cookie", identity.id)[:12]
    remembered = request.COOKIES.get(cookie, "")
    try:
        if earlier := find_earlier_visit(link, identity, token):
            if not _proves(link, identity, earlier, [token, remembered]):
                raise Refused(Refusal.ALREADY_JOINED)
            token = earlier.token
        elif remembered.isalnum() and "new" not in request.GET and find_sitting(remembered):
            token = remembered
        elif consenting and (identity.id or not SERVICES[link.recruiter].id_name):
            token = _join(link, identity, token, _bucket(request, link))
        else:
            require_room(plan, link, _bucket(request, link))
            return _consent_page(request, plan, link, identity, visit)
    except Refused as refused:
        return _refusal_page(request, plan, link, identity, refused.reason)
    response = see_other(reverse("survey:sitting", args=[token]))
    response.set_cookie(
        cookie,
        token,
        max_age=COOKIE_SECONDS,
        path=reverse("survey:entry", args=[key]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@survey_view
def decline_page(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := _find_link(key)):
        return not_found()
    plan, link = found
    return page(
        "notice",
        study=plan.study,
        heading="You chose not to take part",
        text="Nothing about you has been stored. Thank you for your interest.",
        link=link,
        back=way_back(link, Outcome.NO_CONSENT, identify(link, request.GET.dict()).id),
    )


@survey_view
def preview_page(request: HttpRequest, number: int, key: str) -> HttpResponse:
    study = Study.objects.filter(pk=number).first()
    if study is None or not constant_time_compare(key, preview_key(study)):
        return not_found()
    if request.method == "POST":
        return see_other(reverse("survey:sitting", args=[start_preview(plan_of(study)).token]))
    return page("consent", study=study, consent=markdown(study.consent), preview=True)


@survey_view
def unknown_page(request: HttpRequest) -> HttpResponse:
    return not_found()


def _find_link(key: str) -> tuple[Plan, Link] | None:
    rows = query(
        "SELECT l.id, s.id, s.revision, s.created_at FROM annotation_link l "
        "JOIN annotation_study s ON s.id = l.study_id WHERE l.key = %s AND NOT s.simulated",
        key,
    )
    if not rows:
        return None
    plan = load_plan(*rows[0][1:])
    return plan, load_link(plan, rows[0][0])


def _join(link: Link, identity: Identity, token: str, bucket: int) -> str:
    try:
        return join_study(link, identity, token=token, bucket=bucket).token
    except Refused:
        # The same person may have consented in another tab a moment ago.
        earlier = find_earlier_visit(link, identity, token)
        if earlier and _proves(link, identity, earlier, []):
            return earlier.token
        raise


def _proves(link: Link, identity: Identity, earlier: Participant, tokens: list[str]) -> bool:
    """Whether the visitor shows something that only the earlier participant could have."""
    secret = SERVICES[link.recruiter].secret_parameter
    theirs = earlier.recruiter_details.get(secret)
    return (
        link.recruiter == Recruiter.INVITATION
        or any(constant_time_compare(token, earlier.token) for token in tokens)
        or bool(theirs and constant_time_compare(identity.details.get(secret, ""), theirs))
    )


def _consent_page(
    request: HttpRequest, plan: Plan, link: Link, identity: Identity, visit: str
) -> HttpResponse:
    id_name = "" if identity.id else SERVICES[link.recruiter].id_name
    refused = request.method == "POST"
    return page(
        "consent",
        422 if refused else 200,
        study=plan.study,
        consent=markdown(plan.study.consent),
        link=link,
        visit=visit,
        action=request.get_full_path(),
        query=request.GET.urlencode(),
        id_name=id_name,
        error=refused and f"Enter your {id_name}, in letters and digits.",
    )


def _refusal_page(
    request: HttpRequest, plan: Plan, link: Link, identity: Identity, reason: Refusal
) -> HttpResponse:
    heading, text = REFUSALS[reason]
    no_room = reason in (Refusal.FULL, Refusal.HELD, Refusal.CLOSED)
    for_now = reason in (Refusal.HELD, Refusal.PAUSED, Refusal.NOT_OPEN)
    return page(
        "notice",
        study=plan.study,
        heading=heading,
        text=text,
        retry=for_now and request.get_full_path(),
        link=link,
        back=no_room and way_back(link, Outcome.FULL, identity.id),
    )


def _bucket(request: HttpRequest, link: Link) -> int:
    """Sort the visitor's network into one of a few buckets, differently in each study."""
    address = request.META.get("REMOTE_ADDR", "")
    if settings.SECURE_PROXY_SSL_HEADER:
        # The last entry is the one that our own proxy wrote.
        address = request.headers.get("X-Forwarded-For", address).split(",")[-1].strip()
    if address.count(":") > 1 and "." not in address:
        # One IPv6 host has a whole /64 to itself.
        with suppress(ValueError):
            address = str(ipaddress.ip_network(f"{address}/64", strict=False))
    return int(_digest("bucket", str(link.study_id), address), 16) % BUCKETS


def _digest(purpose: str, *parts: str) -> str:
    return salted_hmac(purpose, "\n".join(parts), algorithm="sha256").hexdigest()
