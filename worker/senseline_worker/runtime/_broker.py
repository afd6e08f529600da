"""The Celery app. Its messages hold only ids; SQL holds the truth."""

import logging
from collections.abc import Iterable
from typing import Any

from celery import Celery

from senseline_worker._settings import Settings

RUN_UNIT, PREDICT = "senseline.run_unit", "senseline.predict"
QUEUES = {RUN_UNIT: "units", PREDICT: "predict"}
WORKER_NAME = "SENSELINE_WORKER_NAME"  # the environment variable in which a supervisor names a worker

_log = logging.getLogger("senseline")


class Broker:
    def __init__(self, settings: Settings) -> None:
        self.app = Celery("senseline", set_as_current=False)
        self.app.conf.update(
            _redis(settings) if settings.broker_url else _files(settings),
            task_default_queue=QUEUES[RUN_UNIT],
            task_ignore_result=True,
            task_publish_retry=False,
            broker_connection_max_retries=None,
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            # A worker asks for no message while it runs a task, so it needs no limit. With one, it would
            # sleep whenever it reached it.
            worker_prefetch_multiplier=0,
        )

    def send(self, ids: Iterable[int | str], task: str = RUN_UNIT) -> None:
        """Call after the commit. A message that cannot be sent is not lost: SQL has it too."""
        try:
            for id_ in ids:
                self.app.send_task(task, (id_,), queue=QUEUES[task], ignore_result=True)
        except Exception as error:
            _log.warning("The broker takes no messages: %s", error)

    def answers(self) -> bool:
        try:
            with self.app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0, timeout=2)
        except Exception:
            return False
        return True


def _redis(settings: Settings) -> dict[str, Any]:
    return {
        "broker_url": settings.broker_url,
        "broker_transport_options": {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0},
    }


def _files(settings: Settings) -> dict[str, Any]:
    (queue := settings.folder / "queue").mkdir(exist_ok=True)
    return {
        "broker_url": "spool://localhost",
        "broker_transport": "senseline_worker.runtime._spool:Transport",
        "broker_transport_options": {"folder": str(queue)},
    }
