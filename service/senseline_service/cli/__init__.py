"""The `senseline` command. Imports are inside the commands, so that `--help` loads no numeric library."""

import io
import json
import os
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from senseline_service.cli._admin import backup, keys, migrate, restore
from senseline_service.cli._models import cache, models
from senseline_worker import Settings, SettingsError, load_library

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DATA = click.Path(exists=True, path_type=Path)  # a file or a folder


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SettingsError, OSError) as error:
            raise click.ClickException(str(error)) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from senseline_store import BackupError, Unavailable, UnknownSchemaError

            if isinstance(error, Unavailable):
                raise click.ClickException(
                    f"The database does not answer: {getattr(error, 'orig', error)}"
                ) from None
            if isinstance(error, BackupError | UnknownSchemaError):
                raise click.ClickException(str(error)) from None
            raise


class _UploadCommand(click.Command):
    """A command that also takes every option of an upload, as the library declares them."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        from senseline.corpus import UPLOAD_OPTIONS

        if all(param.name != "key" for param in self.params):
            self.params.append(click.Option(["--key"], type=_FILE, help="A key file with the gold senses."))
            if all("--labels" not in param.opts for param in self.params):  # else it names sheets of labels
                help = "A key file that becomes a variable."
                self.params.append(click.Option(["--labels"], type=_FILE, multiple=True, help=help))
            for option in UPLOAD_OPTIONS:
                listed = f"[{'|'.join(option.choices)}]" if 0 < len(option.choices) < 6 else "TEXT"
                listed = "|".join(("N", *option.choices)) if option.kind is int else listed
                kind: dict[str, Any] = {"is_flag": True} if option.kind is bool else {"metavar": listed}
                self.params.append(
                    click.Option([f"--{option.name.replace('_', '-')}"], help=option.help, **kind)
                )
        return super().get_params(ctx)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="senseline")
def main() -> None:
    """Find out which way of representing and clustering concordance lines recovers word senses."""
    load_library()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack the letters of a user's language
            stream.reconfigure(errors="backslashreplace")


@main.command(cls=_UploadCommand)
@click.argument("file", type=_DATA, metavar="FILE_OR_FOLDER")
@click.option("--senses", type=_FILE, help="Your own dictionary: LIFT, TEI Lex-0, DMLex, WN-LMF or a table.")
@click.option("--grain", type=click.Choice(["coarse", "normal", "fine"]), help="How readily a word is split.")
@click.option("--preset", type=click.Choice(["auto", "quick"]), help="What reads the lines.  [default: auto]")
@click.option(
    "--draft", is_flag=True, help="Have the model at SENSELINE_LLM_URL draft the missing definitions."
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="results",
    show_default=True,
    help="The folder for the result files.",
)
@click.option("--url", envvar="SENSELINE_URL", help="A running service, as for `run`.")
def entries(
    file: Path,
    senses: Path | None,
    draft: bool,
    out: Path,
    url: str | None,
    key: Path | None,
    labels: tuple[Path, ...],
    **options: Any,
) -> None:
    """Find each word's senses, and write its dictionary entry."""
    from senseline_service.cli._client import Data, connect
    from senseline_service.cli._entries import make_entries

    spec = {name: options.pop(name) for name in ("grain", "preset")}
    out.mkdir(parents=True, exist_ok=True)
    with connect(url) as client:
        make_entries(client, Data(file, key, labels, options), spec, senses, out, draft=draft)


@main.command(cls=_UploadCommand)
@click.argument("file", type=_DATA, required=False, metavar="FILE_OR_FOLDER")
@click.option("--preset", metavar="NAME", help="A named grid, such as broda-mazur.")
@click.option(
    "--spec", type=_FILE, help="An experiment in JSON or YAML, or an earlier experiment.json to repeat."
)
@click.option("-k", "--k", metavar="K", help="The number of clusters, in place of the spec's.")
@click.option(
    "--grain",
    type=click.Choice(["coarse", "normal", "fine"]),
    help="How readily a word is split.  [default: normal]",
)
@click.option("--seed", type=int, help="In place of the spec's.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="results",
    show_default=True,
    help="The folder for the result files.",
)
@click.option("--top", type=click.IntRange(1), default=15, show_default=True, help="Runs to print.")
@click.option(
    "--url",
    envvar="SENSELINE_URL",
    help="A running service, whose key goes in SENSELINE_API_KEY. Without it a private one is started.",
)
def run(
    file: Path | None,
    preset: str | None,
    spec: Path | None,
    k: str | None,
    grain: str | None,
    seed: int | None,
    out: Path,
    top: int,
    url: str | None,
    key: Path | None,
    labels: tuple[Path, ...],
    **options: Any,
) -> None:
    """Run an experiment on a file, print the table and write the results."""
    from senseline_service.cli._client import connect
    from senseline_service.cli._repeat import Spec, read_spec, recorded_data, with_overrides
    from senseline_service.cli._run import run_experiment

    if preset and spec:
        raise click.UsageError("Give --preset or --spec, not both.")
    overrides = {"preset": preset, "k": int(k) if k and k.isdecimal() else k, "grain": grain, "seed": seed}
    asked = with_overrides(read_spec(spec) if spec else Spec({}), overrides)
    data = recorded_data(asked, file, key, labels, options)
    out.mkdir(parents=True, exist_ok=True)
    with connect(url) as client:
        run_experiment(client, data, asked, out, top)


