"""A Celery worker. Its supervisor starts it as `python -m senseline_worker.runtime._main`."""

import os
import signal
import sys
import threading
from typing import Any

from celery import signals
from celery.utils.log import get_multiprocessing_logger

from senseline.experiment import warm_up
from senseline_worker._logs import set_up_logging
from senseline_worker._settings import Settings
from senseline_worker.runtime._broker import PREDICT, QUEUES, RUN_UNIT, WORKER_NAME, WORKER_ROLE, Broker
from senseline_worker.runtime._tasks import predictor


def _die_with_supervisor(pipe: int) -> None:
    """The pipe closes however the supervisor ends, kill -9 included."""
    os.read(pipe, 1)
    os.killpg(0, signal.SIGKILL)


def _keep_our_logging(**_: Any) -> None:
    """With a receiver, Celery sets up none of its own. Its pool would tell of a dead child in plain text."""
    get_multiprocessing_logger().propagate = True


def main() -> None:
    threading.Thread(target=_die_with_supervisor, args=(os.dup(sys.stdin.fileno()),), daemon=True).start()
    settings = Settings.from_env()
    set_up_logging(settings.log_level)
    app = Broker(settings).app
    app.conf.update(imports=["senseline_worker.runtime._tasks"])  # for a child that is spawned, not forked
    app.set_current()
    if os.environ[WORKER_ROLE] == "units":
        warm_up()
        options = {"queues": [QUEUES[RUN_UNIT]], "concurrency": settings.processes, "pool_cls": "prefork"}
    else:
        predictor()
        app.conf.update(task_acks_late=False, worker_prefetch_multiplier=0)
        options = {"queues": [QUEUES[PREDICT]], "pool_cls": "solo"}
    signals.setup_logging.connect(_keep_our_logging)
    alone = {"without_mingle": True, "without_gossip": True, "without_heartbeat": True}
    app.Worker(hostname=os.environ[WORKER_NAME], quiet=True, **options, **alone).start()


if __name__ == "__main__":
    main()
