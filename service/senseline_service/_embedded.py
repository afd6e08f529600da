"""The API and a worker under one process."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import filelock
import waitress

from senseline_service._app import build_app
from senseline_service._waitress import Channel
from senseline_service.http import Services, is_loopback
from senseline_store import drop_abandoned_uploads, forget_workers, has_keys, keep_reserve
from senseline_worker import Settings, SettingsError
from senseline_worker.runtime import MAX_PREDICTIONS, Supervisor


class DataInUseError(SettingsError):
    pass


@dataclass(frozen=True)
class Running:
    url: str
    supervisor: Supervisor


def _listen(services: Services, host: str, port: int) -> Any:
    settings = services.settings
    with services.db.read() as tx:
        if not (is_loopback(host) or settings.require_key or has_keys(tx)):
            raise SettingsError(
                f"With no keys Senseline listens on loopback only, not on {host}. "
                "First run: senseline keys create NAME"
            )
    sockets: dict[int, Any] = {}
    try:
        server = waitress.create_server(
            build_app(services),
            sockets,
            host=host,
            port=port,
            # Those who wait have threads of their own.
            threads=settings.max_waiting + MAX_PREDICTIONS + 8,
            connection_limit=500,
            ident="Senseline",
            clear_untrusted_proxy_headers=False,  # the gate must see them
            # waitress reads a whole body before the API may refuse it.
            max_request_body_size=(max(settings.max_upload_mb, settings.max_json_mb) << 20) + 1,
        )
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot listen on {host} port {port}: {error}.") from None
    for listener in sockets.values():
        listener.channel_class = Channel
    return server


@contextmanager
def embedded_service(settings: Settings, host: str, port: int, *, predicts: bool = True) -> Iterator[Running]:
    """Port 0 picks a free one."""
    with ExitStack() as stack:
        if not settings.database_url:
            try:
                stack.enter_context(filelock.FileLock(settings.folder / "serve.lock", timeout=0))
            except filelock.Timeout:
                message = f"Another Senseline is using {settings.folder}. Stop it, or set SENSELINE_DATA_DIR."
                raise DataInUseError(message) from None
        services = Services.connect(settings)
        stack.callback(services.db.close)
        services.db.migrate()
        if not settings.database_url:
            with services.db.write() as tx:
                forget_workers(tx)
                drop_abandoned_uploads(tx, timedelta())
            services.db.scrub()
            keep_reserve(services.db)
        server = _listen(services, host, port)
        port = getattr(server, "effective_port", port)
        supervisor = stack.enter_context(
            Supervisor(settings, services.db, services.broker, predicts=predicts)
        )
        threading.Thread(target=server.run, daemon=True).start()
        stack.callback(server.task_dispatcher.shutdown)
        yield Running(f"http://{f'[{host}]' if ':' in host else host}:{port}", supervisor)
