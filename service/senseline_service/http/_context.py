"""What a view can reach."""

import threading
from dataclasses import dataclass

from flask import current_app, g

from senseline.models import default_model
from senseline_store import API_CONNECTIONS, FIRST_OWNER, Database, Key
from senseline_worker import Settings, SettingsError
from senseline_worker.runtime import Broker


@dataclass(frozen=True)
class Services:
    settings: Settings
    db: Database
    broker: Broker
    waiting: threading.Semaphore  # the threads that requests may spend on waiting for jobs

    @classmethod
    def connect(cls, settings: Settings) -> "Services":
        try:
            default_model()
        except ValueError as error:
            raise SettingsError(str(error)) from None
        db = Database(settings.database, API_CONNECTIONS)
        return cls(settings, db, Broker(settings), threading.Semaphore(settings.max_waiting))


def services() -> Services:
    found: Services = current_app.extensions["senseline"]
    return found


def caller() -> Key | None:
    """None while the service has no keys. The gate has set it for every data route."""
    key: Key | None = g.key
    return key


def owner() -> str:
    return key.owner if (key := caller()) else FIRST_OWNER
