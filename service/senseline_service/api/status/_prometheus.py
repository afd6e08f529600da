"""The metrics of the whole service. They come from the database, so any API process gives the same."""

from collections.abc import Iterator
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from senseline_service.http import services
from senseline_store import (
    BUCKETS,
    STATUSES,
    all_counts,
    count_jobs,
    count_requests,
    count_units,
    live_slots,
)
from senseline_worker.jobs import KINDS

_STAGES = dict.fromkeys(stage.name for kind in KINDS.values() for stage in kind.stages)


class StoredMetrics(Collector):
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
