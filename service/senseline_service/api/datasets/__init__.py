"""/v1/datasets"""

from senseline_service.api.datasets import _agreement, _datasets, _labels, _senses
from senseline_service.api.datasets._changing import Change, append, changing, with_version
from senseline_service.api.datasets._datasets import load_dataset
from senseline_service.api.datasets._schemas import Line, NewLineSchema

BLUEPRINTS = [_datasets.blueprint, _labels.blueprint, _senses.blueprint, _agreement.blueprint]

__all__ = [
    "BLUEPRINTS",
    "Change",
    "Line",
    "NewLineSchema",
    "append",
    "changing",
    "load_dataset",
    "with_version",
]
