"""The Celery app. Its messages hold only ids; SQL holds the truth."""

import logging
from collections.abc import Iterable
from typing import Any

from celery import Celery

from senseline_worker._settings import Settings

RUN_UNIT, PREDICT = "senseline.run_unit", "senseline.predict"
QUEUES = {RUN_UNIT: "units", PREDICT: "predict"}
# The environment variables in which a supervisor tells a worker what it is.
WORKER_NAME, WORKER_ROLE = "SENSELINE_WORKER_NAME", "SENSELINE_WORKER_ROLE"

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
            worker_hijack_root_logger=False,
            worker_redirect_stdouts=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_proc_alive_timeout=60,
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
        # Together these keep a busy worker from reserving a unit that an idle one could run.
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
    }


def _files(settings: Settings) -> dict[str, Any]:
    queue, control = settings.folder / "queue", settings.folder / "queue-control"
    for folder in (queue, control):
        folder.mkdir(exist_ok=True)
    options = {"data_folder_in": str(queue), "data_folder_out": str(queue), "control_folder": str(control)}
    return {
        "broker_url": "filesystem://",
        "broker_transport": "senseline_worker.runtime._spool:Transport",
        "broker_transport_options": options | {"polling_interval": 0.01},
        # With a limit, this transport sleeps for most of a second whenever it reaches it.
        "worker_prefetch_multiplier": 0,
    }
