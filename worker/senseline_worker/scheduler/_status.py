"""What a running unit reports goes into its job's status, for as long as the unit holds its claim."""

import threading
from collections.abc import Callable
from contextlib import suppress

from senseline.base import Notice, Reporter
from senseline.corpus import SourceError
from senseline_store import Database, Tx, Unavailable, Unit, add_warnings, get_job, renew_lease, set_message

_DELAY = 0.25  # seconds; of the messages within it only the last is written
_LONGEST = 200  # characters


def status_reporter(db: Database, unit: Unit) -> Reporter:
    latest: list[str] = []
    warned: set[Notice] = set()
    lock = threading.Lock()

    def write(change: Callable[[Tx], None]) -> None:
        with db.write() as tx:
            if get_job(tx, unit.job_id, lock=True) and renew_lease(tx, unit):
                change(tx)

    def flush() -> None:
        with lock:
            message = latest.pop()
        with suppress(*Unavailable):
            write(lambda tx: set_message(tx, unit.job_id, message))

    def progress(message: str) -> None:
        with lock:
            if not latest:
                threading.Timer(_DELAY, flush).start()
            latest[:] = [message[:_LONGEST]]

    def warn(notice: Notice) -> None:
        if notice not in warned:
            try:
                write(lambda tx: add_warnings(tx, unit.job_id, [notice]))
            except Unavailable as error:  # so that no run takes it for a failure of its own
                raise SourceError(str(error)) from error
            warned.add(notice)

    return Reporter(progress, warn)