@main.command(cls=_UploadCommand)
@click.argument("file", type=_DATA, metavar="FILE_OR_FOLDER")
@click.option(
    "--by", required=True, metavar="VARIABLE", help="The column to compare by, such as country or year."
)
@click.option(
    "--bins",
    help="For numbers and dates: month, year, decade, century, '25 years', a number of bins, or where bins "
    "start, as in 1850,1900.",
)
@click.option("--value", "values", multiple=True, help="Only the values given so, in their order.")
@click.option("--size", "sizes", multiple=True, metavar="GROUP=WORDS", help="For rates per million words.")
@click.option(
    "--document", metavar="VARIABLE", help="The column that names the document or speaker, or none."
)
@click.option("--labels", type=_FILE, multiple=True, help="The sample with its senses filled in.")
@click.option("--random-labels", is_flag=True, help="The labelled lines are a random sample of your own.")
@click.option(
    "--sample-size",
    type=click.IntRange(5, 10_000),
    default=20,
    show_default=True,
    help="The lines to label, of each word and value.",
)
@click.option(
    "--scope", type=click.Choice(["usage", "lines"]), help="What the intervals are about.  [default: usage]"
)
@click.option(
    "--preset",
    type=click.Choice(["auto", "quick", "classic"]),
    help="What reads unlabelled lines.  [default: auto]",
)
@click.option("--seed", type=int, help="It fixes the sample.  [default: 0]")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="results",
    show_default=True,
    help="The folder for the result files.",
)
@click.option("--top", type=click.IntRange(1, 10_000), default=20, show_default=True, help="Words to print.")
@click.option("--url", envvar="SENSELINE_URL", help="A running service, as for `run`.")
def contrast(
    file: Path,
    labels: tuple[Path, ...],
    sample_size: int,
    out: Path,
    top: int,
    url: str | None,
    key: Path | None,
    **options: Any,
) -> None:
    """Find the words and senses that differ by a variable, with intervals and tests."""
    from senseline_service.cli._client import Data, connect
    from senseline_service.cli._contrast import parse_sizes, run_contrast

    spec = {
        name: options.pop(name) for name in ("by", "document", "random_labels", "scope", "preset", "seed")
    }
    spec |= {"bins": options.pop("bins"), "values": list(options.pop("values")) or None}
    spec["sizes"] = parse_sizes(options.pop("sizes")) or None
    out.mkdir(parents=True, exist_ok=True)
    with connect(url) as client:
        run_contrast(client, Data(file, key, (), options), spec, labels, sample_size, out, top)


@main.command()
@click.argument("file", type=_DATA, metavar="TEXTS")
@click.option("--by", metavar="VARIABLE", help="What to compare the texts by, such as year or folder.")
@click.option("--bins", help="For numbers and dates, as for `contrast`: century, '50 years', or 1850,1900.")
@click.option("--document", metavar="VARIABLE", help="A wider unit than the document, such as author.")
@click.option("--against", type=click.Choice(["dictionary"]), help="Look for senses that a dictionary lacks.")
@click.option("--senses", type=_FILE, help="Your own dictionary. Without it, the wordnet.")
@click.option("--lemmas", help="Read only these words, separated by commas.")
@click.option("--words", type=int, help="The most words to read.  [default with --by: 100]")
@click.option("--minutes", type=float, help="How long to read words for.  [default with --against: 5]")
@click.option("--seed", type=int, help="It fixes the samples.  [default: 0]")
@click.option("--language", help="A name or a code, such as English or en.")
@click.option("--encoding", help="Detected if left out.")
@click.option("--text-column", help="In a table, the column of the texts.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="results",
    show_default=True,
    help="The folder for the result files.",
)
@click.option("--top", type=click.IntRange(1, 10_000), default=20, show_default=True, help="Leads to print.")
@click.option("--url", envvar="SENSELINE_URL", help="A running service, as for `run`.")
def scan(file: Path, senses: Path | None, out: Path, top: int, url: str | None, **spec: Any) -> None:
    """Search a whole vocabulary for senses that differ by a variable, or that a dictionary lacks."""
    from senseline_service.cli._client import Data, connect
    from senseline_service.cli._scan import run_scan

    if bool(spec["by"]) == bool(spec["against"] or senses):
        raise click.UsageError("Give either --by with a variable, such as year, or --against dictionary.")
    options = {name: spec.pop(name) for name in ("language", "encoding", "text_column")}
    spec["against"] = None if spec["by"] else "dictionary"
    out.mkdir(parents=True, exist_ok=True)
    with connect(url) as client:
        run_scan(client, Data(file, None, (), options), spec, senses, out, top)


