"""A study's entry links, and the addresses that belong to them."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import salted_hmac

from annotation.log import log_change, revising, save_checked
from annotation.models import Group, Link, Outcome, Participant, Recruiter, Study
from annotation.recruiters import MAX_ID_LENGTH, PROLIFIC_RETURN, SERVICES
from howalike.errors import InputError
from howalike.tables.cells import counted

LINK_FIELDS = ("group", "label", "enabled", "id_parameter", "fixed_pay", "codes", "return_urls")
MAX_INVITATIONS = 5000
WEB_ADDRESS = re.compile(r"https?://[\w.:-]+([/?#][^\s\0]*)?")


def add_link(study: Study, by: User | None, recruiter: str, **fields: Any) -> Link:
    if recruiter not in SERVICES:
        raise InputError(f"A recruiter is one of: {', '.join(SERVICES)}.")
    if recruiter == Recruiter.INVITATION:
        return invite(study, by, [fields.get("label", "")], fields.get("group", Group.DIRECT))[0]
    service = SERVICES[recruiter]
    link = Link(study=study, recruiter=recruiter, group=service.group, fixed_pay=service.fixed_pay)
    with revising(study):
        _save(link, fields)
        log_change(study, by, f"Added the link “{link}”.")
    return link


def update_link(link: Link, by: User | None, **fields: Any) -> Link:
    with revising(link.study):
        revised = Link.objects.get(pk=link.pk)
        changed = {k: value for k, value in fields.items() if value != getattr(revised, k, None)}
        if link.recruiter == Recruiter.INVITATION and "label" in changed:
            raise InputError("An invitation keeps its name. Remove it and invite again.")
        _save(revised, changed)
        if changed:
            names = ", ".join(changed).replace("_", " ")
            log_change(link.study, by, f"Changed {names} of the link “{_logged_name(revised)}”.")
    link.refresh_from_db()
    return link


def remove_link(link: Link, by: User | None) -> None:
    """Delete it, or switch it off if people have come through it."""
    with revising(link.study):
        log_change(link.study, by, f"Removed the link “{_logged_name(link)}”.")
        if Participant.everything.filter(link=link).exists():
            link.enabled = False
            link.save(update_fields=["enabled"])
        else:
            link.delete()


def invite(
    study: Study, by: User | None, labels: Iterable[str], group: str = Group.DIRECT
) -> list[Link]:
    """A personal link for each name. A name that has one already keeps it."""
    names = list(dict.fromkeys(filter(None, map(str.strip, labels))))
    if not names or len(names) > MAX_INVITATIONS:
        raise InputError(f"Give from 1 to {MAX_INVITATIONS:,} names to invite.")
    if any(len(name) > MAX_ID_LENGTH or "\0" in name for name in names):
        raise InputError(f"An invitation's name is a text of at most {MAX_ID_LENGTH} characters.")
    if group not in Group.values:
        raise InputError("A group is direct or crowd.")
    with revising(study):
        known = {link.label: link for link in study.links.filter(recruiter=Recruiter.INVITATION)}
        new = Link.objects.bulk_create(
            Link(study=study, recruiter=Recruiter.INVITATION, group=group, label=name)
            for name in names
            if name not in known
        )
        if new:
            log_change(study, by, f"Added {counted(len(new), 'personal invitation')}.")
    known |= {link.label: link for link in new}
    return [known[name] for name in names]


def outcomes_of(link: Link) -> tuple[str, ...]:
    return SERVICES[link.recruiter].outcomes


def entry_url(link: Link) -> str:
    return _public(reverse("survey:entry", args=[link.key]))


def paste_url(link: Link) -> str:
    """The address to paste into the recruiter's site, with its placeholders."""
    service = SERVICES[link.recruiter]
    parameters = {link.id_parameter: service.placeholder, **service.other_parameters}
    query = "&".join(f"{name}={value}" for name, value in parameters.items() if value)
    return entry_url(link) + (f"?{query}" if query else "")


def preview_url(study: Study) -> str:
    return _public(reverse("survey:preview", args=[study.pk, preview_key(study)]))


def preview_key(study: Study) -> str:
    return salted_hmac("preview", f"{study.pk} {study.created_at.timestamp()}").hexdigest()[:20]


def resume_url(participant: Participant) -> str:
    """The participant's own secret address. Give it to nobody else."""
    if not participant.token:
        raise InputError("This participant did not take the survey here, so has no address.")
    return _public(reverse("survey:sitting", args=[participant.token]))


def _public(path: str) -> str:
    return f"{settings.HOWALIKE_URL}{path}"


def _logged_name(link: Link) -> str:
    # The log outlives an erased participant, so it holds no invited person's name.
    return link.get_recruiter_display() if link.recruiter == Recruiter.INVITATION else str(link)


def _save(link: Link, fields: dict[str, Any]) -> None:
    fields = dict(fields)
    for name in {"codes", "return_urls"} & set(fields):
        fields[name] = _by_outcome(link, fields[name])
    if not fields.get("id_parameter", link.id_parameter):
        fields["id_parameter"] = SERVICES[link.recruiter].id_parameter
    save_checked(link, fields, LINK_FIELDS)
    if link.recruiter == Recruiter.PROLIFIC:
        # Prolific shows a code and an address that holds it, and people paste either.
        link.codes = {k: code.removeprefix(PROLIFIC_RETURN) for k, code in link.codes.items()}
        link.save(update_fields=["codes"])
    if any(len(code) > 100 or not code.isprintable() for code in link.codes.values()):
        raise InputError("A code is one line of at most 100 characters.")
    for url in link.return_urls.values():
        if len(url) > 2000 or not WEB_ADDRESS.fullmatch(url):
            raise InputError(f"A return address starts with https://, unlike “{url[:80]}”.")
    for given in (link.codes, link.return_urls):
        if list(given.values()).count(given.get(Outcome.COMPLETED)) > 1:
            raise InputError("The completion's code and address must serve no other outcome.")
    credit = link.return_urls.get(Outcome.COMPLETED) if link.recruiter == Recruiter.SONA else None
    if credit and not {"experiment_id", "credit_token"} <= set(parse_qs(urlsplit(credit).query)):
        raise InputError("SONA's completion address holds an experiment_id and a credit_token.")


def _by_outcome(link: Link, given: object) -> dict[str, str]:
    if not isinstance(given, dict) or not all(isinstance(text, str) for text in given.values()):
        raise InputError("Codes and return addresses are texts, each under its outcome's name.")
    filled = {str(outcome): text.strip() for outcome, text in given.items() if text.strip()}
    if not set(filled) <= set(outcomes_of(link)):
        raise InputError(f"This link's outcomes are: {', '.join(outcomes_of(link))}.")
    return filled
