"""`senseline models` and `senseline cache`: what is kept on this machine to save time."""

import click


@click.group()
def models() -> None:
    """Download neural models ahead of time, and see which are here."""


@models.command("list")
def list_models() -> None:
    """Show the models on offer, and where each one is."""
    from senseline.models import default_model
    from senseline.models.encoders import find, offered

    default = default_model().networks({})
    for name in offered():
        click.echo(f"{name}{' (for the default)' * (name in default)}: {find(name) or 'not downloaded'}")


@models.command("download")
@click.argument("names", nargs=-1)
def download_models(names: tuple[str, ...]) -> None:
    """Download the default's models, or those named, so that later jobs need no network."""
    from senseline.base import InputError
    from senseline.models import default_model
    from senseline.models.encoders import download_all, resolve

    try:
        wanted = list(map(resolve, names or default_model().networks({})))
    except InputError as error:
        raise click.ClickException(str(error)) from None
    for name, folder in zip(wanted, download_all(wanted, in_terminal=True), strict=True):
        click.echo(f"{name} is in {folder}.")


@click.group()
def cache() -> None:
    """See or clear what commands keep between runs."""


@cache.command()
def info() -> None:
    """Show where the cache is, and how large."""
    from senseline.models.encoders import cache_folder, cache_size

    click.echo(f"Vectors of lines: {cache_size('vectors') / 1e6:,.1f} MB in {cache_folder('vectors')}")
    click.echo(f"Models in 8 bits: {cache_size('graphs') / 1e6:,.1f} MB in {cache_folder('graphs')}")


@cache.command()
@click.option(
    "--all", "everything", is_flag=True, help="Also the 8-bit models, which take seconds to build again."
)
def clear(everything: bool) -> None:
    """Remove the vectors of your lines. Downloaded models stay."""
    from senseline.models.encoders import cache_size, clear_cache

    size = cache_size("vectors") + everything * cache_size("graphs")
    clear_cache("vectors")
    if everything:
        clear_cache("graphs")
    click.echo(f"Removed {size / 1e6:,.1f} MB.")
