"""/v1/datasets"""

from senseline_service.api.datasets import _agreement, _datasets, _labels
from senseline_service.api.datasets._labels import append
from senseline_service.api.datasets._schemas import Line, NewLineSchema

BLUEPRINTS = [_datasets.blueprint, _labels.blueprint, _agreement.blueprint]

__all__ = ["BLUEPRINTS", "Line", "NewLineSchema", "append"]
