"""Health, and what is on offer."""

from contextlib import suppress
from typing import Any

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from senseline import __version__
from senseline.catalogue import catalogue
from senseline_service.api.status._prometheus import StoredMetrics
from senseline_service.api.status._schemas import HealthSchema, MethodsSchema
from senseline_service.http import PUBLIC, Access, ApiError, Routes, allow, services
from senseline_store import Unavailable, live_slots

blueprint = Routes("service", __name__, description="Health and methods")


@blueprint.get("/healthz")
@blueprint.describe({200: HealthSchema})
@allow(Access(None, counted=False))
def health() -> Any:
    """Ask whether the API is alive"""
    return {"status": "ok", "version": __version__}


@blueprint.get("/readyz")
@blueprint.describe({200: HealthSchema})
@allow(PUBLIC)
def readiness() -> Any:
    """Ask whether the database, the broker and a worker answer"""
    workers = None
    with suppress(*Unavailable), services().db.read() as tx:
        workers = live_slots(tx)
    answers = {
        "the database": workers is not None,
        "the broker": services().broker.answers(),
        "any worker": workers != 0,
    }
    if silent := [part for part, answered in answers.items() if not answered]:
        raise ApiError(503, "not_ready", f"No answer from {' or '.join(silent)}.", {"Retry-After": "1"})
    return {"status": "ok", "version": __version__, "workers": workers}


@blueprint.get("/metrics")
@blueprint.describe({200: None}, media_type="text/plain")
@allow(PUBLIC)
def prometheus() -> Response:
    """Get the queue's depth, unit times and failures, for Prometheus"""
    return Response(generate_latest(StoredMetrics()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@blueprint.get("/v1/methods")
@blueprint.describe({200: MethodsSchema})
@allow(PUBLIC)
def show_methods() -> Any:
    """List the models, weightings, algorithms, measures, presets and formats, with their options"""
    return catalogue()
