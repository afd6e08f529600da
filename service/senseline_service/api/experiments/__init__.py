"""/v1/experiments, and the projections of their models"""

from senseline_service.api.experiments import (
    _analysis,
    _assignments,
    _experiments,
    _explore,
    _metrics,
    _paper,
    _sampling,
    _separability,
)
from senseline_service.api.experiments._assignments import ChosenRun, RunQuery
from senseline_service.api.experiments._schemas import MethodsParagraphSchema

BLUEPRINTS = [
    _experiments.blueprint,
    _metrics.blueprint,
    _paper.blueprint,
    _assignments.blueprint,
    _separability.blueprint,
    _analysis.blueprint,
    _explore.blueprint,
    _explore.projections,
    _sampling.blueprint,
]

__all__ = ["BLUEPRINTS", "ChosenRun", "MethodsParagraphSchema", "RunQuery"]
