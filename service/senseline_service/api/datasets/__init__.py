"""/v1/datasets"""

from senseline_service.api.datasets import _agreement, _datasets, _labels, _senses
from senseline_service.api.datasets._changing import (
    SEEN,
    Change,
    append,
    changing,
    seen_version,
    with_version,
)
from senseline_service.api.datasets._datasets import load_dataset
from senseline_service.api.datasets._schemas import Line, NewLineSchema

BLUEPRINTS = [_datasets.blueprint, _labels.blueprint, _senses.blueprint, _agreement.blueprint]

__all__ = [
    "BLUEPRINTS",
    "SEEN",
    "Change",
    "Line",
    "NewLineSchema",
    "append",
    "changing",
    "load_dataset",
    "seen_version",
    "with_version",
]