@main.command(cls=_UploadCommand)
@click.argument("file", type=_DATA, metavar="FILE_OR_FOLDER")
@click.option("--json", "as_json", is_flag=True, help="Print what an upload with dry_run=true returns.")
def inspect(file: Path, as_json: bool, key: Path | None, labels: tuple[Path, ...], **options: Any) -> None:
    """Show how a file is read: its format, columns and first lines, and every row left out."""
    from senseline.base import InputError, from_text
    from senseline.corpus import UPLOAD_OPTIONS, open_path, preview
    from senseline_service.cli._printing import plain, print_preview
    from senseline_service.cli._progress import progress_bar

    try:
        values = from_text(UPLOAD_OPTIONS, {name: str(value) for name, value in options.items() if value})
        with open_path(file, values, key, labels) as reading, progress_bar("Reading") as show:
            reading.on_progress = show
            found = preview(reading)
    except InputError as error:
        raise click.ClickException(plain(str(error))) from None
    if as_json:
        click.echo(json.dumps(found, indent=2, ensure_ascii=sys.stdout.encoding.lower() != "utf-8"))
    else:
        print_preview(found)


@main.command(cls=_UploadCommand)
@click.argument("file", type=_DATA, metavar="FILE_OR_FOLDER")
@click.option("--senses", type=_FILE, help="Your own dictionary, as for `entries`.")
@click.option("--labels", type=_FILE, multiple=True, help="A sheet whose column sense you have filled in.")
@click.option(
    "--per-word", type=click.IntRange(1, 10_000), default=10, show_default=True, help="Lines to label."
)
@click.option("--model", metavar="NAME", help="auto, the default; or classic, which needs no download.")
@click.option("--annotator", metavar="NAME", help="Who gave the labels, for the column labelled_by.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="results",
    show_default=True,
    help="The folder for the sheet and the result files.",
)
@click.option("--url", envvar="SENSELINE_URL", help="A running service, as for `run`.")
def tag(
    file: Path,
    senses: Path | None,
    labels: tuple[Path, ...],
    per_word: int,
    model: str | None,
    annotator: str | None,
    out: Path,
    url: str | None,
    key: Path | None,
    **options: Any,
) -> None:
    """Tag every line from definitions and a few labels, and write a sheet of the lines to label next."""
    from senseline_service.cli._client import Data, connect
    from senseline_service.cli._tag import Round, tag_dataset

    out.mkdir(parents=True, exist_ok=True)
    with connect(url) as client:
        tag_dataset(
            client, Data(file, key, (), options), Round(senses, labels, model, per_word, annotator, out)
        )


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1), help="Worker processes.  [default: one for each core]")
@click.option(
    "--open/--no-open",
    "browse",
    default=None,
    help="Open the explorer in a browser.  [default: at a desktop]",
)
def serve(host: str, port: int, workers: int | None, browse: bool | None) -> None:
    """Start the explorer, the API and its workers."""
    from senseline_service._embedded import embedded_service

    wait_for_signal = _catch_signals()
    with embedded_service(_settings(workers), host, port) as service:
        click.echo(f"Senseline is at {service.url} (the API is described at /docs). Stop it with Ctrl-C.")
        if _at_a_desktop() if browse is None else browse:
            threading.Thread(target=webbrowser.open, args=(service.url,), daemon=True).start()
        wait_for_signal()


@main.command()
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: one for each core]")
def worker(workers: int | None) -> None:
    """Start a worker for a deployed service."""
    from senseline_store import Database
    from senseline_worker.runtime import Broker, Supervisor

    wait_for_signal, settings = _catch_signals(), _settings(workers)
    with Supervisor(settings, Database(settings.database), Broker(settings)):
        wait_for_signal()


for _command in (keys, migrate, backup, restore, models, cache):
    main.add_command(_command)


def _at_a_desktop() -> bool:
    """Without a display, Python would start a text browser in the service's own terminal."""
    displays = {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}
    return sys.stdout.isatty() and (
        sys.platform in ("win32", "darwin") or not displays.isdisjoint(os.environ)
    )


def _settings(workers: int | None) -> Settings:
    from senseline_worker import set_up_logging

    settings = Settings.from_env()
    set_up_logging(settings.log_level)
    return replace(settings, workers=workers or settings.workers)


def _catch_signals() -> Callable[[], None]:
    caught: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: caught.append(number))

    def wait() -> None:
        while not caught:  # a signal that reaches another thread would never wake this one from a lock
            time.sleep(0.1)

    return wait
