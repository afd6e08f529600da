"""Put the API together."""

import json
from typing import Any

from flask import Flask

from senseline_service import integrations
from senseline_service.api import (
    contrasts,
    corpora,
    datasets,
    experiments,
    keys,
    scans,
    senses,
    status,
    taggers,
)
from senseline_service.http import Services, make_app

_RESOURCES = (datasets, corpora, experiments, taggers, senses, contrasts, scans, integrations, keys, status)


def build_app(services: Services | None) -> Flask:
    """Without `services` the app can only describe itself."""
    return make_app(services, [blueprint for resource in _RESOURCES for blueprint in resource.BLUEPRINTS])


def openapi_document() -> dict[str, Any]:
    document: dict[str, Any] = json.loads(
        json.dumps(build_app(None).extensions["senseline.api"].spec.to_dict())
    )
    return document
