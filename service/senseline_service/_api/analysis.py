"""/v1/experiments/{id}/analysis"""

from typing import Any

from senseline.base import InputError
from senseline.experiment import against_ranking
from senseline_service._api import routes
from senseline_service._api.context import services
from senseline_service._api.jobs import load_job, require_success
from senseline_service._api.parsing import json_body
from senseline_service._api.problems import found
from senseline_store import StoredResults

blueprint = routes.Routes("analysis", __name__, url_prefix="/v1/experiments", description="Which run wins")


def _load(experiment_id: str) -> dict[str, Any]:
    with services().db.read() as tx:
        require_success(load_job(tx, "experiment", experiment_id))
        return found(StoredResults(tx, experiment_id).analysis(), "analysis")


@blueprint.get("/<id:experiment_id>/analysis")
@blueprint.describe({200: "Analysis"})
def show_analysis(experiment_id: str) -> Any:
    """Get the rankings, intervals, correlations and conclusion of an experiment that has succeeded"""
    return _load(experiment_id)


@blueprint.post("/<id:experiment_id>/analysis/ranking")
@blueprint.describe({200: routes.page("Correlation")}, body=routes.json_body("Ranking"))
def compare_ranking(experiment_id: str) -> Any:
    """Compare your own order of some models with each measure's

    A positive correlation is agreement, for `distance_ratio` too. Nothing is stored.
    """
    body = json_body()
    if not isinstance(body, dict) or body.keys() != {"ranking"}:
        raise InputError('Send {"ranking": […]}, with the best model first.', field="ranking")
    items = list(against_ranking(_load(experiment_id), body["ranking"]))
    return {"items": items, "total": len(items)}
