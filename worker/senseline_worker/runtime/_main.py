"""One worker process: a Celery worker that runs its task itself, one call at a time."""

import os
import sys
import threading

from senseline_store import Database
from senseline_worker._logs import set_up_logging
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import QUEUES, RUN_UNIT, WORKER_NAME, Broker
from senseline_worker.runtime._predictor import Predictor
from senseline_worker.runtime._process import WorkerProcess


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


def run_worker(task: str) -> None:
    _end_with_supervisor()
    settings, name = Settings.from_env(), os.environ[WORKER_NAME]
    set_up_logging(settings.log_level)
    broker, db = Broker(settings), Database(settings.database)
    run = WorkerProcess(settings, db, broker, name).run_unit if task == RUN_UNIT else Predictor(db).take
    broker.app.task(name=task)(run)
    broker.app.set_current()
    alone = {"without_mingle": True, "without_gossip": True, "without_heartbeat": True}
    # Unlike Celery's `Worker`, this leaves signals and logging to us.
    worker = broker.app.WorkController(
        hostname=name, queues=[QUEUES[task]], pool_cls="solo", concurrency=1, **alone
    )
    worker.start()
    os._exit(worker.exitcode or 1)  # it returns only after an error, and no thread may hold up the restart
