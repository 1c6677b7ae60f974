import click

from howalike.site.commands._shared import owner_option
from howalike.site.database import prepare_database


@click.command()
@click.option("--revoke", is_flag=True, help="End the token, and issue none.")
@owner_option
def command(revoke: bool, owner: str | None) -> None:
    """Print a new API token. The user's earlier one stops working."""
    prepare_database()
    from howalike.site.accounts import find_owner
    from howalike.site.api_tokens import issue_token, revoke_token

    if revoke:
        revoke_token(find_owner(owner))
    else:
        click.echo(issue_token(find_owner(owner)))
