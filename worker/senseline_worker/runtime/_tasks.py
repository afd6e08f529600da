"""The Celery tasks. They need only the environment, so any process can run them, however it was started."""

import os
from functools import cache

from celery import shared_task

from senseline_store import Database
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import PREDICT, RUN_UNIT, WORKER_NAME, Broker
from senseline_worker.runtime._predictor import Predictor
from senseline_worker.runtime._process import WorkerProcess


@cache
def worker_process() -> WorkerProcess:
    settings = Settings.from_env()
    return WorkerProcess(settings, Database(settings.database), Broker(settings), os.environ[WORKER_NAME])


@cache
def predictor() -> Predictor:
    return Predictor(Database(Settings.from_env().database))


@shared_task(name=RUN_UNIT)
def run_unit(unit_id: int) -> None:
    worker_process().run_unit(unit_id)


@shared_task(name=PREDICT)
def predict(request_id: str) -> None:
    predictor().take(request_id)
