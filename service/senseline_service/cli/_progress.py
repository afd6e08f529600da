"""Progress bars."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from senseline.base import Item
from senseline_service.cli._printing import ERR


def _bar() -> Progress:
    columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    return Progress(*columns, console=ERR, transient=True, disable=not ERR.is_terminal)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float], None]]:
    with _bar() as bar:
        task = bar.add_task(description, total=None)
        yield lambda share: bar.update(task, completed=share, total=1)


@contextmanager
def job_bar() -> Iterator[Callable[[Item], None]]:
    with _bar() as bar:
        task, announced = bar.add_task("", total=None), set[str]()

        def show(job: Item) -> None:
            stage, progress = job.get("message") or "Waiting for a worker", job["progress"]
            if job["stage"] == "download" and stage.endswith(" MB") and not announced:
                announced.add(stage)
                ERR.print(stage)  # the bar does not show in a pipe or a log
            bar.update(task, description=stage, completed=progress["done"], total=progress["total"])

        yield show
