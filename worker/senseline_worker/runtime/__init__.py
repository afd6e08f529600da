"""Celery, and the processes that run units and predictions."""

from senseline_worker.runtime._broker import PREDICT, Broker
from senseline_worker.runtime._main import run_worker
from senseline_worker.runtime._predictor import MAX_PREDICTIONS
from senseline_worker.runtime._supervisor import Supervisor
