"""`senseline models` and `senseline cache`: what is kept on this machine to save time."""

import click


@click.group()
def models() -> None:
    """Download neural models and wordnets ahead of time, and see which are here."""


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
@click.option("--language", "-l", "languages", multiple=True, help="Download this language's wordnet.")
def download_models(names: tuple[str, ...], languages: tuple[str, ...]) -> None:
    """Download models and wordnets, so that later jobs need no network.

    With nothing named, these are the default's models and the English wordnet.
    """
    from senseline.base import InputError
    from senseline.corpus import parse_language
    from senseline.dictionaries import WordnetUnavailableError, open_wordnets
    from senseline.models import default_model
    from senseline.models.encoders import download_all, resolve

    named = bool(names or languages)
    try:
        wanted = list(map(resolve, names if named else default_model().networks({})))
        codes = list(map(parse_language, languages if named else ["en"]))
    except InputError as error:
        raise click.ClickException(str(error)) from None
    for name, folder in zip(wanted, download_all(wanted, in_terminal=True) if wanted else (), strict=True):
        click.echo(f"{name} is in {folder}.")
    for code in codes:
        click.echo(f"Getting the wordnet for {code}.", err=True)
        try:
            wordnet = open_wordnets(code, retry=True).own
        except WordnetUnavailableError as error:
            if named:
                raise click.ClickException(str(error)) from None
            click.echo(f"Senses will have no definitions. {error}", err=True)
        else:
            click.echo(f"{wordnet.title} is in {wordnet.path.parent}.")


@click.group()
def cache() -> None:
    """See or clear what commands keep between runs."""


@cache.command()
def info() -> None:
    """Show where the cache is, and how large."""
    from senseline.models.encoders import cache_folder, cache_size

    click.echo(f"Vectors of lines: {cache_size('vectors') / 1e6:,.1f} MB in {cache_folder('vectors')}")
    click.echo(f"Models in 8 bits: {cache_size('graphs') / 1e6:,.1f} MB in {cache_folder('graphs')}")
    click.echo(f"Wordnets: {cache_size('wordnets') / 1e6:,.1f} MB in {cache_folder('wordnets')}")


@cache.command()
@click.option(
    "--all", "everything", is_flag=True, help="Also the 8-bit models, which take seconds to build again."
)
def clear(everything: bool) -> None:
    """Remove the vectors of your lines. Downloaded models and wordnets stay."""
    from senseline.models.encoders import cache_size, clear_cache

    size = cache_size("vectors") + everything * cache_size("graphs")
    clear_cache("vectors")
    if everything:
        clear_cache("graphs")
    click.echo(f"Removed {size / 1e6:,.1f} MB.")
