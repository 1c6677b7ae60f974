"""Give and take away access to a study, dataset, lexicon, corpus or job."""

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import LogEntry, Study
from howalike.errors import InputError
from howalike.ownership import Owned


def may_manage(row: Owned, user: User) -> bool:
    """Whether `user` may share or delete `row`. Collaborators may do everything else."""
    return row.owner_id is not None and (row.owner_id == user.pk or user.is_superuser)


def require_manager(row: Owned, user: User) -> None:
    if not may_manage(row, user):
        raise InputError(f"Only the owner of this {row._meta.verbose_name} can do that.")


@transaction.atomic
def add_collaborator(row: Owned, username: str, user: User) -> User:
    require_manager(row, user)
    colleague = User.objects.filter(username=username, is_active=True, is_staff=True).first()
    if colleague is None:
        raise InputError(f"No researcher here has the username “{username}”.")
    if colleague.pk == row.owner_id or row.collaborators.contains(colleague):
        raise InputError(f"{colleague} has access already.")
    row.collaborators.add(colleague)
    _log(row, user, f"Shared the study with {colleague}.")
    return colleague


@transaction.atomic
def remove_collaborator(row: Owned, username: str, user: User) -> None:
    """The owner removes anyone, and a collaborator may leave."""
    if username != user.username:
        require_manager(row, user)
    if colleague := {person.username: person for person in row.collaborators.all()}.get(username):
        row.collaborators.remove(colleague)
        _log(row, user, f"Stopped sharing the study with {colleague}.")


def _log(row: Owned, user: User, message: str) -> None:
    if isinstance(row, Study):
        LogEntry.objects.create(study=row, user=user, action="share", message=message)
