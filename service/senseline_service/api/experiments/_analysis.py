"""/v1/experiments/{id}/analysis"""

from typing import Any

from senseline.base import InputError
from senseline.experiment import against_ranking
from senseline_service.api.experiments._experiments import OpenExperiment
from senseline_service.api.experiments._schemas import AnalysisSchema, CorrelationSchema, RankingSchema
from senseline_service.http import READ, Routes, allow, json_body, page_of

blueprint = Routes("analysis", __name__, url_prefix="/v1/experiments", description="Which run wins")


def _load(experiment_id: str) -> dict[str, Any]:
    return dict(OpenExperiment(experiment_id, succeeded=True).results.records.one("analysis").data)


@blueprint.get("/<id:experiment_id>/analysis")
@blueprint.describe({200: AnalysisSchema})
def show_analysis(experiment_id: str) -> Any:
    """Get the rankings, intervals, correlations and conclusion of an experiment that has succeeded"""
    return _load(experiment_id)


@blueprint.post("/<id:experiment_id>/analysis/ranking")
@blueprint.describe({200: page_of(CorrelationSchema)}, body=RankingSchema)
@allow(READ)
def compare_ranking(experiment_id: str) -> Any:
    """Compare your own order of some models with each measure's

    A positive correlation is agreement, for `distance_ratio` too. Nothing is stored.
    """
    body = json_body()
    if not isinstance(body, dict) or body.keys() != {"ranking"}:
        raise InputError('Send {"ranking": […]}, with the best model first.', field="ranking")
    items = list(against_ranking(_load(experiment_id), body["ranking"]))
    return {"items": items, "total": len(items)}
