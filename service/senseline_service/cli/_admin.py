"""The operator's commands. They work on the database itself, also while the service runs."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from senseline_worker import Settings

if TYPE_CHECKING:
    from senseline_store import Database, Key, Tx


@contextmanager
def _database(*, may_be_new: bool = False) -> Iterator["Database"]:
    from senseline_store import Database

    settings = Settings.from_env()
    if settings.database_url:
        absent = "The database of SENSELINE_DATABASE_URL holds no data of Senseline. Check that setting."
    else:
        absent = f"{settings.data_path} holds no data of Senseline. Check SENSELINE_DATA_DIR."
    if not (may_be_new or settings.database_url or settings.data_path.is_dir()):
        raise click.ClickException(absent)
    with closing(Database(settings.database)) as db:
        if not (may_be_new or db.exists()):
            raise click.ClickException(absent)
        db.migrate()
        yield db


@click.command()
def migrate() -> None:
    """Create the database's tables, or bring them up to date."""
    with _database(may_be_new=True):
        pass


def _summary(counts: Mapping[str, int]) -> str:
    return ", ".join(
        f"{name}: {counts[name]:,}" for name in ("datasets", "labels", "experiments", "corpora", "keys")
    )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write all data, as of one moment, to a new FILE."""
    from senseline_store import back_up

    with _database() as db:
        click.echo(f"Wrote {file} ({_summary(back_up(db, file))}).")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty database from a backup."""
    from senseline_store import restore as restore_backup

    with _database(may_be_new=True) as db:
        click.echo(f"Restored {file} ({_summary(restore_backup(db, file))}).")


@click.group()
def keys() -> None:
    """Create, list and revoke access keys. Once there is one, every data route needs one."""


def _find(tx: "Tx", given: str) -> "Key":
    from senseline_store import find_key, list_keys

    every = list_keys(tx)
    named = [key for key in every if key.name == given]
    found = [key for key in every if key.id == given] or [key for key in named if not key.revoked_at] or named
    if len(found) > 1:
        raise click.ClickException(
            f"Several keys have this name. Give one's id: {', '.join(key.id for key in found)}."
        )
    if (key := found[0] if found else find_key(tx, given)) is None:
        raise click.ClickException("There is no such key. `senseline keys list` shows the ids and names.")
    return key


@keys.command()
@click.argument("name")
@click.option("--same-data-as", metavar="KEY", help="Another key's id or name, even a revoked one's.")
def create(name: str, same_data_as: str | None) -> None:
    """Print a new key. It is stored as a hash, and cannot be shown again."""
    from senseline_store import FIRST_OWNER, add_key, new_owner

    if not name.strip() or not name.isprintable() or len(name) > 100:
        raise click.BadParameter("Give 1 to 100 printable characters.", param_hint="NAME")
    with _database(may_be_new=not same_data_as) as db, db.write() as tx:
        key, secret = add_key(
            tx, name, _find(tx, same_data_as).owner if same_data_as else new_owner(tx), "full"
        )
    if key.owner == FIRST_OWNER and not same_data_as:
        click.echo("This first key owns all that was stored so far. Data routes now need a key.", err=True)
    click.echo(secret)


@keys.command("list")
def list_() -> None:
    """Show each key's id, scope, dates and name."""
    from senseline_service.cli._printing import plain
    from senseline_store import list_keys

    with _database() as db, db.read() as tx:
        every = list_keys(tx)
    click.echo(f"{'id':18}{'scope':8}{'issued by':18}{'created':12}{'revoked':12}name")
    for key in every:
        revoked = f"{key.revoked_at:%Y-%m-%d}" if key.revoked_at else "-"
        dates = f"{key.created_at:%Y-%m-%d}  {revoked:12}"
        click.echo(f"{key.id:18}{key.scope:8}{key.issuer or '-':18}{dates}{plain(key.name)}")


@keys.command()
@click.argument("key")
def revoke(key: str) -> None:
    """Revoke a KEY, by id or name, with the keys that it issued. Its data stays."""
    from senseline_store import revoke_key

    with _database() as db, db.write() as tx:
        count = revoke_key(tx, _find(tx, key).id)
    click.echo(f"Revoked {count} key{'s' * (count != 1)}.")
