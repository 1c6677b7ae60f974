"""Start Django and bring the database up to date."""

import os


def start_django() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "howalike.site.settings")
    django.setup()


def prepare_database() -> None:
    """Make the models usable, from a command or a script: apply any missing migrations."""
    start_django()
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from filelock import FileLock

    # Commands that start together in a new home would otherwise all create the tables.
    with FileLock(settings.HOWALIKE_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)
