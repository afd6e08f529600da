"""Every model on offer."""

import os

from senseline.base import registry
from senseline.models._bow import BOW
from senseline.models._method import Model
from senseline.models._same_sense import SAME_SENSE
from senseline.models._same_sense_large import SAME_SENSE_LARGE
from senseline.models._second_order import SECOND_ORDER
from senseline.models._substitutes import SUBSTITUTES
from senseline.models._transformer import TRANSFORMER
from senseline.models._vectors import VECTORS

MODELS = registry(BOW, SECOND_ORDER, SAME_SENSE_LARGE, SAME_SENSE, TRANSFORMER, SUBSTITUTES, VECTORS)


def default_model() -> Model:
    """The one behind the preset `auto`."""
    choices = {model.name: model for model in (SAME_SENSE_LARGE, SAME_SENSE)}
    name = os.environ.get("SENSELINE_DEFAULT_MODEL") or SAME_SENSE_LARGE.name
    if name not in choices:
        raise ValueError(f"SENSELINE_DEFAULT_MODEL must be {' or '.join(choices)}, not {name!r}.")
    return choices[name]
