"""/v1/experiments"""

from collections.abc import Iterator

from senseline.corpus import Occurrence
from senseline.experiment import Positions, ResultReader
from senseline_service.api.experiments._schemas import PlanSchema, SpecSchema
from senseline_service.api.jobs import JobRoutes, load_job, require_success
from senseline_service.http import services
from senseline_store import StoredRecords, read_lines
from senseline_worker.jobs import EXPERIMENT, plan_of

blueprint = JobRoutes(EXPERIMENT, "experiments", "Grids of runs")
blueprint.add_create(SpecSchema, dry_run=PlanSchema)


class OpenExperiment:
    """One of the caller's experiments, with its results so far."""

    def __init__(self, experiment_id: str, *, succeeded: bool = False) -> None:
        with services().db.read() as tx:
            self.job = load_job(tx, "experiment", experiment_id)
            if succeeded:
                require_success(self.job)
            self.dataset, self.plan = plan_of(tx, self.job)
        self.results = ResultReader(StoredRecords(services().db, experiment_id))
        self.partial = self.job.status != "succeeded"
        self.place = {"dataset_id": self.dataset.id, "parent_id": self.job.id}  # of jobs derived from it

    def read(self, positions: Positions) -> Iterator[Occurrence]:
        return read_lines(services().db, self.dataset, positions)
