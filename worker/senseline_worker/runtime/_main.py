"""A Celery worker. Its supervisor starts it as `python -m senseline_worker.runtime._main ROLE NAME`."""

import os
import signal
import sys
import threading
from typing import Any

from celery import Celery, signals
from celery.utils.log import get_multiprocessing_logger

from senseline.experiment import warm_up
from senseline_store import Database
from senseline_worker._logs import set_up_logging
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import PREDICT, QUEUES, RUN_UNIT, Broker
from senseline_worker.runtime._predictor import Predictor
from senseline_worker.runtime._process import WorkerProcess


def _die_with_supervisor(pipe: int) -> None:
    """The pipe closes however the supervisor ends, kill -9 included."""
    os.read(pipe, 1)
    os.killpg(0, signal.SIGKILL)


def _keep_our_logging(**_: Any) -> None:
    """With a receiver, Celery sets up none of its own. Its pool would tell of a dead child in plain text."""
    get_multiprocessing_logger().propagate = True


def _units(app: Celery, settings: Settings, name: str) -> dict[str, Any]:
    warm_up()
    slots: list[WorkerProcess] = []  # only children connect to the database: SQLite does not survive a fork

    @app.task(name=RUN_UNIT)
    def run_unit(unit_id: int) -> None:
        slots[0].run_unit(unit_id)

    signals.worker_process_init.connect(lambda **_: slots.append(WorkerProcess(settings, name)), weak=False)
    return {"queues": [QUEUES[RUN_UNIT]], "concurrency": settings.processes, "pool_cls": "prefork"}


def _predictions(app: Celery, settings: Settings, name: str) -> dict[str, Any]:
    predictor = Predictor(Database(settings.database))

    @app.task(name=PREDICT)
    def predict(question_id: str) -> None:
        predictor.take(question_id)

    app.conf.update(task_acks_late=False, worker_prefetch_multiplier=0)
    return {"queues": [QUEUES[PREDICT]], "pool_cls": "solo"}


def main(role: str, name: str) -> None:
    threading.Thread(target=_die_with_supervisor, args=(os.dup(sys.stdin.fileno()),), daemon=True).start()
    settings = Settings.from_env()
    set_up_logging(settings.log_level)
    app = Broker(settings).app
    app.set_current()
    options = {"units": _units, "predictions": _predictions}[role](app, settings, name)
    signals.setup_logging.connect(_keep_our_logging)
    alone = {"without_mingle": True, "without_gossip": True, "without_heartbeat": True}
    app.Worker(hostname=name, quiet=True, **options, **alone).start()


if __name__ == "__main__":
    main(*sys.argv[1:])
