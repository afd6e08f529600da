"""/v1/experiments"""

from collections.abc import Iterator

from senseline.corpus import Occurrence
from senseline.experiment import Positions, ResultReader
from senseline_service.api.experiments._schemas import PlanSchema, SpecSchema
from senseline_service.api.jobs import JobRoutes, load_job, require_success
from senseline_service.http import Query, choice, services
from senseline_store import StoredRecords, read_lines
from senseline_worker.jobs import EXPERIMENT, dataset_of, plan_of

blueprint = JobRoutes(EXPERIMENT, "experiments", "Grids of runs")
blueprint.add_create(SpecSchema, dry_run=PlanSchema)


class LabelsQuery(Query):
    labels = choice(
        "scored",
        ("scored", "latest"),
        "The labels that the experiment scored, or those that the lines have now. With latest, `sense` is "
        "merged as in the experiment, and `label` is as it was given.",
    )


class OpenExperiment:
    """One of the caller's experiments, with its results so far. Its lines are read with `labels`."""

    def __init__(self, experiment_id: str, *, succeeded: bool = False, labels: str = "scored") -> None:
        with services().db.read() as tx:
            self.job = load_job(tx, "experiment", experiment_id)
            if succeeded:
                require_success(self.job)
            self.dataset, self.plan = plan_of(tx, self.job)
            self.latest = labels == "latest"
            if self.latest:
                self.dataset = dataset_of(tx, self.job)
        self.results = ResultReader(StoredRecords(services().db, experiment_id))
        self.partial = self.job.status != "succeeded"
        self.place = {"dataset_id": self.dataset.id, "parent_id": self.job.id}  # of jobs derived from it

    def read(self, positions: Positions) -> Iterator[Occurrence]:
        return read_lines(services().db, self.dataset, positions)

    def notes(self) -> list[str]:
        """What a file of scores must say to qualify them."""
        partial = [f"Partial results: the experiment is {self.job.status}."] * self.partial
        return [*partial, *self.job.warnings]
