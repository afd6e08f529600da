"""The HTTP API and the command line. For a WSGI server: `senseline_service:create_app()`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app() -> "Flask":
    """The API alone, with the settings of the environment. Run `senseline migrate` first."""
    # Imported here so that `senseline --help` loads no numeric library.
    from senseline_service._app import build_app
    from senseline_service.http import Services
    from senseline_worker import Settings, set_up_logging

    settings = Settings.from_env()
    set_up_logging(settings.log_level)
    return build_app(Services.connect(settings))
