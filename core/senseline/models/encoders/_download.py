"""Where a model's files are. Only `download` uses the network, and only for files that are missing."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from senseline.base import reporter
from senseline.models.encoders._hub import CONFIG, INDEX, WEIGHTS, Report, fetch, revision_for
from senseline.models.encoders._offer import offered


class ModelUnavailableError(OSError):
    """A model is not on this machine, and cannot be fetched. The message has the remedy."""


def find(name: str) -> Path | None:
    """The folder of an offered model, if all of it is on this machine."""
    from huggingface_hub import try_to_load_from_cache

    place = offered()[name]
    if Path(place).is_dir():
        return Path(place)
    config = try_to_load_from_cache(place, CONFIG, revision=revision_for(place)) if _on_hub(place) else None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    return folder if all((folder / file).exists() for file in weight_files(folder)) else None


def weight_files(folder: Path) -> list[str]:
    if not (folder / INDEX).exists():
        return [WEIGHTS]
    return sorted(set(json.loads((folder / INDEX).read_bytes())["weight_map"].values()))


def _on_hub(place: str) -> bool:
    return place.count("/") <= 1 and place[0].isalnum() and not {"\\", ":"} & set(place)


def download(name: str, *, in_terminal: bool = False) -> Path:
    """The model's folder."""
    return download_all([name], in_terminal=in_terminal)[0]


def download_all(names: Sequence[str], *, in_terminal: bool = False) -> list[Path]:
    """The models' folders. A download tells its size and progress to the reporter, or the terminal."""
    missing = [name for name in names if not find(name)]
    for name in missing:
        if not _on_hub(place := offered()[name]):
            raise ModelUnavailableError(f"SENSELINE_MODELS offers {name} from {place}, which is no folder.")
    models = f"model{'s' * (len(missing) > 1)} {' and '.join(missing)}"
    try:
        with (_to_terminal if in_terminal else _to_reporter)(
            f"Downloading the {models}, once only"
        ) as report:
            fetch([offered()[name] for name in missing], report)
    except Exception as error:  # the hub's client raises its HTTP library's errors, whichever that is
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise ModelUnavailableError(
            f"This needs the {models}, and the download failed ({cause}). Connect to the internet and try "
            f"again, or run: senseline models download {' '.join(missing)}"
        ) from error
    return [folder for name in names if (folder := find(name))]


@contextmanager
def _to_reporter(title: str) -> Iterator[Report]:
    progress = reporter().progress
    yield lambda done, total: progress(f"{title}: {done / 1e6:,.0f} of {total / 1e6:,.0f} MB")


@contextmanager
def _to_terminal(title: str) -> Iterator[Report]:
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(done: int, total: int) -> None:
            if not bars:
                print(f"{title} ({total / 1e6:,.0f} MB).", file=sys.stderr)
                bars.append(stack.enter_context(tqdm(total=total, unit="B", unit_scale=True, disable=None)))
            bars[0].update(done - bars[0].n)

        yield report
