"""Stored versions of lexicons."""

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from generator.lexicon import FuzzyLexicon, shipped_lexicon
from generator.models import Lexicon
from howalike.errors import InputError

SHIPPED_NAME = "Shipped lexicon"


def default_lexicon() -> Lexicon:
    """The row for the shipped lexicon. A release that changes the words adds a version."""
    words = shipped_lexicon()
    stored = Lexicon.objects.filter(owner=None, digest=words.digest).first()
    return stored or _next_version(None, SHIPPED_NAME, words, "")


def save_lexicon(owner: User, name: str, words: FuzzyLexicon, note: str = "") -> Lexicon:
    """Store the next version of the owner's lexicon `name`, unless the latest has these words."""
    name = " ".join(name.split())
    if not 0 < len(name) <= 200 or name == SHIPPED_NAME:
        raise InputError("Give the lexicon a name of its own, of at most 200 characters.")
    return _next_version(owner, name, words, note)


def find_lexicon(user: User, number: int | None) -> Lexicon:
    if number is None:
        return default_lexicon()
    if lexicon := Lexicon.objects.visible_to(user).filter(pk=number).first():
        return lexicon
    raise InputError(f"There is no lexicon {number}.")


def _next_version(owner: User | None, name: str, words: FuzzyLexicon, note: str) -> Lexicon:
    versions = Lexicon.objects.filter(owner=owner, name=name).order_by("-version")
    while True:
        latest = versions.first()
        if latest and latest.digest == words.digest:
            return latest
        try:
            with transaction.atomic():
                lexicon = Lexicon.objects.create(
                    owner=owner,
                    name=name,
                    version=latest.version + 1 if latest else 1,
                    note=note[:300],
                    entries=[list(entry) for entry in words],
                    digest=words.digest,
                )
                if latest:
                    lexicon.collaborators.set(latest.collaborators.all())
                return lexicon
        except IntegrityError:
            # Another request may have taken this version number first.
            if versions.first() == latest:
                raise
