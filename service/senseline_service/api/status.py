"""Health, metrics, and the methods on offer."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from flask import Response
from marshmallow.fields import Bool, Dict, Int, Raw, Str
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from senseline import __version__
from senseline.catalogue import CATALOGUE, OPTION_SETS, catalogue
from senseline_service.http import (
    PUBLIC,
    Access,
    ApiError,
    Routes,
    Shape,
    allow,
    nullable,
    optional,
    records,
    services,
)
from senseline_store import (
    BUCKETS,
    STATUSES,
    Unavailable,
    all_counts,
    count_jobs,
    count_requests,
    count_units,
    live_slots,
)
from senseline_worker.jobs import KINDS

_STAGES = dict.fromkeys(stage.name for kind in KINDS.values() for stage in kind.stages)


class StoredMetrics(Collector):
    """They come from the database, so any API process gives the same."""

    def collect(self) -> Iterator[Metric]:
        with services().db.read() as tx:
            units, jobs, counts = count_units(tx), count_jobs(tx), all_counts(tx)
            workers, requests = live_slots(tx), count_requests(tx)
        waiting = units.get("waiting", 0) + units.get("queued", 0)
        yield GaugeMetricFamily("senseline_queue_depth", "Units that wait for a worker.", waiting)
        yield GaugeMetricFamily(
            "senseline_running_units", "Units that a worker holds.", units.get("running", 0)
        )
        yield GaugeMetricFamily("senseline_workers", "Worker processes that are alive.", workers)
        yield GaugeMetricFamily(
            "senseline_pending_predictions", "Requests that wait for the warm worker.", requests
        )
        by_status = GaugeMetricFamily("senseline_jobs", "Stored jobs.", labels=["kind", "status"])
        for kind in KINDS:
            for status in STATUSES:
                by_status.add_metric([kind, status], jobs.get((kind, status), 0))
        times = HistogramMetricFamily(
            "senseline_unit_seconds", "From a unit's claim to its result.", labels=["stage"]
        )
        failures = CounterMetricFamily(
            "senseline_unit_failures", "Attempts at units that failed.", labels=["stage"]
        )
        for stage in _STAGES:
            done = [row for row in counts if (row.stage, row.outcome) == (stage, "done")]
            each = [sum(row.n for row in done if row.bucket == i) for i in range(len(BUCKETS) + 1)]
            bounds = [*(str(float(bound)) for bound in BUCKETS), "+Inf"]
            times.add_metric(
                [stage], list(zip(bounds, accumulate(each), strict=True)), sum(row.seconds for row in done)
            )
            failures.add_metric(
                [stage], sum(row.n for row in counts if (row.stage, row.outcome) == (stage, "failed"))
            )
        yield from (by_status, times, failures)
        failed_runs = sum(row.n for row in counts if row.outcome == "run_failed")
        yield CounterMetricFamily("senseline_run_failures", "Runs that failed on a word.", failed_runs)


class HealthSchema(Shape):
    status = Str()
    version = Str()
    workers = optional(Int())


class _Option(Shape):
    name = Str()
    help = Str()
    default = nullable(Raw())
    required = Bool()
    schema = Dict()


MethodsSchema = Shape.from_dict(
    {kind: records(name=Str(), help=Str(), options=records(_Option)) for kind in CATALOGUE}
    | {name: records(_Option) for name in OPTION_SETS},
    name="MethodsSchema",
)


blueprint = Routes("service", __name__, description="Health and methods")
BLUEPRINTS = [blueprint]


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
