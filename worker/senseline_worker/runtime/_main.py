"""One worker process: a Celery worker that runs its tasks itself, one at a time.

Its supervisor starts it as `python -m senseline_worker.runtime._main TASK`.
"""

import os
import sys
import threading

from senseline_worker._logs import set_up_logging
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import QUEUES, RUN_UNIT, WORKER_NAME, Broker
from senseline_worker.runtime._tasks import predictor, worker_process


def _end_with_supervisor() -> None:
    """Standard input is a pipe from the supervisor. It closes however that ends, kill -9 included."""
    pipe = os.dup(sys.stdin.fileno())
    # On Windows, loading a library hangs while another thread waits on standard input itself.
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def wait() -> None:
        try:
            os.read(pipe, 1)
        finally:
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def main(task: str) -> None:
    _end_with_supervisor()
    settings = Settings.from_env()
    set_up_logging(settings.log_level)
    broker = Broker(settings)
    (
        worker_process if task == RUN_UNIT else predictor
    )()  # each has a thread that works before the first task
    broker.app.set_current()
    alone = {"without_mingle": True, "without_gossip": True, "without_heartbeat": True}
    # Unlike Celery's `Worker`, this leaves signals and logging to us.
    worker = broker.app.WorkController(
        hostname=os.environ[WORKER_NAME], queues=[QUEUES[task]], pool_cls="solo", concurrency=1, **alone
    )
    worker.start()
    os._exit(worker.exitcode or 1)  # it returns only after an error, and no thread may hold up the restart


if __name__ == "__main__":
    main(*sys.argv[1:])
