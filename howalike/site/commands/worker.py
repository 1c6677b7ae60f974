import click


@click.command()
def command() -> None:
    """Run jobs, one at a time. Start more workers to run more at once."""
    from howalike.site.database import prepare_database

    prepare_database()
    from howalike.jobs.worker import run_worker

    run_worker()
