"""A progress bar for long calls of the library."""

import sys
from typing import Never

from tqdm import tqdm

_QUIET_SECONDS = 1.0


def progress_bar(description: str, total: float | None) -> "tqdm[Never]":
    """It shows in a terminal or a notebook, once the work has taken a moment."""
    return tqdm(
        desc=description,
        total=total,
        delay=_QUIET_SECONDS,
        leave=False,
        miniters=0,
        disable=False if "ipykernel" in sys.modules else None,
        bar_format="{l_bar}{bar}| {elapsed}, {remaining} left",
    )
