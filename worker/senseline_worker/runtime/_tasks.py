"""The Celery tasks. They need only the environment, so a spawned process can run them too."""

import os
from functools import cache
from typing import Any

from celery import shared_task, signals

from senseline_store import Database
from senseline_worker._logs import set_up_logging
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import PREDICT, RUN_UNIT, WORKER_NAME, WORKER_ROLE
from senseline_worker.runtime._predictor import Predictor
from senseline_worker.runtime._process import WorkerProcess


@cache
def worker_process() -> WorkerProcess:
    """Only children call this: SQLite's connections do not survive a fork."""
    settings = Settings.from_env()
    set_up_logging(settings.log_level)
    return WorkerProcess(settings, os.environ[WORKER_NAME])


@cache
def predictor() -> Predictor:
    return Predictor(Database(Settings.from_env().database))


@signals.worker_process_init.connect
def _announce(**_: Any) -> None:
    """A child that runs units counts as a worker from its start."""
    if os.environ[WORKER_ROLE] == "units":
        worker_process()


@shared_task(name=RUN_UNIT)
def run_unit(unit_id: int) -> None:
    worker_process().run_unit(unit_id)


@shared_task(name=PREDICT)
def predict(request_id: str) -> None:
    predictor().take(request_id)
